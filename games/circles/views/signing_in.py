"""How a child gets in: by the card's QR code, or by a face and three pictures."""

from datetime import timedelta

from django.contrib import auth, messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import guests
from accounts.avatars import AVATARS
from accounts.models import PlayerKind
from games.circles import limits, scores, selectors
from games.circles.models import Circle, Member
from games.circles.services import children
from games.play import codes
from games.play.views.joining import count_a_guess, too_many_guesses
from games.play.views.readers import Request, reader
from games.play.views.shared import showing_refusals
from sleepingqueens.runtime.web.errors import error_page


def card(request: Request, key: str) -> HttpResponse:
    """Only a POST signs in, so a camera's preview does not."""
    cards = Member.objects.filter(card=key, user__kind=PlayerKind.CHILD, user__is_active=True)
    child = cards.select_related("user").first()
    if child is None:
        return error_page(request, 404, _("This card no longer works. Ask for a new one."))
    if request.method == "POST" or request.user == child.user:
        return _let_in(request, child, guests.LIFE)
    return render(request, "account/device_link.html", {"player": child.user})


@require_safe
def faces(request: Request, code: str) -> HttpResponse:
    circle = _circle(request, code)
    if not isinstance(circle, Circle):
        return circle
    context = {"circle": circle, "children": selectors.children(circle)}
    return render(request, "circles/faces.html", context)


@showing_refusals
def pictures(request: Request, code: str, member_id: int) -> HttpResponse:
    """Each tap posts the pictures so far, and only the third is a try."""
    circle = _circle(request, code)
    if not isinstance(circle, Circle):
        return circle
    child = next((one for one in selectors.children(circle) if one.pk == member_id), None)
    if child is None:
        return redirect("child_faces", circle.sign_in_code)
    sent = request.POST.getlist("picture")
    picked = list(dict.fromkeys(name for name in sent if name in children.PICTURES))
    outcome = children.Try.LOCKED if child.is_locked_out else None
    if len(picked) >= children.PICKS:
        outcome, picked = children.try_pictures(child, picked), []
    if outcome is children.Try.RIGHT:
        return _let_in(request, child, limits.SHARED_TABLET_SESSION)
    context = {
        "circle": circle,
        "child": child,
        "picked": picked,
        "to_come": range(children.PICKS - len(picked)),
        "pictures": [(name, AVATARS[name]) for name in children.PICTURES],
        "is_wrong": outcome is children.Try.WRONG,
        "is_locked": outcome is children.Try.LOCKED,
    }
    status = {children.Try.WRONG: 422, children.Try.LOCKED: 429, None: 200}[outcome]
    return render(request, "circles/pictures.html", context, status=status)


@require_POST
def next_child(request: Request) -> HttpResponse:
    """Signs a child out of a shared tablet, and leads to the faces if sign-in is open."""
    own = Member.objects.filter(user=request.user.pk or 0).select_related("circle", "user").first()
    if own is None or not own.is_in_care:
        return redirect("enter_code")
    auth.logout(request)
    if own.circle.is_signing_in:
        return redirect("child_faces", own.circle.sign_in_code)
    messages.info(request, _("Scan your card, or enter the code on the board."))
    return redirect("enter_code")


@require_safe
def seat(request: Request) -> HttpResponse:
    """Where a room full of people waits for the reader, for a page that slept through the call."""
    user = reader(request)
    game_id = user and scores.awaited_at(user)
    return HttpResponse(
        reverse("game", args=[game_id]) if game_id else "", content_type="text/plain"
    )


def _circle(request: Request, code: str) -> Circle | HttpResponse:
    if refusal := too_many_guesses(request):
        return refusal
    if circle := selectors.circle_signing_in(codes.read_code(code)):
        return circle
    count_a_guess(request)
    return error_page(request, 404, _("This code has run out. Ask for a new one."))


def _let_in(request: Request, child: Member, life: timedelta) -> HttpResponse:
    """Signs the child in, without shortening how long the tablet remembers them."""
    seconds = int(life.total_seconds())
    if request.user == child.user:
        seconds = max(seconds, request.session.get_expiry_age())
    else:
        guests.let_in(request, child.user)
    request.session.set_expiry(seconds)
    children.note_arrival(child)
    seat_at = scores.awaited_at(child.user)
    return redirect("game", seat_at) if seat_at else redirect("circle", child.circle_id)
