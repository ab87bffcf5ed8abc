"""A player's settings and data."""

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import rate_limits
from accounts.forms import PasswordCheckForm, PreferencesForm
from accounts.hooks import reach_changed
from accounts.models import User
from accounts.selectors import verified_address
from games.people.services import deletion
from games.play.refusals import Refused
from games.play.selectors import access
from games.play.selectors.access import Right
from games.play.selectors.players import vacation_left
from games.play.services import vacations
from games.play.views.readers import Request, SignedIn
from games.play.views.shared import in_place, whole_number


@login_required
def preferences(request: SignedIn) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    user = User.objects.get(pk=request.user.pk)
    may_manage = access.may(user, Right.MANAGE_ACCOUNT)
    form = PreferencesForm(posted, instance=user, may_manage=may_manage)
    if form.is_valid():
        form.save()
        reach_changed(form.instance)
        # The menu's language cookie would pass for the browser's own language.
        request.COOKIES.pop(settings.LANGUAGE_COOKIE_NAME, None)
        with translation.override(
            form.instance.language or translation.get_language_from_request(request)
        ):
            messages.success(request, _("Your settings are saved."))
        response = redirect("settings")
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
        return response
    blocked = [block.blocked for block in user.blocks.select_related("blocked")]
    context = {
        "form": form,
        "address": verified_address(request.user),
        "vacation_days": round(vacation_left(request.user).total_seconds() / 86400, 1),
        "blocked": [person for person in blocked if access.may_see(user, person)],
    }
    return render(request, "people/settings.html", context, status=422 if form.errors else 200)


@require_POST
@login_required
def vacation(request: SignedIn) -> HttpResponse:
    try:
        if "end" in request.POST:
            vacations.end(request.user.pk)
        else:
            vacations.start(request.user)
    except Refused as refusal:
        return in_place(request, reverse("settings"), refusal)
    return redirect("home")


def delete(request: SignedIn) -> HttpResponse:
    if not request.user.is_authenticated:
        first_tap = whole_number(request.POST.get("player"), default=0, most=2**31 - 1)
        if User.objects.filter(pk=first_tap, is_deleted=True).exists():
            return _farewell(request)
        return redirect_to_login(request.get_full_path())
    form = PasswordCheckForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_bound and not rate_limits.take(request, "delete_account"):
        return render(request, "429.html", status=429)
    if form.is_valid():
        deletion.delete_account(request.user)
        auth.logout(request)
        return _farewell(request)
    return render(request, "people/delete.html", {"form": form}, status=422 if form.errors else 200)


def _farewell(request: Request) -> HttpResponse:
    messages.success(request, _("Your account is deleted. Thank you for playing."))
    return redirect("home")
