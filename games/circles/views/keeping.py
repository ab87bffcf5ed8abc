"""A keeper's page: the circle's settings, its door and its members."""

from collections.abc import Callable
from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.circles import selectors
from games.circles.forms import SettingsForm
from games.circles.models import Member
from games.circles.services import ending, keeping
from games.play.refusals import Invalid
from games.play.views.readers import Request
from games.play.views.shared import once

from .shared import done, for_keepers, number

_ABOUT_A_MEMBER: dict[str, Callable[..., None]] = {
    "approve": keeping.approve,
    "decline": keeping.remove,
    "remove": keeping.remove,
    "hand_over": keeping.hand_over,
    "make_keeper": partial(keeping.set_keeper, is_keeper=True),
    "unmake_keeper": partial(keeping.set_keeper, is_keeper=False),
}
_ABOUT_THE_DOOR: dict[str, Callable[..., None]] = {
    "open": partial(keeping.set_door, is_open=True),
    "close": partial(keeping.set_door, is_open=False),
    "new_code": keeping.change_code,
}


@for_keepers
def page(request: Request, own: Member) -> HttpResponse:
    circle = own.circle
    initial = {"name": circle.name, "time_zone": circle.time_zone} | circle.choice.as_form()
    posted = request.POST if request.method == "POST" else None
    form = SettingsForm(posted, initial=initial | {"avatar": circle.picture})
    if form.is_valid():
        keeping.change(circle_id=circle.id, user=own.user, **form.changes())
        return done(request, _("Your settings are saved."), "keep_circle", circle.id)
    members = selectors.members(circle)
    context = {
        "circle": circle,
        "own": own,
        "form": form,
        "members": [member for member in members if not member.is_in_care],
        "children": [member for member in members if member.is_in_care],
    }
    return render(request, "circles/keep.html", context, status=422 if form.errors else 200)


@require_POST
@for_keepers
def door(request: Request, own: Member) -> HttpResponse:
    once(
        request, partial(_chosen(request, _ABOUT_THE_DOOR), circle_id=own.circle_id, user=own.user)
    )
    return redirect("keep_circle", own.circle_id)


@require_POST
@for_keepers
def member(request: Request, own: Member) -> HttpResponse:
    act = partial(_chosen(request, _ABOUT_A_MEMBER), circle_id=own.circle_id, user=own.user)
    once(request, partial(act, member_id=number(request, "member")))
    now = selectors.member_of(own.circle_id, own.user)
    if now is None:
        return redirect("home")
    is_at_the_door = request.POST["do"] in ("approve", "decline")
    return redirect(
        "keep_circle" if now.is_keeper and not is_at_the_door else "circle", own.circle_id
    )


@require_POST
@for_keepers
def end(request: Request, own: Member) -> HttpResponse:
    ending.end(
        circle_id=own.circle_id, user=own.user, with_children="with_children" in request.POST
    )
    return done(request, _("The circle has ended. Its games stay in everyone’s history."), "home")


def _chosen(request: Request, actions: dict[str, Callable[..., None]]) -> Callable[..., None]:
    if request.POST.get("do") not in actions:
        raise Invalid("bad_choice", _("That is not one of the choices."))
    return actions[request.POST["do"]]
