"""The ways to a table, and the limit on guessing a code. Each makes a guest of someone signed out."""

from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from django.db import transaction
from django.forms import Form
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import doors, guests, rate_limits, repeats
from accounts.models import User
from accounts.names import key_of
from accounts.repeats import browser_of
from games.play import codes
from games.play.forms import JoinForm, NewGameForm, QuickGameForm, TermsForm
from games.play.models import Game
from games.play.refusals import Invalid, NotYours, OverLimit, Refused
from games.play.rule_choice import RuleChoice
from games.play.selectors import access, players, policy, seat_links
from games.play.selectors.tables import last_choices, table_with_code
from games.play.services import invitations, tables, terms
from games.play.services.options import Options
from sleepingqueens.runtime.web.errors import error_page

from .game_page import game_page
from .readers import Request, reader
from .shared import find_game, game_for, once, showing_refusals


def as_a_player(
    request: Request,
    act: Callable[[User], Game | None],
    *,
    nickname: str = "",
    avatar: str = "",
    is_invited: bool = False,
    like: User | None = None,
) -> Game | None:
    """A refusal leaves no guest behind. A new guest is named and drawn `like` that player."""
    user = reader(request)
    if user:
        with transaction.atomic():
            game = once(request, partial(act, user))
            if nickname and access.may_change(user, user):
                User.objects.filter(pk=user.pk, is_deleted=False).update(nickname=nickname)
            return game
    if not (is_invited or doors.is_welcome(request)):
        raise NotYours("by_invitation", doors.why_closed())
    if not rate_limits.take(request, "make_guest"):
        raise OverLimit(
            "too_many_guests",
            _("Many new guests have come from your network. Try again in ten minutes, or sign in."),
        )
    with transaction.atomic():
        guest = guests.make_guest(nickname=nickname, avatar=avatar, tap=_tap(request), like=like)
        game = once(request, partial(act, guest), guest)
    guests.let_in(request, guest)
    return game


@require_POST
@showing_refusals
def quick(request: Request) -> HttpResponse:
    form = QuickGameForm(request.POST)
    if not form.is_valid():
        said = _("Choose one to four bots, and one of the three levels.")
        return error_page(request, 422, nickname_error(form) or form.rule_errors() or said)
    bots = [form.cleaned_data["level"] or "baseline"] * form.cleaned_data["bots"]

    def start(host: User) -> Game:
        options = Options(1 + len(bots)).under(form.choice())
        game = tables.create(host=host, options=options, bots=bots)
        if any(form.cleaned_data[name] for name in RuleChoice._fields):
            terms.remember_rules(game)
        return game

    return _to(as_a_player(request, start, nickname=form.cleaned_data["nickname"]))


def new(request: Request) -> HttpResponse:
    """The room before it has a link. The host's last choices fill it in, but never a POST."""
    user = reader(request)
    if not doors.is_welcome(request):
        return error_page(request, 403, doors.why_closed())
    if request.method != "POST":
        last = {
            name: value
            for name, value in last_choices(user).items()
            if name in TermsForm.base_fields
        }
        asked = ({"pace": "3d"} if request.GET.get("public") else {}) | request.GET.dict()
        if asked.keys() & set(RuleChoice._fields):  # a link's rules are not mixed with those
            last = {name: value for name, value in last.items() if name not in RuleChoice._fields}
        return render(request, "play/new.html", {"form": NewGameForm(initial=last | asked)})
    form, status = NewGameForm(request.POST), 422
    try:
        if form.is_valid():
            opening = partial(_open_table, form.cleaned_data)
            return _to(as_a_player(request, opening, nickname=form.cleaned_data["nickname"]))
    except Refused as refusal:
        form.add_error(None, str(refusal))
        status = refusal.status
    if "together" in request.POST:
        return _together_page(request, form, status)
    return render(request, "play/new.html", {"form": form}, status=status)


@require_safe
def together(request: Request) -> HttpResponse:
    if not doors.is_welcome(request):
        return error_page(request, 403, doors.why_closed())
    user = reader(request)
    last = last_choices(user)
    initial: dict[str, Any] = {
        name: last[name] for name in (*RuleChoice._fields, "here", "open_hands") if name in last
    }
    initial |= {name: request.GET[name] for name in RuleChoice._fields if name in request.GET}
    return _together_page(request, NewGameForm(initial=initial), 200)


