"""Making a table, and the waiting room."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.repeats import key_of
from games.forms import NewGameForm, QuickGameForm
from games.models import Game
from games.selectors.players import recent_opponents
from games.services import invitations, tables
from games.services.refusals import Refused
from sleepingqueens.errors import error_page

from .readers import SignedIn
from .shared import game_action, once

MOST_GUESTS = 5  # one more than any table can take, so that too many is refused


@require_POST
def quick(request: SignedIn) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect("account_login" if key_of(request) else "account_signup")  # a member's form
    form = QuickGameForm(request.POST)
    if not form.is_valid():
        return error_page(request, 422, _("Choose one to four bots, and one of the three levels."))
    bots = [form.cleaned_data["level"] or "baseline"] * form.cleaned_data["bots"]
    options = tables.Options(1 + len(bots))
    try:
        game = once(request, lambda: tables.create(host=request.user, options=options, bots=bots))
    except Refused as refusal:
        return error_page(request, refusal.status, str(refusal))
    return _to(game)


@login_required
def new(request: SignedIn) -> HttpResponse:
    form, status = NewGameForm(initial=request.GET.dict()), 200
    if request.method == "POST":
        form, status = NewGameForm(request.POST), 422
        try:
            if form.is_valid():
                return _to(once(request, lambda: _open_table(request, form)))
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    context = {"form": form, "recent": recent_opponents(request.user)}
    return render(request, "games/new.html", context, status=status)


@game_action
def join(request: SignedIn, game_id: str) -> Game:
    return tables.join(game_id=game_id, user=request.user)


@game_action
def here(request: SignedIn, game_id: str) -> Game:
    return tables.arrive(game_id=game_id, user_id=request.user.pk)


@game_action
def leave(request: SignedIn, game_id: str) -> None:
    tables.stand_up(game_id=game_id, user_id=request.user.pk)


@game_action
def decline(request: SignedIn, game_id: str) -> None:
    invitations.decline(game_id=game_id, user_id=request.user.pk)


@game_action
def invite(request: SignedIn, game_id: str) -> None:
    names = request.POST.get("name", "").replace(",", " ").split()[:MOST_GUESTS] or [""]
    invitations.invite_all(game_id=game_id, host=request.user, names=names)


@game_action
def withdraw(request: SignedIn, game_id: str) -> None:
    name = request.POST.get("name", "")
    invitations.withdraw(game_id=game_id, user_id=request.user.pk, name=name)


@game_action
def add_bot(request: SignedIn, game_id: str) -> None:
    level = request.POST.get("level", "baseline")
    tables.add_bot(game_id=game_id, user_id=request.user.pk, level=level)


@game_action
def remove(request: SignedIn, game_id: str) -> None:
    seat = request.POST.get("seat", "")
    tables.remove(game_id=game_id, user_id=request.user.pk, seat_number=seat)


@game_action
def start(request: SignedIn, game_id: str) -> None:
    tables.start_early(game_id=game_id, user_id=request.user.pk)


@game_action
def cancel(request: SignedIn, game_id: str) -> None:
    tables.cancel(game_id=game_id, user_id=request.user.pk)


@game_action
def rematch(request: SignedIn, game_id: str) -> Game:
    return invitations.rematch(game_id=game_id, user=request.user)


def _to(game: Game | None) -> HttpResponse:
    return redirect("game", game.id) if game else redirect("home")


def _open_table(request: SignedIn, form: NewGameForm) -> Game:
    data = form.cleaned_data
    options = tables.Options(
        size=data["seats"],
        rules=data["rules"] or "guide",
        pace=data["deadline"],
        is_public=data["public"],
        from_memory=data["memory"],
        wants_rating=data["rated"],
    )
    bots = [data["level"] or "baseline"] * data["bots"]
    return invitations.open_table(
        host=request.user, options=options, bots=bots, guests=data["guests"]
    )
