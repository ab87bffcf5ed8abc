"""A player's data, streamed."""

from collections.abc import Iterator
from itertools import islice
from threading import BoundedSemaphore

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import User
from games.play.views.readers import SignedIn
from games.stats.selectors import exports
from sleepingqueens.runtime.web.errors import error_page

_EXPORTS = {
    "games.jsonl": (exports.records, "application/x-ndjson"),
    "results.csv": (exports.results, "text/csv"),
    "account.json": (exports.account, "application/json"),
}
_lanes = BoundedSemaphore(2)  # a download holds a thread, and moves need the others


class _Download:
    """Sends the pieces in bunches, and frees its lane when Django closes the response."""

    def __init__(self, pieces: Iterator[str]) -> None:
        self._pieces, self._open = pieces, True

    def __iter__(self) -> Iterator[str]:
        while bunch := "".join(islice(self._pieces, 50)):
            yield bunch

    def close(self) -> None:
        if self._open:
            self._open = False
            _lanes.release()


@require_safe
@login_required
def export(request: SignedIn, what: str, ending: str) -> HttpResponseBase:
    name = f"{what}.{ending}"
    if name not in _EXPORTS:
        raise Http404
    if _comes_from_signing_in(request):  # a file alone would leave the sign-in form on the screen
        return render(request, "stats/downloading.html")
    return download(request, request.user, name)


def download(request: HttpRequest, player: User, name: str) -> HttpResponseBase:
    if not _lanes.acquire(blocking=False):
        return error_page(request, 429, _("Other downloads are running. Try again in a minute."))
    stream, content_type = _EXPORTS[name]
    return StreamingHttpResponse(
        _Download(stream(player)),
        content_type=f"{content_type}; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="sleeping-queens-{name}"'},
    )


def _comes_from_signing_in(request: SignedIn) -> bool:
    before = request.headers.get("Referer", "")
    doors = (reverse("account_login"), reverse("account_signup"))
    return "text/html" in request.headers.get("Accept", "") and any(d in before for d in doors)
