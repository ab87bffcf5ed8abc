"""Ties a socket's pass to the session that was given it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.db import DatabaseError, close_old_connections
from django.http import HttpRequest, HttpResponse
from django.utils.module_loading import import_string

from sleepingqueens.middleware import Handler

from .topics import TAG_LENGTH, Pass, make_pass

HEADER = "X-Pass"

# One thread, so that browsers coming back all at once take one database connection.
_checker = ThreadPoolExecutor(1, "passes")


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
    return await asyncio.get_running_loop().run_in_executor(_checker, _check, held)


def _check(held: Pass) -> bool:
    try:
        return bool(import_string(settings.ON_PASS)(held.user, held.session))
    except DatabaseError:
        return False  # the page asks for a new pass, and tries again
    finally:
        close_old_connections()
