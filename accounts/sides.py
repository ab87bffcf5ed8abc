"""A child's side of a shared device. The session stays its owner's, and names who is playing."""

from django.http import HttpRequest, HttpResponse

from sleepingqueens.runtime.web.middleware import Handler

from . import languages
from .models import User
from .sessions import SIDE_KEY, active_user


def take_side(get_response: Handler) -> Handler:
    """From here on the request is that player's. If they have left the device meanwhile, it stays
    the owner's, but `is_on_a_side` still keeps the owner's pages shut."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if is_on_a_side(request):
            player = active_user(request.session[SIDE_KEY])
            if player and player.device_of_id == request.user.pk:
                request.user = player
                if player.language:
                    languages.speak(request, player.language)
        return get_response(request)

    return middleware


def is_on_a_side(request: HttpRequest) -> bool:
    return request.user.is_authenticated and SIDE_KEY in request.session


def owner_of(user: User) -> User:
    return user.device_of or user


def enter(request: HttpRequest, player: User) -> None:
    request.session[SIDE_KEY] = player.pk


def leave(request: HttpRequest) -> None:
    request.session.pop(SIDE_KEY, None)
