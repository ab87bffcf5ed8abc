"""A keeper's pages about the children in their care."""

from functools import partial

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.names import key_of
from games.circles import selectors
from games.circles.forms import ChildForm
from games.circles.models import Member
from games.circles.services import children
from games.play.selectors.players import seats_played_by
from games.play.services import devices
from games.play.views.readers import Request
from games.play.views.shared import once
from games.stats.presenters import progress
from games.stats.selectors.players import latest_months
from games.stats.views import download

from .shared import done, for_keepers, live_page, number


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
    circle, user = own.circle, own.user
    if request.method == "POST":
        if "unlock" in request.POST:
            children.unlock(circle_id=circle.id, user=user, member_id=number(request, "unlock"))
        else:
            switch = partial(children.set_sign_in, circle_id=circle.id, user=user)
            once(request, partial(switch, is_open="close" not in request.POST))
        return redirect("open_sign_in", circle.id)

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
    form = ChildForm(posted, instance=User.objects.get(pk=member.user_id))
    if form.is_valid():
        devices.save_looks(form.instance)
        names = [key_of(other.user.name) for other in selectors.members(own.circle)]
        if names.count(key_of(form.instance.name)) > 1:
            said = _(
                "Two in this circle are now called “%(name)s”. An initial would tell them apart."
            )
            messages.warning(request, said % {"name": form.instance.name})
        return done(request, _("Your settings are saved."), "keep_circle", circle_id)
    context: dict[str, object] = {"circle": own.circle, "child": member, "form": form}
    context["months"] = progress.by_month(latest_months(member.user))
    if action == "hand_over":
        then = reverse("account_signup")
        key = children.hand_over(circle_id=circle_id, user=own.user, member_id=member_id, then=then)
        context["is_playing"] = seats_played_by(member.user).exists()
        context["link"] = settings.BASE_URL + reverse("device_link", args=[key])
    return render(request, "circles/child.html", context, status=422 if form.errors else 200)


@require_safe
@for_keepers
def export(request: Request, own: Member, member_id: int) -> HttpResponseBase:
    return download(request, children.in_care(own.circle, member_id).user, "account.json")
