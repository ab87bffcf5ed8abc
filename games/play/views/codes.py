"""The box for a code, a table's code, and the limit on guessing any."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import rate_limits
from games.play import codes
from games.play.selectors import access
from games.play.selectors.tables import table_with_code
from sleepingqueens.runtime.web.errors import error_page

from .joining import join
from .readers import Request, reader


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
