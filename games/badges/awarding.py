"""Enters awards: at the end of a game, or again for some players' whole history."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Any

from django.apps import apps as site
from django.db.models import Q, QuerySet

from accounts.models import PlayerKind, User
from games.engine.snapshot import load_event
from games.play.models import Game, Seat, Source
from games.play.rule_choice import RuleChoice
from games.play.services.locks import lock_endings
from sleepingqueens.runtime.database.batches import until_done

from .deeds import Tale
from .models import Award
from .path import step_against

log = logging.getLogger(__name__)
BATCH = 200
_RULES = tuple(f"game__{name}" for name in RuleChoice._fields)


def award_game(game: Game) -> None:
    if game.persons and not game.origin:
        _enter(site, [game.id], [seat.user_id or 0 for seat in game.persons])


def award_history(apps: Any) -> None:
    """For a migration, with its own `apps`."""
    apps.get_model("honours.Award").objects.all().delete()
    for batch in _in_batches(apps.get_model("games.Seat").objects.all()):
        _enter(apps, batch)


def rebuild(user_id: int | None = None) -> None:
    """Finds with no lock which games matter to a player, or to each, and enters those under it."""
    whose = Q(user=user_id) if user_id else Q()
    firsts: defaultdict[int, dict[str, tuple[str, int]]] = defaultdict(dict)
    bots = User.objects.filter(kind=PlayerKind.BOT)
    their_ids = set(bots.values_list("pk", flat=True))
    for batch in _in_batches(Seat.objects.filter(whose, game__origin="").exclude(user__in=bots)):
        for user, name, game_id, ply in _earned_in(site, batch):
            if user_id in (None, user) and user not in their_ids:
                firsts[user].setdefault(name, (game_id, ply))
    stored: defaultdict[int, dict[str, tuple[str, int]]] = defaultdict(dict)
    rows = Award.objects.filter(whose).values_list("user", "name", "game", "ply")
    for user, name, game_id, ply in rows:
        stored[user][name] = game_id, ply
    differing = [user for user in firsts.keys() | stored.keys() if firsts[user] != stored[user]]

    def mend_one() -> bool:
        lock_endings()
        awards = Award.objects.filter(user=(user := differing.pop()))
        # The stored ones know of what has happened meanwhile.
        theirs = {*awards.values_list("game", flat=True), *(g for g, _ply in firsts[user].values())}
        games = Game.objects.filter(pk__in=theirs).order_by("finished_at", "id")
        awards.delete()
        _enter(site, list(games.values_list("id", flat=True)), [user])
        return bool(differing)

    if differing:
        until_done(mend_one)


def _in_batches(seats: QuerySet[Any]) -> Iterator[list[str]]:
    """The games in which they have a result, in the order of their ends."""
    ranked = seats.filter(rank__isnull=False, user__isnull=False).order_by("finished_at", "game")
    ids = iter(dict.fromkeys(ranked.values_list("game", flat=True)))
    while batch := list(islice(ids, BATCH)):
        yield batch


def _enter(apps: Any, ids: Sequence[str], users: Collection[int] | None = None) -> None:
    """The games in the order of their ends. What a player has already stays."""
    model, rows = apps.get_model("honours.Award"), {}
    for user, name, game_id, ply in _earned_in(apps, ids):
        if (user, name) not in rows and (users is None or user in users):
            rows[user, name] = model(user_id=user, name=name, game_id=game_id, ply=ply)
    model.objects.bulk_create(rows.values(), ignore_conflicts=True)


def _earned_in(apps: Any, ids: Sequence[str]) -> Iterator[tuple[int, str, str, int]]:
    seats, moves = defaultdict(list), defaultdict(list)
    columns = ("game", "number", "user", "user__is_deleted", "bot", "rank", "left_ply")
    for seat in apps.get_model("games.Seat").objects.filter(game__in=ids).values(*columns, *_RULES):
        seats[seat["game"]].append(seat)
    logs = apps.get_model("games.Move").objects.filter(game__in=ids).order_by("game", "ply")
    for game_id, event, source in logs.values_list("game", "event", "source"):
        moves[game_id].append((event, source))
    for game_id in ids:
        try:
            for user, name, ply in _earned(seats[game_id], moves[game_id]):
                yield user, name, game_id, ply
        except (ValueError, LookupError, TypeError):
            log.error("Game %s is damaged, and earns no awards", game_id)


def _earned(
    seats: list[dict[str, Any]], moves: list[tuple[str, str]]
) -> Iterator[tuple[int, str, int]]:
    choice = RuleChoice(*(seats[0][name] for name in _RULES))
    tale = Tale(choice.engine, len(seats), [load_event(event) for event, _source in moves])
    missed = {ply for ply, (_event, source) in enumerate(moves) if source == Source.TIMEOUT}
    people = [seat for seat in seats if seat["user"]]
    step = step_against(seat["bot"] for seat in seats if not seat["user"])
    for seat in people:
        if seat["rank"] and not seat["user__is_deleted"]:
            left = len(moves) if seat["left_ply"] is None else seat["left_ply"]
            unchosen, has_won = missed.union(range(left, len(moves))), seat["rank"] == 1
            deeds = tale.deeds(seat["number"], has_won=has_won, unchosen=unchosen)
            if has_won and step and len(people) == 1 and not choice.is_house:
                deeds[step.award] = len(moves)
            yield from ((seat["user"], name, ply) for name, ply in deeds.items())
