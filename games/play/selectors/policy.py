"""Who may join, invite, hear or poke at one table, within what access.py allows."""

from datetime import datetime, timedelta
from enum import StrEnum, auto
from itertools import chain
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Inviters, User
from accounts.selectors import avoided_by
from games.play import hooks, limits
from games.play.models import BY_HAND, Game, Invitation, Move, Poke, Seat, Status
from sleepingqueens.runtime.database.prepared import Prepared

from .access import Right, companions, may, may_meet, may_reach, may_see_game, out_of_reach
from .acquaintance import friends_among, have_played
from .players import time_away
from .tables import open_invitations

State = Invitation.State


class NoSeat(StrEnum):
    """Why someone cannot join a table. Each value is its refusal's code."""

    CLOSED = "table_closed"
    STARTED = "table_started"
    UNWELCOME = "unwelcome"  # removed or blocked: they are not told which
    FULL = "table_full"
    HELD = "seats_held"


class Rematch(StrEnum):
    ASK = auto()
    JOIN = auto()
    RETURN = auto()


def why_no_seat(game: Game, user: User | None) -> NoSeat | None:
    if game.status == Status.CANCELLED or (game.host and not game.host.is_active):
        return NoSeat.CLOSED
    if game.status != Status.WAITING:
        return NoSeat.STARTED
    invited = open_invitations(game)
    if user:
        others = _seated_people(game) + ([] if user in invited else invited)
        barred = game.invitations.filter(invitee=user, state=State.BARRED).exists()
        if barred or not _may_sit_with(game, user, others):
            return NoSeat.UNWELCOME
    if len(game.seated) >= game.size:
        return NoSeat.FULL
    is_held = user not in invited and len(game.seated) + len(invited) >= game.size
    return NoSeat.HELD if is_held else None


def with_a_seat_for(user: User | None, tables: QuerySet[Game]) -> QuerySet[Game]:
    """`why_no_seat` for many waiting tables at once. It keeps those where the player sits."""
    seats = Seat.objects.filter(game=OuterRef("pk"))
    invitations = Invitation.objects.filter(game=OuterRef("pk"))
    held = invitations.filter(state=State.OPEN)
    tables = tables.filter(host__is_active=True).alias(
        taken=count_by_game(seats) + count_by_game(held)
    )
    has_room = Q(taken__lt=F("size"))
    if user is None:
        return tables.filter(has_room)
    avoided = avoided_by(user)
    return tables.filter(
        has_room | Exists(held.filter(invitee=user)) | Exists(seats.filter(user=user)),
        ~Exists(seats.filter(user__in=avoided)),
        ~Exists(held.filter(invitee__in=avoided)),
        ~Exists(invitations.filter(invitee=user, state=State.BARRED)),
    )


def may_ask(host: User, invitee: User) -> bool:
    """By name. Outside a circle guests invite by link only, and only their friends can ask them so."""
    if invitee.is_bot:
        return invitee in bots_for(host)
    if not may(invitee, Right.PLAY):
        return False
    if not (may(host, Right.INVITE_BY_NAME) or companions(host, [invitee.pk])):
        return False
    if not invitee.is_member:
        return bool(friends_among(host, [invitee]))
    return invitee.invited_by == Inviters.ANYONE or have_played(invitee, host)


def bots_for(user: User | None) -> list[User]:
    """The bot accounts that they may play: their own, their circles', and those on offer."""
    offered = (
        list(chain.from_iterable(hooks.offered_bots())) if may(user, Right.MEET_STRANGERS) else []
    )
    if user is None:
        return offered
    in_circles = [
        one for one, _circle in chain.from_iterable(hooks.circle_people(user)) if one.is_bot
    ]
    avoided, own = avoided_by(user), user.bots.filter(is_active=True).order_by("pk")
    found = dict.fromkeys([*own, *in_circles, *offered])
    return [bot for bot in found if avoided.isdisjoint((bot.pk, bot.maker_id))]


def may_invite(game: Game, invitee: User) -> bool:
    """An invitee must be able to meet everyone who is seated or invited."""
    expected = _seated_people(game) + open_invitations(game)
    declined = game.invitations.filter(invitee=invitee, state=State.DECLINED).exists()
    return not declined and _may_sit_with(game, invitee, expected)


def rematch_offer(game: Game, user: User | None) -> Rematch | None:
    if user is None or game.status != Status.FINISHED or not game.seat_of(user.pk):
        return None
    if not (game.is_solo or may(user, Right.PLAY)):
        return None
    if again := standing_rematch(game):
        if again.plays_here(user.pk):
            return Rematch.RETURN
        return None if why_no_seat(again, user) else Rematch.JOIN
    others = [s.user for s in game.seated if s.user and s not in game.seats_at(user.pk)]
    return Rematch.ASK if not others or any(may_meet(user, other) for other in others) else None


def standing_rematch(game: Game) -> Game | None:
    again = game.rematch
    return again if again and again.status in (Status.WAITING, Status.PLAYING) else None


def unheard_seats(game: Game, user: User | None) -> set[int]:
    """Two players who are kept apart finish their game, but without table talk."""
    if user is None or not game.remarks:
        return set()
    avoided = avoided_by(user)
    return {seat.number for seat in game.seated if {seat.user_id, seat.holder_id} & avoided}


def awaited_person(game: Game, seat: Seat) -> Seat | None:
    """The other person whose move this seat is waiting for."""
    if game.status != Status.PLAYING or game.to_move is None or seat.has_left:
        return None
    awaited = game.seated[game.to_move]
    is_a_person = not (awaited.bot or awaited.is_a_program)
    return awaited if awaited.device_id != seat.device_id and is_a_person else None


