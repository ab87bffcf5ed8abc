from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.models import User
from games.play.models import Game, Status
from games.play.services import tables
from games.play.services.options import Options
from games.play.views.joining import as_a_player
from games.play.views.readers import Request, SignedIn, reader
from games.play.views.shared import showing_refusals
from games.stats.selectors.players import standing_of
from sleepingqueens.runtime.web.errors import error_page

from . import presenters, wardrobe
from .path import STEPS, Step, step_against


@require_http_methods(["GET", "HEAD", "POST"])
@showing_refusals
def path(request: Request) -> HttpResponse:
    """No step is locked. A POST starts its game, as a guest if need be."""
    if request.method == "POST":
        return _start(request)
    stops = presenters.path_of(user := reader(request))
    context: dict[str, object] = {
        "stops": stops,
        "next": next((stop for stop in stops if stop.is_next), None),
    }
    context["ladder"] = user and standing_of(user).ladder
    return render(request, "badges/path.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@showing_refusals
def wardrobe_page(request: SignedIn) -> HttpResponse:
    user, sent = request.user, request.POST
    if request.method == "POST":
        helper = "helper" in sent if "switches" in sent else None
        wardrobe.choose(
            user=user, avatar=sent.get("avatar"), quilt=sent.get("quilt"), helper=helper
        )
        return redirect("home")
    context = {"faces": wardrobe.faces_of(user), "quilts": wardrobe.quilts_of(user)}
    return render(request, "badges/wardrobe.html", context)


def _start(request: Request) -> HttpResponse:
    step = next((step for step in STEPS if str(step.number) == request.POST.get("step")), None)
    if step is None:
        return error_page(request, 422, _("The path has no such step."))

    def start(host: User) -> Game:
        options = Options(1 + len(step.bots))
        return _unfinished(host, step) or tables.create(host=host, options=options, bots=step.bots)

    game = as_a_player(request, start)
    return redirect("game", game.id) if game else redirect("path")


def _unfinished(user: User, step: Step) -> Game | None:
    """A step that was begun is taken up again."""
    begun = user.seats.filter(finished_at=None, bot="", game__status=Status.PLAYING)
    for game in Game.objects.filter(
        pk__in=begun.values("game"), size=1 + len(step.bots), pace=None, origin=""
    ):
        bots = [seat.bot for seat in game.seated if not seat.user_id]
        if game.choice.kind == "classic" and step_against(bots) == step:
            return game
    return None
