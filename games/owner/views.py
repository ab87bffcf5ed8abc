"""The owner's page, and the link that makes an owner."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import OperationalError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import repeats, tickets
from accounts.views import SignupView
from games.play.views.readers import Request, SignedIn, reader
from sleepingqueens.runtime import mail_folder, settings_file

from . import checks, selectors
from .checks.verdicts import State
from .forms import TestMailForm
from .services import owning, upkeep

GUESTS_SHOWN = 30


def for_owners(view: Callable[[SignedIn], HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: SignedIn) -> HttpResponse:
        if not request.user.is_superuser:
            raise PermissionDenied
        return view(request)

    return login_required(guarded)


@require_safe
@for_owners
def page(request: SignedIn) -> HttpResponse:
    return _page(request, TestMailForm(initial={"address": request.user.email}))


def _page(request: SignedIn, form: TestMailForm) -> HttpResponse:
    verdicts = dict(checks.make_all())
    with suppress(OperationalError):  # a full disk is just what this page must be able to say
        upkeep.remember(verdicts)
    rows = [(name, checks.CHECKS[name].title, verdict) for name, verdict in verdicts.items()]
    context = {
        "checks": sorted(rows, key=lambda row: row[2].state != State.FAILS),
        "is_well": all(verdict.state != State.FAILS for verdict in verdicts.values()),
        "form": form,
        "settings_file": settings_file.path(),
        "is_installed": settings.IS_INSTALLED,
        "is_closed": settings.SIGNUP != "open",
        "has_guests": selectors.guests().exists(),
    }
    return render(request, "owner/page.html", context, status=422 if form.errors else 200)


@require_POST
@for_owners
def test_mail(request: SignedIn) -> HttpResponse:
    form, tap = TestMailForm(request.POST), repeats.key_of(request)
    if not form.is_valid():
        return _page(request, form)
    if not (mail_folder.is_in_use() or repeats.result_of(tap)):
        repeats.remember(tap)
        names = {"address": form.cleaned_data["address"]}
        if refusal := owning.send_test(names["address"]):
            said = _("The test did not leave: %(answer)s")
            messages.error(request, said % {"answer": refusal})
        else:
            said = _("A test is on its way to %(address)s. Look in the spam folder too.")
            messages.success(request, said % names)
    return redirect("owner")


@require_safe
@for_owners
def invitation(request: SignedIn) -> HttpResponse:
    context = {"link": owning.invitation(), "is_closed": settings.SIGNUP != "open"}
    return render(request, "owner/invitation.html", context)


@for_owners
def guests(request: SignedIn) -> HttpResponse:
    """A browser remembers a guest only at one address, so after a move each needs a link."""
    if request.method == "POST":
        guest = get_object_or_404(selectors.guests(), username=request.POST.get("guest", ""))
        context = {"guest": guest, "link": owning.link_for(guest)}
        return render(request, "owner/guest_link.html", context)
    name = request.GET.get("name", "").strip()
    found = list(selectors.guests(name)[: GUESTS_SHOWN + 1])
    listed = {"found": found[:GUESTS_SHOWN], "are_more": len(found) > GUESTS_SHOWN, "name": name}
    return render(request, "owner/guests.html", listed)


def become_owner(request: Request, key: str) -> HttpResponse:
    """Only a POST spends the link, so no scanner or preview does."""
    user = reader(request)
    if user and user.is_superuser:  # as after a second tap
        return redirect("owner")
    is_second_tap = repeats.result_of(repeats.key_of(request, "username"))
    if not (tickets.is_owners_link(key) or (is_second_tap and not user)):
        command = "manage.py" if settings_file.CLONE else "sleepingqueens"
        return render(request, "owner/used_link.html", {"command": command}, status=404)
    if not (user and user.is_member):
        response: HttpResponse = _SignUpAsOwner.as_view()(request, key=key)
        return response
    if request.method == "POST":
        return redirect("owner" if owning.become_owner(user, key) else request.path)
    return render(request, "owner/become_owner.html")


class _SignUpAsOwner(SignupView):
    template_name = "owner/become_owner.html"

    def is_open(self) -> bool:
        return True

    def form_valid(self, form: Any) -> Any:
        response = super().form_valid(form)
        if user := reader(self.request):
            owning.become_owner(user, self.kwargs["key"])
        return response

    def get_success_url(self) -> str:
        return reverse("owner")


@require_safe
def site_id(request: Request) -> HttpResponse:
    """Lets the check of the address tell this site from another that answers there."""
    return HttpResponse(selectors.site_id(), content_type="text/plain")
