"""A game's page, or its fragment: the waiting room, and then the table."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts.models import User
from games.engine import Card, Queen
from games.models import Game, Status
from games.phrases import PHRASES
from games.presenters import coach
from games.presenters.game import game_table, score_in_words
from games.presenters.options import NO_SEAT_BECAUSE, UNRATED_BECAUSE
from games.presenters.people import CHARACTERS, cast
from games.presenters.room import chairs
from games.selectors import lists, policy, tables
from games.selectors.players import recent_opponents
from games.selectors.running_score import running_score
from games.services.refusals import Refused
from sleepingqueens.live.passes import pass_for

from .fragments import fragment
from .readers import reader

EVERY_CARD = (*Card, *Queen)
_PHRASES = tuple(PHRASES.items())


def game_page(request: HttpRequest, game: Game, refusal: Refused | None = None) -> HttpResponse:
    user = reader(request)
    sight = tables.sight_of(game, user.pk if user else None)
    url = reverse("game", args=[game.id])
    context: dict[str, Any] = {
        "game": sight.summary,
        "own": sight.own,
        "url": url,
        "own_url": url,
        "refusal": str(refusal or ""),
    }
    context |= _table(request, game, sight, user) if sight.view else _room(game, sight, user)
    status = refusal.status if refusal else 200
    if request.headers.get("HX-Request"):
        template = "games/table.html" if sight.view else "games/room.html"
        return fragment(request, template, context, status=status, version=game.version)
    context |= {"every_card": EVERY_CARD, "phrases": _PHRASES}
    context["pass"] = pass_for(request)
    return render(request, "games/game.html", context, status=status)


def _table(
    request: HttpRequest, game: Game, sight: tables.Sight, user: User | None
) -> dict[str, Any]:
    own, seat = sight.own, game.seat_of(request.user.pk)
    changes = tables.rating_changes(game, hidden_from=request.user.pk or 0)
    playing = bool(own and own.is_playing and game.status == Status.PLAYING)
    unheard = policy.unheard_seats(game, user)
    sight.remarks = [remark for remark in sight.remarks if remark["seat"] not in unheard]
    # The answer to a move must keep the long list that the page was opened with.
    whole_story = "story" in request.GET or "?story" in request.headers.get("HX-Current-URL", "")
    is_idle = user and own and (game.to_move != own.number or not playing)
    return {
        "table": game_table(sight, user, changes, whole_story=whole_story),
        "next_game": user and is_idle and lists.next_game(user, other_than=game.id),
        "running_score": _running_score(game, sight) if own and game.has_result else "",
        "move_url": reverse("move", args=[game.id]),
        "is_playing": playing,
        "confirms": bool(user and user.confirm_moves),
        "offers_hints": playing and tables.allows_hints(game),
        "hint": coach.hint(own.hint, cast(sight.occupants)) if own and own.hint else None,
        "can_poke": seat and policy.offers_poke(game, seat),
        "can_replace": seat and policy.may_replace(game, seat),
        "left_seat": seat if seat and seat.has_left and game.status == Status.PLAYING else None,
        "can_claim": playing and not game.is_solo and len(game.people) == 1,
        "rematch": policy.rematch_offer(game, user),
    }


def _running_score(game: Game, sight: tables.Sight) -> str:
    seats = zip(game.seated, cast(sight.occupants), strict=True)
    return score_in_words(running_score(game), {s.user_id: p for s, p in seats if s.user_id})


def _room(game: Game, sight: tables.Sight, user: User | None) -> dict[str, Any]:
    invited = tables.open_invitations(game)
    is_host = user is not None and user.pk == game.host_id
    unrated = tables.why_unrated(game, joining=[*invited, user] if user else invited)
    recent = recent_opponents(user) if user and is_host else []
    taken = {seat.user_id for seat in game.seated} | {guest.pk for guest in invited}
    no_seat = None if sight.own else policy.why_no_seat(game, user)
    return {
        "chairs": chairs(game.size, cast(sight.occupants), invited),
        "can_start": is_host and 1 < len(game.seated) < game.size,
        "free_seats": game.size - len(game.seated) - len(invited),
        "absent": {seat.number for seat in tables.absent_people(game)},
        "is_full": len(game.seated) == game.size,
        "declined": tables.declined_names(game) if is_host else [],
        "is_host": is_host,
        "is_invited": user in invited,
        "unrated": UNRATED_BECAUSE[unrated] if unrated else "",
        "link": settings.BASE_URL + reverse("game", args=[game.id]),
        "characters": CHARACTERS,
        "no_seat": NO_SEAT_BECAUSE[no_seat] if no_seat else "",
        "recent": [p.username for p in recent if p.pk not in taken and policy.may_invite(game, p)],
    }
