"""Profiles, histories, leaderboards and the site's statistics."""

import re

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.doors import closed_to_strangers
from accounts.models import User
from games.forms import HistoryForm
from games.models import Report, SiteStats
from games.presenters import podium, stats
from games.rule_choice import PRESETS
from games.selectors import access, boards, lists, players, policy
from games.selectors.acquaintance import names_for
from games.services import invitations
from games.services.refusals import Refused

from .readers import Request, SignedIn, reader
from .shared import in_place


@require_safe
@closed_to_strangers
def profile(request: Request, name: str) -> HttpResponse:
    player, user = _visible_player(request, name), reader(request)
    is_own = user is not None and access.looks_after(user, player)
    viewer = player if is_own else user
    rivalries = players.head_to_head(player, viewer)
    names = names_for(user, [player, *(row.opponent for row in rivalries)])
    standing, kind = players.standing_of(player), _kind(request)
    context = stats.profile(standing, players.latest_ratings(player), kind) | {
        "kinds": stats.kinds_played(standing),
        "kind": kind,
        "player": player,
        "rivalries": [(names[row.opponent_id], row) for row in rivalries if not kind],
        "name": names[player.pk],
        "is_own": is_own,
        "recent": lists.history(player, viewer, lists.Filters(rules=kind), size=5)[0],
        "is_blocked": user and user != player and user.blocks.filter(blocked=player).exists(),
        "can_invite": user
        and not (is_own or player.is_simulated)
        and access.may_meet(user, player)
        and policy.may_ask(user, player),
        "reasons": Report.Reason.choices,
    }
    return render(
        request, "players/profile.html", context | stats.shelves(context, is_filtered=bool(kind))
    )


@require_safe
@closed_to_strangers
def history(request: Request, name: str) -> HttpResponse:
    player, form = _visible_player(request, name), HistoryForm(request.GET)
    user = reader(request)
    context = {"player": player, "form": form, "name": names_for(user, [player])[player.pk]}
    if not form.is_valid():
        return render(request, "players/history.html", context, status=422)
    viewer = player if user and access.looks_after(user, player) else user
    games, older = lists.history(player, viewer, lists.Filters(**form.cleaned_data))
    page = {"games": games, "older": older and older.isoformat()}
    return render(request, "players/history.html", context | page)


@require_safe
@closed_to_strangers
def leaderboard(request: Request) -> HttpResponse:
    user = reader(request)
    board = request.GET.get("board", "wins" if user else "all")
    board = re.sub(r"[^a-z].*", "", board)  # a link may end in a stray `)`
    if board not in boards.BOARDS:
        raise Http404
    rows = [row for row in boards.BOARDS[board](user) if row.games]
    steps = podium.of_a_board(board, rows)
    context = {"board": board, "rows": rows, "steps": steps, "others": rows[len(steps) :]}
    return render(request, "players/leaderboard.html", context)


@require_safe
@closed_to_strangers
def site_stats(request: Request) -> HttpResponse:
    totals, kind = SiteStats.objects.first() or SiteStats(), _kind(request)
    filters = {"kinds": stats.kinds_played(totals), "kind": kind}
    return render(request, "players/site.html", stats.site(stats.tally_of(totals, kind)) | filters)


@require_POST
@login_required
def block(request: SignedIn, name: str = "") -> HttpResponse:
    try:
        other = invitations.find_player(name or request.POST.get("name", ""), request.user)
        invitations.block(user=request.user, other=other)
    except Refused as refusal:
        return in_place(request, reverse("settings"), refusal)
    messages.info(
        request, _("Blocked. If you both sat at a waiting table, one seat is free again.")
    )
    return redirect("/settings/#blocked")


@require_POST
@login_required
def unblock(request: SignedIn, name: str) -> HttpResponse:
    other = _player(name)
    if not access.may_see(request.user, other):
        raise Http404
    invitations.unblock(user=request.user, other=other)
    return redirect("/settings/#blocked")


def _kind(request: Request) -> str:
    return next((kind for kind in PRESETS if kind == request.GET.get("rules")), "")


def _player(name: str) -> User:
    player = User.objects.named(name).filter(is_deleted=False).first()
    if player is None:
        raise Http404
    return player


def _visible_player(request: Request, name: str) -> User:
    player = _player(name)
    if not access.may_see_profile(reader(request), player):
        raise Http404
    return player
