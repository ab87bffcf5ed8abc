"""Who is calling, and whether they call too often."""

import time

from django.http import HttpRequest
from ninja.security import HttpBearer

from games.api import limits
from games.api.models import Token
from games.api.selectors import token_for
from games.play.refusals import OverLimit

_paid_until: dict[int, float] = {}  # by user: when their requests so far will have been earned


class Caller(HttpRequest):
    auth: Token


class BearerToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        if found := token_for(token.strip()):
            _take_a_request(found.pk)
        return found


def _take_a_request(user_id: int) -> None:
    """Counted in this process, since a shared count would cost more than most requests do."""
    now = time.monotonic()
    until = max(now, _paid_until.get(user_id, 0)) + 1 / limits.REQUESTS_A_SECOND
    if until - now > limits.BURST / limits.REQUESTS_A_SECOND:
        said = f"A token has {limits.REQUESTS_A_SECOND} requests a second. Wait for one."
        raise OverLimit("too_many_requests", said)
    _paid_until[user_id] = until
