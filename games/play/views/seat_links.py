"""The link to a guest's seat: its page for the table's people, and for whoever opens it."""

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.play.models import Game, SeatLink
from games.play.refusals import Refused
from games.play.selectors.seat_links import (
    guests_waiting,
    lost_seat,
    may_agree,
    may_issue,
    open_link,
    works_from,
)
from games.play.services import seat_links
from sleepingqueens.runtime.web.errors import error_page

from .game_page import game_page
from .joining import as_a_player
from .readers import Request, SignedIn
from .shared import game_for, showing_refusals

_ACTIONS = {"issue": seat_links.issue, "agree": seat_links.agree, "void": seat_links.void}


@login_required
@showing_refusals
def manage(request: SignedIn, game_id: str) -> HttpResponse:
    game, user_id = game_for(request, game_id), request.user.pk
    if not game.seat_of(user_id):
        return error_page(request, 403, _("You are not playing in this game."))
    if request.method == "POST" and (act := _ACTIONS.get(request.POST.get("do", ""))):
        act(game_id=game_id, user_id=user_id)
        return redirect("seat_link" if act is seat_links.issue else "game", game_id)
    link, seat = open_link(game), lost_seat(game)
    if not (seat and (link or may_issue(game, user_id))):
        return redirect("game", game_id)
    context: dict[str, object] = {
        "game_id": game_id,
        "player": seat.user,
        "is_issuer": link and link.issuer == game.seat_of(user_id),
    }
    if link:
        context |= _state_of(link) | {"may_agree": may_agree(game, link, user_id)}
    if link and context["is_issuer"]:
        context["link"] = settings.BASE_URL + reverse("take_seat", args=[link.key])
    return render(request, "play/seat_link.html", context)


@showing_refusals
def take(request: Request, key: str) -> HttpResponse:
    """Only a POST spends it. It signs nobody in as the seat's player."""
    link = SeatLink.objects.filter(key=key).select_related("seat__user").first()
    if link is None:
        raise Http404
    game = Game.with_id(link.game_id)
    if link.seat.user_id == request.user.pk:
        return redirect("game", game.id)
    if request.method == "POST":
        as_a_player(
            request,
            lambda user: seat_links.take(game_id=game.id, key=key, user=user),
            is_invited=True,
            like=link.seat.user,
        )
        return redirect("game", game.id)
    if open_link(game) != link:
        return error_page(request, 404, _("This link no longer works."))
    context = {"player": link.seat.user, "is_seated": game.seat_of(request.user.pk)}
    return render(request, "play/take_seat.html", context | _state_of(link))


@require_POST
def reclaim(request: Request, game_id: str) -> HttpResponse:
    """The answer to a room's “Is that you?”."""
    game, number = game_for(request, game_id), request.POST.get("seat", "")
    like = next((seat.user for seat in guests_waiting(game) if str(seat.number) == number), None)
    try:
        as_a_player(
            request,
            lambda user: seat_links.reclaim(game_id=game_id, seat_number=number, user=user),
            is_invited=like is not None,
            like=like,
        )
    except Refused as refusal:
        return game_page(request, game_for(request, game_id), refusal)
    return redirect("game", game_id)


def _state_of(link: SeatLink) -> dict[str, object]:
    moment = works_from(link)
    return {"is_issued": True, "works_from": moment if moment > timezone.now() else None}
