"""Making a circle, and getting into one by its code."""

from functools import partial
from urllib.parse import parse_qs, urlencode, urlsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import doors, repeats
from games.circles import selectors
from games.circles.forms import CircleForm
from games.circles.models import Circle, Member
from games.circles.services import after_a_game, joining
from games.play import codes
from games.play.forms import JoinForm
from games.play.refusals import Invalid, Refused
from games.play.views.game_page import game_page
from games.play.views.joining import (
    as_a_player,
    count_a_guess,
    join_by_code,
    nickname_error,
    too_many_guesses,
)
from games.play.views.readers import Request, reader
from games.play.views.shared import game_for, in_place
from sleepingqueens.runtime.live.passes import pass_for

from .shared import outside


def new(request: Request) -> HttpResponse:
    user = reader(request)
    if user is None:
        return redirect_to_login(request.path, reverse("account_signup"))
    form, status = CircleForm(request.POST if request.method == "POST" else None), 422
    try:
        if form.is_valid():
            name, picture = form.cleaned_data["name"], form.cleaned_data["avatar"] or "rainbow"
            create = partial(joining.create, user=user, name=name, picture=picture)
            return redirect("circle", repeats.once(repeats.key_of(request), lambda: create().id))
    except Refused as refusal:
        form.add_error(None, str(refusal))
        status = refusal.status
    form.fields["name"].widget.attrs["autofocus"] = True
    return render(
        request, "circles/new.html", {"form": form}, status=status if form.errors else 200
    )


@require_POST
def after_game(request: Request, game_id: str) -> HttpResponse:
    game, user = game_for(request, game_id), reader(request)
    if user is None:
        return redirect_to_login(reverse("game", args=[game_id]))
    try:
        circle = after_a_game.make_or_join(game_id=game_id, user=user)
    except Refused as refusal:
        return game_page(request, game, refusal)
    if circle.members.count() == 1:
        said = _("The others are asked to join. Your games with them count here once they do.")
        messages.success(request, said)
    return (
        redirect("circle", circle.id) if selectors.member_of(circle.id, user) else redirect("home")
    )


def by_code(request: Request, code: str) -> HttpResponse:
    """A circle's code, or its children's. Any other is a table's, and counts as a guess there."""
    read = codes.read_code(code)
    if stop := too_many_guesses(request):
        return stop
    if selectors.circle_signing_in(read):
        return redirect("child_faces", read)
    circle, user = selectors.circle_with_code(read), reader(request)
    if circle and selectors.member_of(circle.id, user):
        return redirect("circle", circle.id)
    if not (circle and (circle.is_open or _is_waiting(circle.id, request))):
        return join_by_code(request, code)
    if request.method != "POST":
        return redirect(f"{reverse('circle', args=[circle.id])}?{urlencode({'code': read})}")
    form = JoinForm(request.POST)
    try:
        if not form.is_valid():
            raise Invalid("bad_name", nickname_error(form))
        as_a_player(
            request,
            lambda user: joining.join(circle_id=circle.id, code=read, user=user),
            nickname=form.cleaned_data["nickname"],
            avatar=form.cleaned_data["avatar"],
            is_invited=True,
        )
    except Refused as refusal:
        return _door_page(request, circle, refusal)
    is_in = selectors.member_of(circle.id, reader(request))
    return redirect("circle", circle.id) if is_in else redirect("join_by_code", read)


def at_the_door(request: Request, circle_id: str) -> HttpResponse:
    """For someone who is not a member. With the code, they learn the name and the picture."""
    if "code" not in request.GET:
        return outside(request)
    if _is_waiting(circle_id, request):  # they need no code, and must not learn a new one
        return _door_page(request, Circle.objects.get(pk=circle_id))
    if stop := too_many_guesses(request):
        return stop
    circle = selectors.circle_with_code(codes.read_code(request.GET["code"]))
    if not (circle and circle.id == circle_id and circle.is_open):
        count_a_guess(request)
        return outside(request)
    doors.remember_door(request)
    return _door_page(request, circle)


@require_POST
def leave(request: Request, circle_id: str) -> HttpResponse:
    """The answer to an outsider is the same whether or not there is such a circle."""
    user = reader(request)
    if user is None:
        raise Http404
    try:
        if user.memberships.filter(circle=circle_id).exists():
            joining.leave(circle_id=circle_id, user=user)
    except Refused as refusal:
        return in_place(request, reverse("circle", args=[circle_id]), refusal)
    return redirect("home")


def is_an_open_circle(address: str) -> bool:
    try:
        parts = urlsplit(address)
        found = resolve(parts.path)
    except (Resolver404, ValueError):
        return False
    code = codes.read_code(parse_qs(parts.query).get("code", [""])[0])
    circle = selectors.circle_with_code(code) if found.url_name == "circle" else None
    return bool(circle and circle.is_open and circle.id == found.kwargs["circle_id"])


def _is_waiting(circle_id: str, request: Request) -> bool:
    own = Member.objects.filter(circle=circle_id, user=request.user.pk or 0)
    return own.filter(state=Member.State.WAITING).exists()


def _door_page(request: Request, circle: Circle, refusal: Refused | None = None) -> HttpResponse:
    is_waiting = _is_waiting(circle.id, request)
    if request.htmx:
        return HttpResponse(status=204) if is_waiting else outside(request)
    context = {"circle": circle, "is_waiting": is_waiting, "refusal": str(refusal or "")}
    context["pass"] = pass_for(request)
    return render(request, "circles/door.html", context, status=refusal.status if refusal else 200)