@require_POST
def join(request: Request, game_id: str) -> HttpResponse:
    game, form = game_for(request, game_id), JoinForm(request.POST)
    try:
        if not form.is_valid():
            raise Invalid("bad_name", nickname_error(form))
        _ask_if_seated_already(request, game, form.cleaned_data["nickname"])
        as_a_player(
            request,
            lambda user: tables.join(game_id=game_id, user=user),
            nickname=form.cleaned_data["nickname"],
            avatar=form.cleaned_data["avatar"],
            is_invited=not game.is_public,  # and without a free seat, the join is refused
        )
    except Refused as refusal:
        return game_page(request, game_for(request, game_id), refusal)
    return (
        game_page(request, game_for(request, game_id))
        if request.htmx
        else redirect("game", game_id)
    )


def _ask_if_seated_already(request: Request, game: Game, nickname: str) -> None:
    """A second tap has no session yet, and finds the seat that the first one took."""
    if not nickname or "someone_else" in request.POST or game.seat_of(request.user.pk):
        return
    made = repeats.result_of(_tap(request))
    for user in (seat.user for seat in seat_links.guests_waiting(game) if seat.user):
        if key_of(user.name) == key_of(nickname) and made != guests.as_result(user.pk):
            said = _(
                "“%(name)s” has a seat already. Is that you? If not, tap “Join the game” again."
            )
            raise Refused("seated_already", said % {"name": user.name})


def _tap(request: Request) -> str:
    sent = sorted(pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
    return browser_of(request, request.path, sent)


def is_an_open_table(address: str) -> bool:
    try:
        found = resolve(urlsplit(address).path)
        return found.url_name == "game" and policy.lets_newcomers_in(
            find_game(found.kwargs["game_id"])
        )
    except (Resolver404, Http404, ValueError):
        return False


def _together_page(request: Request, form: NewGameForm, status: int) -> HttpResponse:
    user, chosen = reader(request), form.names_here()
    offers = players.offers(user) if user else []
    known = {offer.person.username for offer in offers if offer.is_seatable}
    typed = [name for name in chosen if name not in known] if form.is_bound else []
    context = {
        "form": form,
        "chosen": chosen,
        "people": [offer for offer in offers if offer.is_remembered],
        "others": [offer for offer in offers if offer.is_seatable and not offer.is_remembered],
        "offers": [offer for offer in offers if not offer.is_seatable],
        "has_circle": any(offer.circles for offer in offers),
        "typed": [*typed, "", "", "", ""][: max(4, len(typed))],
    }
    return render(request, "play/together.html", context, status=status)


def nickname_error(form: Form) -> str:
    return " ".join(
        str(error) for name in ("nickname", "avatar") for error in form.errors.get(name, ())
    )


def _to(game: Game | None) -> HttpResponse:
    return redirect("game", game.id) if game else redirect("home")


def _open_table(data: dict[str, Any], host: User) -> Game:
    options = Options(
        size=data["seats"],
        pace=data["deadline"],
        is_public=data["public"],
        from_memory=data["memory"],
        wants_rating=data["rated"],
    ).under(RuleChoice().changed_by(data))
    return invitations.open_table(
        host=host,
        options=options,
        bots=[data["level"] or "baseline"] * data["bots"],
        invitees=data["invitees"],
        here=data["here"],
        open_hands=data["open_hands"],
    )


@require_safe
def enter_code(request: Request) -> HttpResponse:
    typed = request.GET.get("code", "")
    if code := codes.read_code(typed):
        return redirect("join_by_code", code)
    return render(request, "play/code.html", {"is_wrong": bool(typed), "typed": typed[:20]})


def too_many_guesses(request: Request) -> HttpResponse | None:
    """Once an address has guessed too often, a right code is refused too."""
    if rate_limits.has_room(request, "wrong_table_code"):
        return None
    said = _(
        "Many wrong codes have come from your network. Try again in five minutes, or use the link."
    )
    return error_page(request, 429, said)


def count_a_guess(request: Request) -> None:
    rate_limits.take(request, "wrong_table_code")


def join_by_code(request: Request, code: str) -> HttpResponse:
    """For a caller that has asked `too_many_guesses`."""
    game = table_with_code(codes.read_code(code), reader(request))
    if game is None or not access.may_see_game(reader(request), game):
        count_a_guess(request)
        return render(request, "play/code.html", {"is_wrong": True, "typed": code[:20]}, status=404)
    return join(request, game.id) if request.method == "POST" else redirect("game", game.id)
