"""The review of a finished game."""

from contextlib import suppress
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from games.play.models import Game, Source, Status
from games.play.presenters.people import cast
from games.play.refusals import Refused
from games.play.selectors.tables import logged_moves, occupants_of
from games.play.views.game_page import fragment
from games.play.views.readers import Request, reader
from games.play.views.shared import game_for
from games.replays.models import Review
from games.replays.presenters.review import report_of
from games.replays.services import reviews
from sleepingqueens.runtime.web.errors import error_page

_WISH = "wants_review"


def review(request: Request, game_id: str) -> HttpResponse:
    """POST asks for the review, and GET shows how far it is."""
    game, user = game_for(request, game_id), reader(request)
    replay_url = reverse("replay", args=[game.id]) + "#review"
    if game.status != Status.FINISHED:
        return error_page(request, 403, _("The cards stay hidden until the game is over."))
    refusal = None
    if request.method == "POST":
        if user is None:
            request.session[_WISH] = game.id
            return redirect_to_login(replay_url)
        try:
            reviews.ask(game=game, user=user)
        except Refused as refused:
            refusal = refused
    if request.htmx:
        context = review_context(game) | {"game_id": game.id, "review_refusal": str(refusal or "")}
        return fragment(
            request, "replays/review.html", context, status=refusal.status if refusal else 200
        )
    return error_page(request, refusal.status, str(refusal)) if refusal else redirect(replay_url)


def ask_after_sign_in(request: Request, game: Game) -> None:
    """The button was pressed signed out, and need not be pressed again."""
    if (user := reader(request)) and request.session.get(_WISH) == game.id:
        del request.session[_WISH]
        with suppress(Refused):  # the button is still there, and says why
            reviews.ask(game=game, user=user)


def review_context(game: Game) -> dict[str, Any]:
    found = Review.objects.filter(game=game).first()
    if found is None:
        return {}
    if found.result:
        players, moves = cast(occupants_of(game)), logged_moves(game)
        missed = {logged.ply for logged in moves if logged.source == Source.TIMEOUT}
        events = [logged.event for logged in moves]
        report = report_of(found.result, players, events, game.choice.engine, missed)
        return {"report": report, "reviewing": bool(found.due_at)}
    return {
        "reviewing": bool(found.due_at),
        "review_failed": not found.due_at,
        "percent": found.percent,
    }
