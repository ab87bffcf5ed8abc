"""The landing page, the inbox, the ways to play alone, and the lobby."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts import guests
from accounts.doors import closed_to_strangers, is_welcome
from games.play.characters import on_offer
from games.play.forms import RulesForm
from games.play.presenters.home import headline
from games.play.selectors import lists, players
from games.play.selectors.tables import last_choices
from games.play.services import news
from sleepingqueens.runtime.live.passes import pass_for

from .readers import Request, SignedIn, reader


@require_safe
def home(request: Request) -> HttpResponse:
    user = reader(request)
    if user is None:
        if request.htmx:  # signed out in another tab
            return HttpResponseClientRefresh()
        return render(request, "play/landing.html", {"is_welcome": is_welcome(request)})
    inbox, last = lists.inbox(user), last_choices(user)
    context = {
        "inbox": inbox,
        "headline": headline(inbox, user),
        "recent": lists.recent(user),
        "asked": players.consents_for(user, is_given=False),
        "rules": RulesForm(initial=last),
        "last": last,
    }
    if request.htmx:
        return render(request, "play/inbox.html", context)
    page = {
        "pass": pass_for(request),
        "former_guest": not user.is_local and guests.former_guest(request),
    }
    return render(request, "play/home.html", context | page)


@require_safe
def alone(request: Request) -> HttpResponse:
    context = {"rules": RulesForm(initial=last_choices(reader(request))), "characters": on_offer()}
    return render(request, "play/alone.html", context)


@require_safe
@closed_to_strangers
def lobby(request: Request) -> HttpResponse:
    user = reader(request)
    context = {"tables": lists.lobby(user), "watched": lists.to_watch(user)}
    return render(request, "play/lobby.html", context)


@require_safe
@login_required
def next_game(request: SignedIn) -> HttpResponse:
    if game_id := lists.next_game(request.user, other_than=request.GET.get("after", "")):
        return redirect("game", game_id)
    messages.info(request, _("No other game is waiting for you."))
    return redirect("home")


@require_POST
@login_required
def read_news(request: SignedIn) -> HttpResponse:
    if "renamed" in request.POST:
        request.user.former_name = ""
        request.user.save()
    else:
        news.mark_read(request.user)
    return redirect("home")
