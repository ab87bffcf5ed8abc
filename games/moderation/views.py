"""Blocking a player, and reporting one from a table or from their profile."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import User
from games.moderation.services import blocks, reports
from games.play.models import Game
from games.play.presenters.people import cast
from games.play.refusals import Refused
from games.play.selectors import access
from games.play.selectors.acquaintance import is_unmet
from games.play.selectors.tables import occupants_of
from games.play.services import invitations
from games.play.views.readers import SignedIn
from games.play.views.shared import game_for, in_place, showing_refusals, whole_number
from sleepingqueens.runtime.web.errors import error_page


@require_POST
@login_required
def block(request: SignedIn, name: str = "") -> HttpResponse:
    try:
        other = invitations.find_player(name or request.POST.get("name", ""), request.user)
        blocks.block(user=request.user, other=other)
    except Refused as refusal:
        return in_place(request, reverse("settings"), refusal)
    messages.info(
        request, _("Blocked. If you both sat at a waiting table, one seat is free again.")
    )
    return redirect("/settings/#blocked")


@require_POST
@login_required
def unblock(request: SignedIn, name: str) -> HttpResponse:
    blocks.unblock(user=request.user, other=_visible_player(request, name))
    return redirect("/settings/#blocked")


@login_required
@showing_refusals
def at_a_table(request: SignedIn, game_id: str) -> HttpResponse:
    game = game_for(request, game_id)
    if request.method != "POST":
        players = cast(occupants_of(game, request.user.pk, unmet=is_unmet(game, request.user)))
        names = {s.user_id: player.name for s, player in zip(game.seated, players, strict=True)}
        made = request.user.reports_made.filter(game=game, is_open=True).order_by("-pk")
        context = {
            "game_id": game_id,
            "players": [player for player in players if player.can_be_reported],
            "reports": [(report, names.get(report.player_id, "")) for report in made],
        }
        return render(request, "moderation/report.html", context)
    if "take_back" in request.POST:
        report_id = whole_number(request.POST["take_back"], default=0, most=2**31 - 1)
        reports.take_back(user=request.user, game=game, report_id=report_id)
        messages.success(request, _("That report is taken back."))
        return redirect("game", game_id)
    seat = next((s for s in game.seated if str(s.number) == request.POST.get("seat")), None)
    if not (seat and seat.user and not seat.user.is_deleted):
        return error_page(request, 422, _("That player is no longer at the table."))
    _report(request, seat.user, game)
    return redirect("report", game_id)


@require_POST
@login_required
@showing_refusals
def on_a_profile(request: SignedIn, name: str) -> HttpResponse:
    _report(request, _visible_player(request, name), None)
    return redirect("home")


def _report(request: SignedIn, player: User, game: Game | None) -> None:
    reason = request.POST.get("reason", "")
    reports.report(user=request.user, player=player, reason=reason, game=game)
    messages.success(request, _("Thank you. The people who run this site will look at it."))


def _visible_player(request: SignedIn, name: str) -> User:
    player = User.objects.named(name).filter(is_deleted=False).first()
    if player is None or not access.may_see(request.user, player):
        raise Http404
    return player
