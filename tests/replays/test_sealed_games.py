"""A game's seal on the site, and who drew the Kings."""

import json
import re
from random import Random

import pytest
from django.core.management import call_command

from games.bots.arena import play_game
from games.engine import GUIDE, Card, seal
from games.engine.parsing import parse_record
from games.stats import luck
from tests.helpers import client_of, fresh, move, play_out, start_game, url

pytestmark = pytest.mark.django_db


def test_the_seal_shows_from_the_start_and_the_secret_only_at_the_end(ada, bo, client):
    game = start_game(ada, bo, sealed=True, edition="deluxe", win_by="all_awake")
    shown = re.search(r'data-seal="([0-9a-f]{64})"', client.get(url(game)).text)[1]
    game = move(game)
    for path in (url(game), url(game, "record.json"), url(game, "replay/"), "/"):
        assert game.secret not in client_of(ada).get(path).text
    account = client_of(ada).get("/export/account.json")
    assert game.secret.encode() not in b"".join(account.streaming_content)
    assert "The cards were fixed before anyone moved." in client.get(url(play_out(game))).text
    record = parse_record(client.get(url(game, "record.json")).text)
    assert (record.notes.seal, record.notes.secret) == (shown, game.secret)
    assert record.reshuffles and seal.check(record)
    assert "Every pile follows from this seal." in client.get(url(game, "replay/")).text


def test_an_older_game_has_no_seal_and_still_opens(ada, bo, client):
    game = play_out(start_game(ada, bo))
    assert "seal" not in client.get(url(game)).text + client.get(url(game, "replay/")).text
    assert not {"seal", "secret"} & client.get(url(game, "record.json")).json().keys()


def test_replay_and_an_upload_name_a_pile_that_does_not_follow(ada, bo, client, tmp_path, capsys):
    data = client.get(url(play_out(start_game(ada, bo, sealed=True)), "record.json")).json()
    forged = data | {"moves": [], "deck": " ".join(data["deck"].split()[::-1])}
    records = data, forged, forged | {"secret": ""}
    (tmp_path / "games").write_text("\n".join(map(json.dumps, records)))
    with pytest.raises(SystemExit):
        call_command("replay", tmp_path / "games")
    said, fault = capsys.readouterr().out, "do not follow from the sealed secret: “deck”."
    assert f"follows from the seal {data['seal']}" in said and fault in said
    assert "The deal is not checked" in said
    assert fault in client.post("/records/", {"record": json.dumps(forged)}, follow=True).text


def test_kings_drawn_are_those_that_reached_each_hand_and_chance_is_unbiased():
    drawn = due = 0
    for seed in range(300):
        record, _winners = play_game(["baseline", "easy", "baseline"], GUIDE, Random(seed))
        steps = list(record.steps())
        for seat, (kings, share) in enumerate(luck.kings_drawn(record, steps)):
            moves = [str(step.event.move) for step in steps if step.event.seat == seat]
            assert kings == sum("king" in m for m in moves) + steps[-1].after.hands[seat].count(
                Card.KING
            )
            drawn, due = drawn + kings, due + share / luck.PARTS
    assert abs(drawn - due) < 3 * due**0.5


def test_a_result_a_profile_and_the_statistics_agree_on_the_kings(ada, client):
    game = play_out(start_game(ada, bots=["easy"]))

    def kings(path):
        table = client_of(ada).get(path).text.partition('class="kings"')[2].partition("</table>")[0]
        return re.findall(r"<td>(\d+)</td>\s*<td>([\d.]+)</td>", table)

    own, bots = kings(url(fresh(game)))
    assert kings("/players/ada/") == [own] and kings("/stats/") == [own, bots]
