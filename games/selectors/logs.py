"""A game's log, as events or as a record."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from django.db.models import QuerySet

from games import engine
from games.engine.cards import read_cards, read_queens
from games.models import Game, Move, Seat, Status

from .tables import logged_moves

BATCH = 100
FORMER_PLAYER = "former player"


def events_of(game: Game) -> list[engine.Event]:
    return [logged.event for logged in logged_moves(game)]


def record_of(game: Game) -> engine.Record:
    """Holds every secret: for a finished game, or for the site's own checks."""
    rows = game.moves.filter(ply__lt=game.ply).order_by("ply")
    return _record(game, rows.values_list("notation", "reshuffle"))


def finished_games() -> Iterator[tuple[Game, engine.Record]]:
    finished = Game.objects.filter(status=Status.FINISHED).order_by("finished_at", "id")
    return with_records(finished.values_list("id", flat=True).iterator())


def with_records(ids: Iterable[str]) -> Iterator[tuple[Game, engine.Record]]:
    for games in in_batches(ids):
        moves = defaultdict(list)
        rows = Move.objects.filter(game__in=games).order_by("game", "ply")
        for game_id, notation, reshuffle in rows.values_list("game", "notation", "reshuffle"):
            moves[game_id].append((notation, reshuffle))
        for game in games:
            yield game, _record(game, moves[game.id])


def in_batches(ids: Iterable[str]) -> Iterator[list[Game]]:
    remaining = iter(ids)
    while batch := list(islice(remaining, BATCH)):
        yield with_seats(batch)


def with_seats(ids: Sequence[str], games: QuerySet[Game] | None = None) -> list[Game]:
    """The games in the order of their ids, seats and users included, in two queries."""
    found = (Game.objects.all() if games is None else games).in_bulk(ids)
    for game in found.values():
        game.seated = []
    for seat in Seat.objects.filter(game__in=list(found)).select_related("user").order_by("number"):
        found[seat.game_id].seated.append(seat)
    return [found[id_] for id_ in ids if id_ in found]


def published_record(game: Game, record: engine.Record) -> dict[str, Any]:
    """A finished game's record, with the keys that this site adds."""
    assert game.started_at
    assert game.finished_at
    return record.to_json() | {
        "started": game.started_at.isoformat(timespec="seconds"),
        "finished": game.finished_at.isoformat(timespec="seconds"),
        "ending": game.ending,
        "ranks": [seat.rank for seat in game.seated],
        "left": [{"seat": s.number, "ply": s.left_ply} for s in game.seated if s.has_left],
    }


def recorded_name(seat: Seat) -> str:
    if seat.user is None:
        return seat.bot
    return FORMER_PLAYER if seat.user.is_deleted else seat.user.username


def _record(game: Game, moves: Iterable[tuple[str, str]]) -> engine.Record:
    names = tuple(map(recorded_name, game.seated))
    rules = engine.RULE_SETS[game.rules]
    record = engine.Record(rules, names, read_queens(game.queens), read_cards(game.deck))
    for notation, reshuffle in moves:
        record.moves.append(engine.Move.parse(notation))
        if reshuffle:
            record.reshuffles.append(read_cards(reshuffle))
    return record
