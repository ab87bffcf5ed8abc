"""What the room shows its host, its other people, and someone who has only the link."""

from itertools import chain
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from accounts import doors
from accounts.models import User
from games.play import hooks, limits
from games.play.characters import on_offer
from games.play.forms import TermsForm
from games.play.models import Game, Status, Unrated
from games.play.presenters import room
from games.play.presenters.options import NO_SEAT_BECAUSE, UNRATED_BECAUSE
from games.play.presenters.people import cast
from games.play.selectors import players, policy, seat_links, tables
from games.play.selectors.access import Right, may
from games.play.selectors.acquaintance import is_unmet, names_for

SHOWN_PROGRAMS = 8


def room_context(request: HttpRequest, game: Game, user: User | None) -> dict[str, Any]:
    if game.status == Status.CANCELLED:
        return {"was_found": game.host_id is None and game.among_strangers}
    invited, own = tables.open_invitations(game), game.seat_of(request.user.pk)
    is_host = user is not None and user.pk == game.host_id
    may_change = is_host and not policy.terms_are_fixed(game)
    players = cast(tables.occupants_of(game, request.user.pk, unmet=is_unmet(game, user)))
    host = next((player for player in players if player.seat.is_host), None)
    names = names_for(user, invited)
    context = {
        "chairs": room.chairs(game.size, players, invited, names, limits.SEATS * may_change),
        "host": host,
        "is_host": is_host,
        "is_invited": user in invited,
        "is_full": len(game.seated) == game.size,
        "friends_awaited": game.size - len(game.seated),
        "free_seats": game.size - len(game.seated) - len(invited),
        "absent": {seat.number for seat in tables.absent_people(game)},
        "unrated": _why_unrated(game, user, invited),
        "link": settings.BASE_URL + reverse("game", args=[game.id]),
        "invitation": room.invitation(game.host, host.name if host else ""),
    }
    if user and own:
        return context | _for_the_seated(game, user, invited, may_change)
    no_seat = policy.why_no_seat(game, user)
    is_shut_out = game.is_public and not doors.is_welcome(request)
    refusal = NO_SEAT_BECAUSE[no_seat] if no_seat else doors.why_closed() if is_shut_out else ""
    may_be_seated = no_seat is not policy.NoSeat.UNWELCOME and may(user, Right.MEET_STRANGERS)
    guests = seat_links.guests_waiting(game) if may_be_seated and user not in invited else []
    return context | {
        "no_seat": refusal,
        "asks_nickname": not (user or game.among_strangers),
        "maybe_you": [p for p in players if p.number in {seat.number for seat in guests}],
    }


def _for_the_seated(
    game: Game, user: User, invited: list[User], may_change: bool
) -> dict[str, Any]:
    is_host = user.pk == game.host_id
    taken = {seat.user_id for seat in game.seated} | {invitee.pk for invitee in invited}
    recent = [
        person
        for person in chain.from_iterable(hooks.recent_opponents(user) if is_host else ())
        if person.pk not in taken
        and policy.may_ask(user, person)
        and policy.may_invite(game, person)
    ]
    names = names_for(user, recent)
    programs = policy.bots_for(user)[:SHOWN_PROGRAMS] if is_host and game.is_on_one_device else []
    may_seat_here = policy.may_seat_people_here(game, user)
    offers = players.offers(user) if may_seat_here else []
    return {
        "code": game.code,
        "code_link": game.code and settings.BASE_URL + reverse("join_by_code", args=[game.code]),
        "terms": TermsForm(initial=tables.fields_of_terms(game)) if may_change else None,
        "can_start": is_host and len(game.seated) > 1,
        "declined": tables.declined_names(game) if is_host else [],
        "characters": on_offer(),
        "programs": [
            bot for bot in programs if bot.pk not in taken and policy.may_invite(game, bot)
        ],
        "recent": [(person, names[person.pk]) for person in recent],
        "may_seat_here": may_seat_here,
        "people_here": [
            offer.person for offer in offers if offer.is_seatable and offer.person.pk not in taken
        ],
        "offers": [
            offer for offer in offers if not offer.is_seatable and offer.person.pk not in taken
        ],
        "has_circle": any(offer.circles for offer in offers),
        "has_company": not game.is_on_one_device,
    }


def _why_unrated(game: Game, user: User | None, invited: list[User]) -> str:
    """Only where a rating was asked for. Whoever reads it signed out would join as a guest."""
    reason = tables.why_unrated(game, joining=[*invited, user] if user else invited)
    reason = reason or (None if user else Unrated.GUESTS)
    return str(UNRATED_BECAUSE[reason]) if reason and game.wants_rating else ""