def offers_poke(game: Game, seat: Seat) -> bool:
    awaited = awaited_person(game, seat)
    sender, target = game.contact_of(seat), awaited and game.contact_of(awaited)
    if game.is_live or not (sender and target):
        return False
    has_poked = _pokes_since(sender.pk, game.id, timezone.now() - limits.DAY)
    return not has_poked and may_meet(sender, target)


@Prepared
def _pokes_since(sender_id: int, game_id: str, moment: datetime) -> QuerySet[Poke, Any]:
    return Poke.objects.filter(sender=sender_id, game=game_id, at__gt=moment).values_list("pk")


def pokes_today(user: User) -> QuerySet[Poke]:
    return Poke.objects.filter(sender=user, at__gt=timezone.now() - limits.DAY)


def may_replace(game: Game, seat: Seat) -> bool:
    """Whether this seat may hand the awaited one to a bot, at a table with no deadline."""
    awaited = awaited_person(game, seat)
    return bool(awaited and not game.pace and is_silent(game, awaited, limits.SILENCE))


def is_silent(game: Game, awaited: Seat, span: timedelta) -> bool:
    """Whether the seat to move has kept the others waiting this long, vacations aside."""
    if not game.started_at or timezone.now() - game.started_at < span:
        return False
    since = silent_since(game, awaited)
    return since is not None and timezone.now() - since >= span


def silent_since(game: Game, awaited: Seat) -> datetime | None:
    """When the seat was asked to move, made later by its vacations since. None during one."""
    contact = game.contact_of(awaited)
    if not (contact and game.started_at) or contact.away_until:
        return None
    last_move = game.moves.filter(ply=game.ply - 1).values_list("made_at", flat=True).first()
    asked_at = max(last_move or game.started_at, awaited.came_back_at or game.started_at)
    return asked_at + time_away(contact, since=asked_at)


def silence_ends(game: Game) -> datetime | None:
    """From when the others may hand the seat to move to a bot, once it is time to warn of that."""
    if game.pace or game.to_move is None or game.bot_to_move or game.is_on_one_device:
        return None
    awaited = game.seated[game.to_move]
    is_near = not awaited.is_a_program and is_silent(
        game, awaited, limits.SILENCE - limits.SILENCE_WARNING
    )
    since = silent_since(game, awaited) if is_near else None
    return since and since + limits.SILENCE


def may_claim(game: Game) -> bool:
    return not (game.is_among_friends or game.is_solo) and len(game.people) == 1


def has_room_for_more_time(game: Game) -> bool:
    if not (game.is_among_friends and game.pace and game.due_at) or game.bot_to_move:
        return False
    if game.to_move is not None and game.seated[game.to_move].is_a_program:
        return False
    return game.due_at + game.pace <= timezone.now() + game.pace * limits.CLOCK_IN_MOVES


def seats_to_take_back(game: Game, user: User) -> list[Seat]:
    """Those on the player's device that the clock gave to a bot, if all there may still meet."""
    lost = [seat for seat in game.seats_at(user.pk) if seat.timed_out]
    if not (lost and game.is_among_friends and game.status == Status.PLAYING):
        return []
    company = _seated_people(game)
    return [
        seat
        for seat in lost
        if seat.user and seat.user.is_active and not out_of_reach(seat.user, company)
    ]


def is_at_the_table(game: Game, seat: Seat) -> bool:
    """Whether their device has just looked at the game, or moved in it."""
    lately, here = timezone.now() - limits.AT_THE_TABLE, game.seats_at(seat.device_id)
    if any(one.seen_ply >= 0 and one.here_at and one.here_at > lately for one in here):
        return True
    moved = _moved_by_hand(game.id, game.ply - 3 * game.size, lately)
    return any((one.number,) in moved for one in here)


@Prepared
def _moved_by_hand(game_id: str, first_ply: int, since: datetime) -> QuerySet[Move, Any]:
    moves = Move.objects.filter(game=game_id, ply__gte=first_ply, made_at__gt=since)
    return moves.filter(source__in=BY_HAND).values_list("seat")


def may_be_public(game: Game) -> bool:
    expected = _seated_people(game) + open_invitations(game)
    return all(may(user, Right.MEET_STRANGERS) for user in expected)


def terms_are_fixed(game: Game) -> bool:
    """The terms cannot change once a stranger has accepted them by joining."""
    return game.among_strangers and not game.is_on_one_device


def may_seat_people_here(game: Game, user: User) -> bool:
    """Among strangers only the host may, since it takes seats and ends the rating."""
    if not may(user, Right.SEAT_OTHERS):
        return False
    if game.host_id == user.pk:
        return not (game.wants_rating and terms_are_fixed(game))
    own = game.seat_of(user.pk)
    return bool(own and not own.holder_id and not game.among_strangers)


def lets_newcomers_in(game: Game) -> bool:
    """Whether this table's link admits a newcomer, even on a site closed to strangers."""
    return not game.is_public and why_no_seat(game, None) is None and may_see_game(None, game)


def _may_sit_with(game: Game, user: User, others: list[User]) -> bool:
    if game.among_strangers and not may(user, Right.MEET_STRANGERS):
        return False
    return may_reach(user, others)


def _seated_people(game: Game) -> list[User]:
    return [seat.user for seat in game.people if seat.user]


def count_by_game(rows: QuerySet[Seat] | QuerySet[Invitation]) -> Coalesce:
    return Coalesce(Subquery(rows.values("game").annotate(n=Count("pk")).values("n")), 0)
