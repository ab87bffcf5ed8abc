"""The rules, and the guided first game. Neither needs an account."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.engine import Card, Queen
from games.engine.cards import PROTECTED, QUEENS
from games.play.presenters.table import face
from games.play.views.game_page import scenario_page
from games.play.views.readers import Request, reader
from games.play.views.shared import whole_number

from . import lesson as script


@require_safe
def rules(request: Request) -> HttpResponse:
    context = {
        "queens": QUEENS,
        "more_queens": [queen for queen in Queen if queen not in QUEENS],
        "protected": sorted(PROTECTED),
        "product": [face(Card(n)) for n in (2, 3, 6)],
        "powers": [face(card) for card in Card if not card.is_number],
        "discards": [[face(Card(n)) for n in cards] for cards in ((7,), (4, 4), (2, 3, 5))],
    }
    return render(request, "learning/rules.html", context)


def lesson(request: Request) -> HttpResponse:
    given = request.POST.get("ply") or request.GET.get("ply")
    ply, refusal = script.next_stop(whole_number(given, default=0, most=len(script.SCRIPT))), ""
    if request.method == "POST":
        if request.POST.get("move") != str(script.expected_move(ply) or ""):
            refusal = f"{_('Not that one.')} {script.lesson_table(ply).prompt}"
        else:
            ply = script.next_stop(ply + 1)
            if not request.htmx:
                return redirect(f"{reverse('lesson')}?ply={ply}")
    context = {"table": script.lesson_table(ply, reader(request)), "refusal": refusal}
    context |= {"move_url": reverse("lesson"), "own_url": f"{reverse('lesson')}?ply={ply}"}
    templates = "learning/lesson.html", "learning/lesson_table.html"
    return scenario_page(request, *templates, context, 422 if refusal else 200)
