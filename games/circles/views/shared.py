"""What the views of a circle share. To anyone outside it, each of them is a 404."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from games.circles import scores
from games.circles.models import Member
from games.circles.selectors import member_of, topic_of
from games.play.refusals import Refused
from games.play.views.readers import Request, reader
from games.play.views.shared import in_place, whole_number
from sleepingqueens.runtime.live.passes import pass_for
from sleepingqueens.runtime.web.errors import error_page

View = Callable[..., HttpResponseBase]


def for_members(view: View) -> View:
    """Hands the view the reader's own membership. A refusal is shown above its form."""

    @wraps(view)
    def guarded(request: Request, circle_id: str, **rest: Any) -> HttpResponseBase:
        own = member_of(circle_id, reader(request))
        if own is None:
            return outside(request)
        try:
            return view(request, own, **rest)
        except Refused as refusal:
            return in_place(request, _page_of_the_form(request, circle_id, rest), refusal)

    return guarded


def _page_of_the_form(request: Request, circle_id: str, place: dict[str, Any]) -> str:
    own = member_of(circle_id, reader(request))
    if own is None:
        return reverse("home")
    if "day_id" in place:
        return reverse("game_day", args=[circle_id, place["day_id"]])
    is_at_the_door = request.POST.get("do") in ("approve", "decline")
    if own.is_keeper and "/sign-in/" in request.path:
        return reverse("open_sign_in", args=[circle_id])
    if own.is_keeper and ("member_id" in place or "/keep/" in request.path) and not is_at_the_door:
        return reverse("keep_circle", args=[circle_id])
    return reverse("circle", args=[circle_id])


def for_keepers(view: View) -> View:
    @for_members
    @wraps(view)
    def guarded(request: Request, own: Member, **rest: Any) -> HttpResponseBase:
        if not own.is_keeper:
            return error_page(request, 403, _("Only a keeper can do that."))
        return view(request, own, **rest)

    return guarded


def outside(request: Request) -> HttpResponse:
    if request.htmx:  # the page was open when its reader left, or the circle ended
        messages.info(request, _("You are no longer in that circle."))
        return HttpResponseClientRedirect(reverse("home"))
    raise Http404


def live_page(
    request: Request, own: Member, template: str, context: dict[str, Any], *, calls: bool = True
) -> HttpResponse:
    """A page that keeps itself up to date. With `calls`, it leads to the reader's seat."""
    context |= {"circle": own.circle, "own": own, "part": f"circles/{template}"}
    if request.htmx:
        context["seat_at"] = scores.awaited_at(own.user) if calls else None
        return render(request, "circles/live.html", context)
    socket = {
        "topic": topic_of(own.circle_id, for_keepers=own.is_keeper),
        "pass": pass_for(request),
        "calls": calls,
    }
    return render(request, "circles/live_page.html", context | socket)


def spreadsheet(name: str, lines: Iterable[str]) -> HttpResponse:
    attached = {"Content-Disposition": f'attachment; filename="sleeping-queens-{name}.csv"'}
    return HttpResponse("".join(lines), content_type="text/csv; charset=utf-8", headers=attached)


def number(request: Request, name: str) -> int:
    return whole_number(request.POST.get(name), default=0, most=2**31 - 1)


def numbers(request: Request, name: str) -> set[int]:
    return {whole_number(sent, default=0, most=2**31 - 1) for sent in request.POST.getlist(name)}


def done(request: Request, said: str, page: str, *args: object) -> HttpResponse:
    messages.success(request, said)
    return redirect(page, *args)
