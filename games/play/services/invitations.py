"""Asking people to a table by name, and rematches."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.errors import excerpt
from games.play import hooks, jobs, limits
from games.play.models import Game, Invitation, News, Status
from games.play.refusals import Invalid, NotYours, OverLimit, Refused
from games.play.selectors import access, policy
from games.play.selectors.access import Right
from games.play.selectors.tables import has_open_hands
from games.play.services.options import Options

from . import devices, news, tables, terms
from .locks import lock, lock_user, publish, require
from .options import options_of

State = Invitation.State


def find_player(name: str, asker: User) -> User:
    player = User.objects.named(name).filter(is_active=True).first() if name.isprintable() else None
    if player is None or not access.may_see(asker, player):
        raise Invalid(
            "unknown_player", _("Nobody here is called “%(name)s”.") % {"name": excerpt(name)}
        )
    return player


@transaction.atomic
def open_table(
    *,
    host: User,
    options: Options,
    bots: Sequence[str],
    invitees: Sequence[str],
    here: Sequence[str] = (),
    open_hands: bool = False,
) -> Game:
    game = tables.create(host=host, options=options, bots=bots, here=here)
    if open_hands:
        game = devices.set_open_hands(game_id=game.id, user_id=host.pk, are_open=True)
    invite_all(game_id=game.id, host=host, names=invitees)
    terms.remember(game)
    return game


@transaction.atomic
def invite_all(
    *, game_id: str, host: User, names: Sequence[str], place: tables.Place = tables.Place.LAST
) -> None:
    for name in names:
        invite(game_id=game_id, host=host, name=name, place=place)


@transaction.atomic
def invite(*, game_id: str, host: User, name: str, place: tables.Place = tables.Place.LAST) -> None:
    host = lock_user(host)
    game = tables.lock_as_host(game_id, host.pk)
    invitee = find_player(name, host)
    if invitee.is_bot:
        return hold_seat(game, host, invitee, place)
    if not access.may(host, Right.INVITE_BY_NAME) and not policy.may_ask(host, invitee):
        raise NotYours("needs_account", _("Guests invite by link. Sign up to invite by name."))
    if not (game.seat_of(invitee.pk) or policy.may_ask(host, invitee)):
        said = _("“%(name)s” takes no invitations by name from you. You can still send the link.")
        raise Refused("takes_no_invitations", said % {"name": invitee.public_name})
    hold_seat(game, host, invitee, place)


def hold_seat(
    game: Game, host: User, invitee: User, place: tables.Place = tables.Place.LAST
) -> None:
    earlier = game.invitations.filter(invitee=invitee).first()
    if game.seat_of(invitee.pk) or (earlier and earlier.state == State.OPEN):
        return
    if earlier and earlier.state == State.DECLINED:
        said = _("“%(name)s” has said no to this table. You can still send its link.")
        raise Refused("declined", said % {"name": invitee.public_name})
    if not policy.may_invite(game, invitee):
        raise Refused(
            "cannot_invite",
            _("“%(name)s” cannot be invited to this table.") % {"name": invitee.public_name},
        )
    if invitee.is_bot:
        if not policy.may_ask(host, invitee):
            said = _("“%(name)s” is not taking games just now.")
            raise Refused("bot_not_offered", said % {"name": invitee.name})
        return tables.seat_program(game, host, invitee, place)
    tables.make_room(game, place)
    today = Invitation.objects.filter(sender=host, sent_at__gt=timezone.now() - limits.DAY)
    if today.count() >= limits.INVITATIONS_A_DAY:
        raise OverLimit(
            "too_many_invitations",
            _("You can invite %(limit)s players a day. You can still send the table’s link.")
            % {"limit": limits.INVITATIONS_A_DAY},
        )
    fresh = {"sender": host, "state": State.OPEN, "sent_at": timezone.now()}
    game.invitations.update_or_create(invitee=invitee, defaults=fresh)
    news.forget(game, invitee)
    if not access.may_see(None, invitee):
        jobs.recheck_onlookers(game)
    if not earlier:  # asking again must not be a way to send mail without limit
        hooks.invited(game, invitee, host)
    publish(game, also=(invitee.pk,))


@transaction.atomic
def withdraw(*, game_id: str, user_id: int, name: str) -> None:
    game = tables.lock_as_host(game_id, user_id)
    for invitation in game.invitations.filter(state=State.OPEN).select_related("invitee"):
        if invitation.invitee.username == name:
            answer(game, invitation.invitee_id, State.CLOSED)
            news.tell_invited(game, News.Kind.REMOVED, [invitation.invitee])


@transaction.atomic
def decline(*, game_id: str, user_id: int) -> None:
    game = lock(game_id)
    if answer(game, user_id, State.DECLINED):
        news.not_coming(game, User.objects.get(pk=user_id))


@transaction.atomic
def rematch(*, game_id: str, user: User) -> Game:
    """The first to ask makes the table and invites the rest; the others' asking joins it."""
    user = lock_user(user, Right.MOVE)
    old = lock(game_id)
    if not old.is_solo:
        require(user, Right.PLAY)
    if old.seat_of(user.pk) is None:
        raise NotYours("not_a_player", _("You are not playing in this game."))
    if old.status != Status.FINISHED:
        raise Refused("still_playing", _("Finish this game first."))
    if access.unseen(user, [seat.user for seat in old.seated if seat.user]):
        raise NotYours("not_a_player", _("You are not playing in this game."))
    held = [seat.user for seat in old.seated if seat.user and seat.holder_id == user.pk]
    seatable = access.seatable(user, held)
    here = [person.username for person in held if person.pk in seatable]
    if again := policy.standing_rematch(old):
        return (
            again
            if again.plays_here(user.pk)
            else tables.join(game_id=again.id, user=user, here=here)
        )
    bots = [seat.bot for seat in old.seated if not seat.user]
    options = replace(options_of(old), is_public=False)  # its seats are for these players
    old.rematch = tables.create(
        host=user, options=options, bots=bots, here=here, among_strangers=old.among_strangers
    )
    if has_open_hands(old, user.pk):
        devices.set_open_hands(game_id=old.rematch.id, user_id=user.pk, are_open=True)
    for seat in old.seated:
        if seat.user and seat.user != user and seat.user.is_active and not seat.holder_id:
            _ask_again(old, user, seat.user)
    publish(old, "rematch")
    return Game.with_id(old.rematch.id)  # a bot account may have filled it


def _ask_again(old: Game, host: User, other: User) -> None:
    assert old.rematch
    if old.among_strangers and not (other.is_bot or (host.is_member and other.is_member)):
        return  # the button on the old table is their link
    try:
        with transaction.atomic():
            hold_seat(tables.lock_as_host(old.rematch.id, host.pk), host, other)
    except OverLimit:
        raise
    except Refused:
        if access.may_meet(host, other):  # kept apart from another invitee
            news.not_coming(old.rematch, other)


def answer(game: Game, invitee_id: int, state: Invitation.State) -> bool:
    was_open = game.invitations.filter(invitee=invitee_id, state=State.OPEN).update(state=state)
    if was_open:
        publish(game, also=(invitee_id,))
    return bool(was_open)
