"""Profiles, histories, leaderboards, the site's statistics, and a player's data, streamed."""

from collections.abc import Iterator
from itertools import islice
from threading import BoundedSemaphore

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.doors import closed_to_strangers
from accounts.models import User
from games.play.rule_choice import PRESETS
from games.play.selectors import access, policy
from games.play.selectors.acquaintance import names_for
from games.play.views.readers import Request, SignedIn, reader
from games.stats.forms import HistoryForm
from games.stats.models import SiteStats
from games.stats.presenters import progress, totals
from games.stats.presenters.totals import of_a_board
from games.stats.selectors import boards, exports
from games.stats.selectors.history import Filters, page_of_games
from games.stats.selectors.players import head_to_head, latest_months, latest_ratings, standing_of
from sleepingqueens.runtime.web.errors import error_page

_EXPORTS = {
    "games.jsonl": (exports.records, "application/x-ndjson"),
    "results.csv": (exports.results, "text/csv"),
    "moves.csv": (exports.moves, "text/csv"),
    "progress.csv": (progress.as_csv, "text/csv"),
    "account.json": (exports.account, "application/json"),
}
_lanes = BoundedSemaphore(2)  # a download holds a thread, and moves need the others


@require_safe
@closed_to_strangers
def profile(request: Request, name: str) -> HttpResponse:
    player, user = _visible_player(request, name), reader(request)
    is_own = _is_theirs(user, player)
    viewer = player if is_own else user
    rivalries = head_to_head(player, viewer)
    names = names_for(user, [player, *(row.opponent for row in rivalries)])
    standing, kind = standing_of(player), _kind(request)
    context = totals.profile(standing, latest_ratings(player), kind) | {
        "kinds": totals.kinds_played(standing),
        "kind": kind,
        "player": player,
        "rivalries": [(names[row.opponent_id], row) for row in rivalries if not kind],
        "name": names[player.pk],
        "is_own": is_own,
        "months": progress.by_month(latest_months(player)) if is_own else [],
        "recent": page_of_games(player, viewer, Filters(rules=kind), size=5)[0],
        "is_blocked": user and user != player and user.blocks.filter(blocked=player).exists(),
        "can_invite": user
        and not (is_own or player.is_simulated)
        and access.may_meet(user, player)
        and policy.may_ask(user, player),
    }
    return render(request, "stats/profile.html", context)


@require_safe
@closed_to_strangers
def history(request: Request, name: str) -> HttpResponse:
    player, form = _visible_player(request, name), HistoryForm(request.GET)
    user = reader(request)
    context = {"player": player, "form": form, "name": names_for(user, [player])[player.pk]}
    if not form.is_valid():
        return render(request, "stats/history.html", context, status=422)
    viewer = player if _is_theirs(user, player) else user
    games, older = page_of_games(player, viewer, Filters(**form.cleaned_data))
    page = {"games": games, "older": older and older.isoformat()}
    return render(request, "stats/history.html", context | page)


@require_safe
@closed_to_strangers
def leaderboard(request: Request) -> HttpResponse:
    user = reader(request)
    offered = [board for board in (*boards.BOARDS, boards.BOTS) if boards.has_places(board, user)]
    # A link may end in a stray `)`, or name a board that is empty for this reader.
    who, period = (request.GET.get(name, "").strip(").,") for name in ("board", "period"))
    board = min(
        offered or boards.BOARDS,
        key=lambda one: (one.who != who, one == boards.BOTS, one.period != period),
    )
    context: dict[str, object] = {
        "board": board,
        "whos": {one.who for one in offered},
        "periods": {one.period for one in offered if one.who == board.who},
    }
    if board == boards.BOTS:
        context["bots"] = totals.of_the_bots(boards.ranked_bots()[: boards.TOP])
        return render(request, "stats/bots_board.html", context)
    rows = [row for row in boards.rows_of(board, user) if row.games]
    steps = of_a_board(board, rows)
    context |= {"rows": rows, "steps": steps, "others": rows[len(steps) :]}
    return render(request, "stats/leaderboard.html", context)


@require_safe
@closed_to_strangers
def site_stats(request: Request) -> HttpResponse:
    site, kind = SiteStats.objects.first() or SiteStats(), _kind(request)
    filters = {"kinds": totals.kinds_played(site), "kind": kind}
    return render(request, "stats/site.html", totals.site(totals.tally_of(site, kind)) | filters)


def _is_theirs(user: User | None, player: User) -> bool:
    return user is not None and (access.looks_after(user, player) or player.maker_id == user.pk)


def _kind(request: Request) -> str:
    return next((kind for kind in PRESETS if kind == request.GET.get("rules")), "")


def _visible_player(request: Request, name: str) -> User:
    player = User.objects.named(name).filter(is_deleted=False).first()
    if player is None or not access.may_see_profile(reader(request), player):
        raise Http404
    return player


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
