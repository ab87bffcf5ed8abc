"""One game as one reader may see it. Nothing here hands a Game, with its secrets, to a page."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.bots.readiness import hard_can_run
from games.engine import Card, Event, View, view_of
from games.engine.cards import Cards
from games.engine.snapshot import load_event
from games.play import limits
from games.play.models import PACES, Game, Invitation, LastChoices, Move, Seat, Status, Unrated
from games.play.rule_choice import RuleChoice
from sleepingqueens.runtime.database.prepared import Prepared

from .access import Right, may
from .acquaintance import names_for


class Summary(NamedTuple):
    id: str
    status: str
    size: int
    pace: timedelta | None
    is_live: bool
    is_public: bool
    is_rated: bool
    is_solo: bool
    from_memory: bool
    ply: int
    version: int
    to_move: int | None
    deadline: datetime | None  # of the person to move, or of an open table
    is_frozen: bool
    ending: str
    finished_at: datetime | None
    lost_its_rating: bool = False  # someone left early
    had_stand_in: bool = False
    choice: RuleChoice = RuleChoice()
    is_among_friends: bool = False
    origin: str = ""


class Occupant(NamedTuple):
    number: int
    username: str = ""  # empty for a bot and for a deleted account
    avatar: str = "king-0"
    bot: str = ""  # the level of a seat that was a bot's from the start
    has_profile: bool = False
    is_host: bool = False
    left_ply: int | None = None
    timed_out: bool = False
    rank: int | None = None
    points: int | None = None
    name: str = ""  # as this reader may see it
    is_here: bool = False  # on the reader's device
    is_held: bool = False  # on another player's
    is_looked_after: bool = False  # the reader, or someone who plays only on their device
    was_called_away: bool = False
    is_on_vacation: bool = False  # known only at a running game's table
    is_crowned: bool = False
    is_a_program: bool = False  # a bot account


class Logged(NamedTuple):
    ply: int  # how many moves came before
    event: Event
    source: str = ""


class Own(NamedTuple):
    """What is private to the reader's seat, besides the hand."""

    number: int
    is_playing: bool
    orders: tuple[str, bool]  # the defence, and whether a bed is picked for them
    hint: dict[str, Any]
    plan: str = ""  # these two only while the hand is shown
    plan_dropped: str = ""


@dataclass
class Sight:
    summary: Summary
    occupants: list[Occupant]
    view: View | None  # None before the start
    moves: list[Logged]
    own: Own | None
    remarks: list[dict[str, Any]]
    open_hands: dict[int, Cards] = field(default_factory=dict)  # of the device's other seats
    wants_helper: bool = False  # the player whose hand is in front


def summary_of(game: Game) -> Summary:
    return Summary(
        id=game.id,
        status=game.status,
        size=game.size,
        pace=game.pace,
        is_live=game.is_live,
        is_public=game.is_public,
        is_rated=game.is_rated if game.started_at else game.wants_rating,
        is_solo=game.is_solo,
        from_memory=game.from_memory,
        ply=game.ply,
        version=game.version,
        to_move=game.to_move,
        deadline=None if game.bot_to_move else game.due_at,
        is_frozen=game.frozen_clock is not None,
        ending=game.ending,
        finished_at=game.finished_at,
        lost_its_rating=bool(game.group) and not game.is_rated,
        choice=game.choice,
        is_among_friends=game.is_among_friends,
        origin=game.origin,
        had_stand_in=any(seat.stood_in for seat in game.seated),
    )


def occupants_of(game: Game, user_id: int | None = None, *, unmet: bool = False) -> list[Occupant]:
    """The seats as this reader may see them. Pass `unmet` if a stranger has invited them."""
    here = game.seats_at(user_id)
    return [_occupant(game, seat, user_id, seat in here, unmet) for seat in game.seated]


def sight_of(game: Game, user_id: int | None, *, latest: int | None = None) -> Sight:
    """With `latest`, it holds only that many moves and the earlier ones with a King."""
    seat = game.acting_seat(user_id)
    sight = Sight(summary_of(game), occupants_of(game, user_id), None, [], None, game.remarks)
    if game.status == Status.PLAYING and not game.is_live:
        for one in game.people:
            if (contact := game.contact_of(one)) and contact.away_until:
                sight.occupants[one.number] = sight.occupants[one.number]._replace(
                    is_on_vacation=True
                )
    if seat:
        hint = seat.hint if seat.hint.get("ply") == game.ply else {}
        sight.wants_helper = bool(seat.user and seat.user.show_helper)
        sight.own = Own(seat.number, not seat.has_left, (seat.defence, seat.auto_wake), hint)
    if game.started_at:
        shown = shown_hands(game, user_id)
        sight.view = view_of(game.state, seat.number if seat and seat in shown else None)
        if sight.own and seat in shown and seat:
            sight.own = sight.own._replace(plan=seat.plan, plan_dropped=seat.plan_dropped)
        sight.open_hands = {s.number: game.state.hands[s.number] for s in shown if s is not seat}
        span = 0 if latest is None else game.ply - latest, game.ply
        if span not in game.logs_read:
            game.logs_read[span] = logged_moves(game, since=span[0])
        sight.moves = list(game.logs_read[span])
    return sight


def shown_hands(game: Game, user_id: int | None) -> list[Seat]:
    """The seats whose cards this player's browser may be sent now."""
    playing = [seat for seat in game.seats_at(user_id) if not seat.has_left]
    if not game.has_curtain(user_id):
        return playing
    if game.to_move is None:
        return []
    if has_open_hands(game, user_id):
        return playing
    seat = game.acting_seat(user_id)
    if seat is None or seat not in playing:
        return []
    if seat.number == game.to_move:
        return [seat] if game.ready_seat == seat.number else []
    return [seat] if seat.planning_at == game.ply else []


