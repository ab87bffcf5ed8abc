"""No response depends on a secret: deal the hidden cards again, and it must be the same."""

import re
from random import Random

import pytest
from django.core import mail
from django.db import transaction

from games.engine.cards import DECK, QUEENS, spell
from games.engine.snapshot import dump_state
from games.play.models import Game, Move, Seat
from games.play.views.pushes import table_for
from sleepingqueens.runtime.live.topics import Watcher
from tests.helpers import HTMX, client_of, fresh, make_user, move, start_game, url
from tests.positions import position, with_other_secrets

PROBES = [
    "king 1",
    "knight heart",
    "potion cat 1",
    "block",
    "allow",
    "wake 3",
    "discard king king",
    "fly",
]


def change_secrets(game, seat):
    twin = with_other_secrets(game.state, seat, Random(game.ply))
    assert twin != game.state
    secrets = {
        "position": dump_state(twin),
        "deck": spell(DECK),
        "queens": spell(QUEENS),
        "secret": "f" * len(game.secret),
    }
    Game.objects.filter(pk=game.pk).update(**secrets)
    Move.objects.exclude(reshuffle="").update(reshuffle="1 2 3")
    for other in Seat.objects.exclude(number=-1 if seat is None else seat):
        other.defence = "ask" if other.defence == "block" else "block"
        other.auto_wake = not other.auto_wake
        other.plan, other.plan_dropped = "discard 7", "queen_moved"
        other.save()


def comparable(response):
    body = b"".join(response.streaming_content).decode() if response.streaming else response.text
    return (
        response.status_code,
        sorted(response.headers.items()),
        re.sub(r'token" value="\w+"|(seal="|<code>)[0-9a-f]{64}', "", body),
    )


def everything_for(client, game, name):
    paths = [url(game, end) for end in ("", "?story", "replay/", "record.json", "review/")]
    paths += ["/", "/stats/", f"/players/{name}/", f"/players/{name}/games/"]
    paths += [
        "/export/account.json",
        "/export/games.jsonl",
        "/export/results.csv",
        "/export/moves.csv",
    ]
    seen = [comparable(client.get(path)) for path in paths] + [
        comparable(client.get(url(game), **HTMX))
    ]
    if key := client.session.get("_auth_user_id"):
        seen.append(table_for(Watcher(game.id, key, client.session.session_key, "en", False)))
    is_waiting = game.to_move != 0
    for probe in PROBES:
        with transaction.atomic():
            action = "plan/" if is_waiting and game.ply % 2 else "move/"
            response = client.post(url(game, action), {"ply": game.ply, "move": probe})
            seen.append(comparable(response))
            transaction.set_rollback(True)
    return seen


@pytest.mark.parametrize("reader", ["player", "outsider", "anonymous", "administrator"])
def test_no_response_depends_on_a_secret(ada, bo, cy, clock, reader):
    game = start_game(ada, bo, cy, pace="1d", is_public=True, seed=3)
    Seat.objects.update(defence="ask")
    other = (
        None
        if reader == "anonymous"
        else make_user("di", is_staff=True, is_superuser=reader != "outsider")
    )
    client, seat = (client_of(ada), 0) if reader == "player" else (client_of(other), None)
    admin = [f"/admin/games/game/{game.id}/change/", "/admin/games/move/"] * (
        reader == "administrator"
    )
    own = 302 if reader == "anonymous" else 200
    shown = [200, 200, 403, 403, 403, 200, 200, 200, 200, own, own, own, own, 200]
    phases = set()
    while game.status == "playing":
        if game.ply % 17 == 0 or (game.state.phase, game.to_move == 0) not in phases:
            phases.add((game.state.phase, game.to_move == 0))
            before = everything_for(client, game, "ada"), [comparable(client.get(p)) for p in admin]
            # Two refusals would be equal too, so make sure that these are the real pages.
            assert [status for status, *_ in before[0][: len(shown)]] == shown
            if game.ply:  # all that the animations know is in these attributes
                assert all(f"data-{name}=" in before[0][0][2] for name in ("did", "since", "cards"))
            assert [status for status, *_ in before[1]] == [200] * len(admin)
            with transaction.atomic():
                change_secrets(game, seat)
                assert before == (
                    everything_for(client, game, "ada"),
                    [comparable(client.get(p)) for p in admin],
                )
                transaction.set_rollback(True)
        game = move(game)
    assert {phase for phase, _ in phases} == {"turn", "wake", "defend"}


def test_being_asked_looks_the_same_with_or_without_a_dragon(ada, bo, clock):
    pages = []
    for guard in ("dragon", "9"):
        game = start_game(
            ada, bo, state=position("knight 1 1 1 1", f"{guard} 2 2 2 2", awake=["", "cat"])
        )
        game.seats.update(defence="ask")
        response = client_of(ada).post(url(game, "move/"), {"ply": 0, "move": "knight cat"}, **HTMX)
        assert response.status_code == 200
        pages.append(comparable(response)[2].replace(game.id, ""))
        assert fresh(game).to_move == 1
    assert pages[0] == pages[1]


def test_no_mail_depends_on_a_secret(clock):
    game = start_game(make_user("ada"), make_user("bo", mail=True), seed=3)
    while game.ply < 12 or game.to_move != 1:
        game = move(game)
    clock.wait(minutes=2)
    for changed in (False, True):
        with transaction.atomic():
            if changed:
                change_secrets(game, None)
            clock.run()
            transaction.set_rollback(True)
    first, second = mail.outbox
    assert (first.subject, first.body, first.alternatives) == (
        second.subject,
        second.body,
        second.alternatives,
    )
