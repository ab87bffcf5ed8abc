"""Blocking a player, and ending that."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import User
from games.moderation.services import blocks
from games.play.refusals import Refused
from games.play.selectors import access
from games.play.services import invitations
from games.play.views.readers import SignedIn
from games.play.views.shared import in_place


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
    other = User.objects.named(name).filter(is_deleted=False).first()
    if other is None or not access.may_see(request.user, other):
        raise Http404
    blocks.unblock(user=request.user, other=other)
    return redirect("/settings/#blocked")
