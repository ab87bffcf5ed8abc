"""The page of a game or a scenario, or its fragment for htmx."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation

from accounts.models import PlayerKind, User
from games.engine import Card, Queen
from games.play import hooks, limits
from games.play.models import Game, Status
from games.play.phrases import PHRASES, STICKERS, WARM_PHRASES
from games.play.refusals import Refused
from games.play.selectors.access import as_seen_by
from games.play.selectors.notes import allowed_at
from sleepingqueens.runtime.live.passes import pass_for

from .readers import Request, reader
from .room_page import room_context
from .table_page import game_context

_PHRASES, _WARM_PHRASES = tuple(PHRASES.items()), tuple(WARM_PHRASES.items())


def cards_to_explain(context: Mapping[str, Any]) -> tuple[Card | Queen, ...]:
    """A table at which points do not count brings its own words for the queens."""
    table = context.get("table")
    return tuple(Card) if table and table.rules.counts_queens else (*Card, *Queen)


def game_page(request: HttpRequest, game: Game, refusal: Refused | None = None) -> HttpResponse:
    """The waiting room, and then the table."""
    user = reader(request)
    game = as_seen_by(user, game)
    language, is_update = _language_at(request, game), bool(request.headers.get("HX-Request"))
    if not is_update:
        translation.activate(language)
    # The answer to a move must keep the long list that the page was opened with.
    whole_story = "story" in request.GET or "?story" in request.headers.get("HX-Current-URL", "")
    context = game_context(game, user, whole_story=whole_story) | {"refusal": str(refusal or "")}
    if not game.started_at:
        context |= room_context(request, game, user)
    status = refusal.status if refusal else 200
    if is_update:
        if token := request.POST.get("csrfmiddlewaretoken"):
            context["csrf_token"] = token  # reused, since making a new one is slow
        template = "play/table.html" if game.started_at else "play/room.html"
        response = fragment(request, template, context, status=status, version=game.version)
        table: Any = context.get("table")
        if language != translation.get_language() and table and table.hand and not table.result:
            response["HX-Refresh"] = "true"  # the page's own words must change too
        return response
    context["every_card"] = cards_to_explain(context)
    context["phrases"] = _PHRASES
    context |= note_form(game, user)
    context["ways"] = _ways_to_remind(game, user)
    context["pass"] = pass_for(request)
    return render(request, "play/game.html", context, status=status)


def _language_at(request: HttpRequest, game: Game) -> str:
    """On a shared device, that of whoever's hand is in front."""
    seat = game.acting_seat(request.user.pk) if game.status == Status.PLAYING else None
    return (seat and seat.user and seat.user.language) or request.LANGUAGE_CODE


def _ways_to_remind(game: Game, user: User | None) -> list[str]:
    """For someone who sits at a game over days, with a player on another device."""
    if game.is_live or game.finished_at or not (user and game.plays_here(user.pk)):
        return []
    if game.is_on_one_device and len(game.seated) == game.size:
        return []
    return [way for ways in hooks.ways_to_remind(user) for way in ways]


def note_form(game: Game, user: User | None) -> dict[str, Any]:
    if not (user and game.plays_here(user.pk)):
        return {}
    here = [seat.user for seat in game.seats_at(user.pk) if seat.user and not seat.has_left]
    return {
        "game_id": game.id,
        "allowed": allowed_at(game),
        "authors": sorted(here, key=lambda one: one != user) if len(here) > 1 else [],
        "has_child": any(seat.user and seat.user.kind == PlayerKind.CHILD for seat in game.people),
        "length": limits.NOTE_LENGTH,
        "stickers": STICKERS,
        "warm_phrases": _WARM_PHRASES,
    }


def fragment(
    request: HttpRequest,
    template: str,
    context: dict[str, Any],
    *,
    status: int,
    version: int | None = None,
) -> HttpResponse:
    """It is shown whatever its status, since a refusal comes with the part that says why.
    Scripts read the headers, and never the text."""
    response = render(request, template, context, status=status)
    response["X-Fragment"] = "yes"
    if version is not None:
        response["X-Version"] = version
    return response


def scenario_page(
    request: Request, page: str, table: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """`page` extends play/scenario.html, and `table` extends play/felt_and_side.html."""
    if request.htmx:
        response = fragment(request, table, context, status=status)
        response["HX-Replace-Url"] = context["own_url"]
        return response
    around = {"table_template": table, "every_card": cards_to_explain(context)}
    return render(request, page, context | around, status=status)
