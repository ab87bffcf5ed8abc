"""Ties a socket's pass to the session that was given it."""

from django.http import HttpRequest, HttpResponse

from sleepingqueens.runtime import hooks
from sleepingqueens.runtime.web.middleware import Handler

from .questions import Questions
from .topics import TAG_LENGTH, Pass, make_pass

HEADER = "X-Pass"
_sessions = Questions(hooks.are_signed_in)


def pass_for(request: HttpRequest) -> str:
    tag = (request.session.session_key or "")[:TAG_LENGTH]
    return make_pass(request.user.pk, tag) if request.user.pk else ""


def renew_passes(get_response: Handler) -> Handler:
    """A page whose pass has run out asks for a new one with its next update."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if HEADER in request.headers:
            response[HEADER] = pass_for(request)
        return response

    return middleware


async def is_signed_in(held: Pass) -> bool:
    return bool(await _sessions.ask((held.user, held.session)))
