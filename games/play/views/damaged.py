"""What stands in for any page of a game whose stored rows are damaged."""

from collections.abc import Callable
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern

from games.play.models import Seat
from games.play.services.damage import is_to_blame

View = Callable[..., HttpResponse]


def explaining_damage(patterns: list[URLPattern]) -> list[URLPattern]:
    for pattern in patterns:
        pattern.callback = _guarded(pattern.callback)
    return patterns


def _guarded(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, game_id: str, **more: object) -> HttpResponse:
        try:
            return view(request, game_id, **more)
        except Exception as error:
            if isinstance(error, Http404) or not is_to_blame(game_id, error):
                raise
        own = Seat.objects.filter(game=game_id, user=request.user.pk or 0, finished_at=None, bot="")
        context = {"game_id": game_id, "can_leave": own.exists()}
        return render(request, "play/damaged.html", context, status=409)

    return guarded
