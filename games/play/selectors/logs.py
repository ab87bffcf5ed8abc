"""A game's log, as events or as a record."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.models import User
from games import engine
from games.bots import BOTS
from games.engine.cards import DECK, read_cards, read_queens
from games.engine.notes import Leaving, Notes
from games.engine.seal import seal_of
from games.play import outcomes
from games.play.models import Game, Move, Seat, Source, Status
from sleepingqueens.runtime.database.prepared import Prepared

from .access import all_seen_by
from .tables import logged_moves, name_at

log = logging.getLogger(__name__)
BATCH = 100
FORMER_PLAYER = "former player"
_COLUMNS = ("notation", "reshuffle", "source")


class Damaged(ValueError):
    """What is stored of a game is not a game."""


class Replayed(NamedTuple):
    game: Game
    record: engine.Record
    state: engine.State
    steps: list[engine.Step]
    sources: list[str]  # of each move

    @property
    def events(self) -> list[engine.Event]:
        return [step.event for step in self.steps]


OnDamage = Callable[[Game, str], object]


def name_damaged(game: Game, fault: str) -> None:
    log.error("Game %s is damaged, and was skipped: %s", game.id, fault)


def events_of(game: Game) -> list[engine.Event]:
    return [logged.event for logged in logged_moves(game)]


def record_of(game: Game) -> engine.Record:
    """Holds every secret: for a finished game, or for the site's own checks."""
    return _record(game, _rows(game.id, game.ply))


@Prepared
def _rows(game_id: str, until: int) -> QuerySet[Move, Any]:
    return Move.objects.filter(game=game_id, ply__lt=until).order_by("ply").values_list(*_COLUMNS)


def replayed(game: Game, moves: Sequence[Sequence[str]] | None = None) -> Replayed:
    """The game as its log gives it. Raises Damaged, whichever row is at fault."""
    if [seat.number for seat in game.seated] != list(range(game.size)):
        raise Damaged("a seat is missing or misnumbered")
    if not all(seat.bot in BOTS or (seat.user_id and not seat.bot) for seat in game.seated):
        raise Damaged("a seat holds neither a person nor a known bot")
    if not game.started_at or (game.status == Status.FINISHED and not game.finished_at):
        raise Damaged("it lacks the time of its start or end")
    if len({seat.rank is None for seat in game.seated}) > 1:
        raise Damaged("only some of its seats have a rank")
    moves = _rows(game.id, game.ply) if moves is None else moves
    try:
        record = _record(game, moves)
        if (sorted(record.queens), sorted(record.deck)) != (
            sorted(record.rules.queens),
            sorted(DECK),
        ):
            raise ValueError("the deal is not the whole set of cards")
        steps = list(record.steps())
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise Damaged(f"the log does not replay: {error}") from error
    if len(steps) != game.ply:
        raise Damaged(f"ply is {game.ply}, but the log has {len(steps)} moves")
    state = steps[-1].after if steps else record.start()
    return Replayed(game, record, state, steps, [source for *_, source in moves])


def outcome_of(game: Game, state: engine.State, ending: str) -> outcomes.Outcome:
    left, bots = [s.has_left for s in game.seated], [s.user_id is None for s in game.seated]
    return outcomes.outcome(state, left=left, bots=bots, ending=ending)


def replay_all(
    ids: Iterable[str], skipped: OnDamage = name_damaged, reader: User | None = None
) -> Iterator[Replayed]:
    """A damaged game goes to `skipped`, and the rest go on."""
    for games in in_batches(ids, reader):
        moves = defaultdict(list)
        rows = Move.objects.filter(game__in=games).order_by("game", "ply")
        for game_id, *row in rows.values_list("game", *_COLUMNS):
            moves[game_id].append(row)
        for game in games:
            try:
                yield replayed(game, moves[game.id])
            except Damaged as fault:
                skipped(game, str(fault))


def in_batches(ids: Iterable[str], reader: User | None = None) -> Iterator[list[Game]]:
    """With a `reader`, as that player may see them. Without, for the site's own work."""
    remaining = iter(ids)
    while batch := list(islice(remaining, BATCH)):
        yield all_seen_by(reader, with_seats(batch)) if reader else with_seats(batch)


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
    data = record.to_json()
    if game.origin:
        data["played_on_from"] = game.moves.filter(source=Source.COPIED).count()
    return data | {
        "started": game.started_at.isoformat(timespec="seconds"),
        "finished": game.finished_at.isoformat(timespec="seconds"),
        "ending": game.ending,
        "ranks": [seat.rank for seat in game.seated],
        "left": data.get("left", []),
    }


def recorded_name(seat: Seat) -> str:
    if seat.user is None:
        return seat.bot
    return FORMER_PLAYER if seat.user.is_deleted else seat.user.username


def recorded_nickname(game: Game, seat: Seat) -> str:
    """Empty if the table showed the recorded name."""
    has_one = seat.user and not (seat.user.is_deleted or seat.user.is_bot)
    name = name_at(game, seat.user) if seat.user and has_one else ""
    return "" if name == recorded_name(seat) else name


def _record(game: Game, moves: Iterable[Sequence[str]]) -> engine.Record:
    names = tuple(map(recorded_name, game.seated))
    rules = game.choice.engine
    record = engine.Record(rules, names, read_queens(game.queens), read_cards(game.deck))
    nicknames = tuple(recorded_nickname(game, seat) for seat in game.seated)
    missed = []
    for ply, (notation, reshuffle, source) in enumerate(moves):
        record.moves.append(engine.Move.parse(notation))
        if reshuffle:
            record.reshuffles.append(read_cards(reshuffle))
        if source == Source.TIMEOUT:
            missed.append(ply)
    record.notes = Notes(
        left=tuple(
            Leaving(s.number, s.left_ply, s.timed_out)
            for s in game.seated
            if s.left_ply is not None
        ),
        missed=tuple(missed),
        bots=tuple(seat.number for seat in game.seated if seat not in game.persons),
        nicknames=nicknames if any(nicknames) else (),
    )
    if game.status == Status.FINISHED and (seal := seal_of(game.secret)):
        record.notes = record.notes._replace(seal=seal, secret=game.secret)
    return record
