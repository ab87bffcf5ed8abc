"""A keeper's pages about the children in their care."""

from functools import partial
from hashlib import sha256

from django.conf import settings
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.forms import LooksForm
from accounts.models import User
from games.circles import limits, pasting, selectors
from games.circles.models import Member
from games.circles.services import children, joining
from games.services import devices
from games.services.refusals import Invalid, Refused
from games.views.downloads import download
from games.views.readers import Request
from games.views.shared import once

from .shared import done, for_keepers, live_page, number


@for_keepers
def add(request: Request, own: Member) -> HttpResponse:
    """The preview sends the paste back. If it was changed meanwhile, it is previewed again."""
    pasted, status = request.POST.get("names", ""), 200
    context: dict[str, object] = {"circle": own.circle, "pasted": pasted, "digest": _digest(pasted)}
    try:
        if "add" in request.POST and request.POST["add"] == _digest(pasted):
            children.add(circle_id=own.circle_id, user=own.user, names=_preview(own, pasted).new)
            return redirect("cards", own.circle_id)
        if request.method == "POST":
            context["found"] = _preview(own, pasted)
    except Refused as refusal:
        context["refusal"], status = str(refusal), refusal.status
    return render(request, "circles/add_children.html", context, status=status)


def _digest(pasted: str) -> str:
    return sha256(ascii(pasted.strip().splitlines()).encode()).hexdigest()


def _preview(own: Member, pasted: str) -> children.Sorted:
    children.require_account(own.user)
    if len(pasted) > limits.PASTED_LENGTH:
        raise Invalid(_("That is over 20,000 characters. Paste only the names."))
    names = pasting.read_names(pasted)
    if not names:
        raise Invalid(_("There is no name in that. Put one on each line."))
    joining.require_room(own.circle, len(set(names)) - len(selectors.children(own.circle)))
    found = children.sort_out(own.circle, names)
    joining.require_room(own.circle, len(found.new))
    return found


@require_safe
@for_keepers
def cards(request: Request, own: Member) -> HttpResponse:
    only = request.GET.get("only")
    shown = [child for child in selectors.children(own.circle) if only in (None, str(child.pk))]
    context = {
        "circle": own.circle,
        "site": settings.BASE_URL + reverse("enter_code"),
        "cards": [
            (child, settings.BASE_URL + reverse("card", args=[child.card]), child.pictures.split())
            for child in shown
        ],
    }
    return render(request, "circles/cards.html", context)


@for_keepers
def sign_in(request: Request, own: Member) -> HttpResponse:
    if request.method == "POST":
        if "unlock" in request.POST:
            children.unlock(
                circle_id=own.circle_id, user=own.user, member_id=number(request, "unlock")
            )
        else:
            once(
                request,
                partial(
                    children.set_sign_in,
                    circle_id=own.circle_id,
                    user=own.user,
                    is_open="close" not in request.POST,
                ),
            )
        return redirect("open_sign_in", own.circle_id)
    circle = own.circle
    context = {
        "title": _("Children’s sign-in"),
        "every": 15,
        "children": selectors.children(circle),
        "site": settings.BASE_URL + reverse("enter_code"),
        "link": circle.is_signing_in
        and settings.BASE_URL + reverse("join_by_code", args=[circle.sign_in_code]),
    }
    return live_page(request, own, "sign_in.html", context)


@for_keepers
def child(request: Request, own: Member, member_id: int) -> HttpResponse:
    circle_id, action = own.circle_id, request.POST.get("do")
    if action == "erase":
        children.erase(circle_id=circle_id, user=own.user, member_id=member_id)
        return done(request, _("The child’s account is erased."), "keep_circle", circle_id)
    member = children.in_care(own.circle, member_id)
    if action == "reprint":
        once(
            request,
            partial(children.reprint, circle_id=circle_id, user=own.user, member_id=member_id),
        )
        return redirect(f"{reverse('cards', args=[circle_id])}?only={member_id}")
    posted = request.POST if request.method == "POST" and action != "hand_over" else None
    form = LooksForm(posted, instance=User.objects.get(pk=member.user_id))
    form.fields["nickname"].required = True
    if form.is_valid():
        devices.save_looks(form.instance)
        return done(request, _("Your settings are saved."), "keep_circle", circle_id)
    context: dict[str, object] = {"circle": own.circle, "child": member, "form": form}
    if action == "hand_over":
        then = reverse("account_signup")
        key = children.hand_over(circle_id=circle_id, user=own.user, member_id=member_id, then=then)
        context["link"] = settings.BASE_URL + reverse("device_link", args=[key])
    return render(request, "circles/child.html", context, status=422 if form.errors else 200)


@require_safe
@for_keepers
def export(request: Request, own: Member, member_id: int) -> HttpResponseBase:
    return download(request, children.in_care(own.circle, member_id).user, "account.json")