def has_open_hands(game: Game, user_id: int | None) -> bool:
    own = game.home_seat(user_id)
    return bool(own and own.open_hands)


def logged_moves(game: Game, *, since: int = 0) -> list[Logged]:
    """Those made since the game was read are left out, so that the two agree."""
    rows = _log(game.id, since, game.ply)
    return [Logged(ply, load_event(event), source) for ply, event, source in rows]


@Prepared
def _log(game_id: str, since: int, until: int) -> QuerySet[Move, Any]:
    """Earlier Kings are read too, since a King's picture depends on how many came before him."""
    wanted = Q(ply__gte=since) | Q(notation__contains=str(Card.KING))
    moves = Move.objects.filter(wanted, game=game_id, ply__lt=until)
    return moves.order_by("ply").values_list("ply", "event", "source")


def versions_of(game_ids: Sequence[str]) -> dict[str, int]:
    return dict(Game.objects.filter(pk__in=game_ids).values_list("id", "version"))


def fields_of_terms(game: Game) -> dict[str, Any]:
    """The table's terms, as the fields of `/games/new/`."""
    return game.choice.as_form() | {
        "seats": game.size,
        "pace": next((key for key, pace in PACES.items() if pace == game.pace), "none"),
        "public": game.is_public,
        "rated": game.wants_rating,
        "memory": game.from_memory,
    }


def last_choices(user: User | None) -> dict[str, Any]:
    found = user and LastChoices.objects.filter(user=user).first()
    return dict(found.fields) if found else {}


def table_with_code(code: str, user: User | None) -> Game | None:
    """While a seat is open, and afterwards only for someone who has one."""
    game = Game.objects.exclude(code="").filter(code=code).first()
    if game is None or game.seat_of(user.pk if user else None):
        return game
    return game if game.status == Status.WAITING and len(game.seated) < game.size else None


def open_invitations(game: Game) -> list[User]:
    return [invitation.invitee for invitation in _open_invitations(game.id)]


@Prepared
def _open_invitations(game_id: str) -> QuerySet[Invitation]:
    invitations = Invitation.objects.filter(game=game_id, state=Invitation.State.OPEN)
    return invitations.select_related("invitee").order_by("sent_at")


def declined_names(game: Game) -> list[str]:
    declined = game.invitations.filter(state=Invitation.State.DECLINED).order_by("sent_at")
    still_away = declined.exclude(invitee__in=[seat.user_id for seat in game.people])
    invitees = [invitation.invitee for invitation in still_away.select_related("invitee")]
    return list(names_for(game.host, invitees).values())


def free_seats(game: Game) -> int:
    return game.size - len(game.seated) - len(open_invitations(game))


def absent_people(game: Game) -> list[Seat]:
    """Those whom a live game must wait for. Any other game can start without its players."""
    lately = timezone.now() - limits.PRESENCE
    return [s for s in game.persons if game.is_live and not (s.here_at and s.here_at > lately)]


def group_of(game: Game, joining: Sequence[User] = ()) -> str:
    people = {seat.user_id for seat in game.seated} | {user.pk for user in joining}
    return " ".join(sorted(map(str, people)))


def why_unrated(game: Game, *, joining: Sequence[User] = ()) -> Unrated | None:
    """Of a table that would start with those seated and those `joining`."""
    if not game.wants_rating:
        return Unrated.CASUAL
    if game.choice.is_house:
        return Unrated.HOUSE_RULES
    if any(seat.bot or seat.is_a_program for seat in game.seated):
        return Unrated.BOTS
    if any(seat.holder_id for seat in game.seated):
        return Unrated.SHARED_DEVICE
    if any(
        user and not may(user, Right.BE_RATED)
        for user in [*(s.user for s in game.seated), *joining]
    ):
        return Unrated.GUESTS
    group = group_of(game, joining)
    today = Game.objects.filter(
        is_rated=True, group=group, started_at__gt=timezone.now() - limits.DAY
    )
    return Unrated.SAME_GROUP if today.count() >= limits.RATED_GAMES_A_DAY else None


def allows_hints(game: Game) -> bool:
    return game.status == Status.PLAYING and game.is_solo and hard_can_run()


def name_at(game: Game, user: User) -> str:
    """What everyone at this table may see."""
    return user.public_name if game.among_strangers else user.name


def _occupant(
    game: Game, seat: Seat, reader_id: int | None, is_here: bool, unmet: bool
) -> Occupant:
    user = seat.user
    if user is None:
        return Occupant(seat.number, bot=seat.bot, rank=seat.rank, points=seat.points)
    name = user.name if is_here else user.public_name if unmet else name_at(game, user)
    return Occupant(
        name="" if user.is_deleted or user.is_bot else name,
        is_a_program=user.is_bot,
        is_here=is_here,
        is_looked_after=is_here and reader_id in (user.pk, user.device_of_id),
        is_held=seat.holder_id is not None,
        number=seat.number,
        username="" if user.is_deleted else user.username,
        avatar=user.avatar,
        has_profile=user.is_listed,
        is_host=user.pk == game.host_id,
        left_ply=seat.left_ply,
        timed_out=seat.timed_out,
        was_called_away=seat.was_called_away,
        is_crowned=bool(seat.crowned_until and seat.crowned_until > timezone.now()),
        rank=seat.rank,
        points=seat.points,
    )
