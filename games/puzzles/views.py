"""The daily puzzle, practice, and puzzles from a player's own games. None needs an account."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.play.refusals import Refused
from games.play.selectors.tables import Occupant, occupants_of
from games.play.views.game_page import scenario_page
from games.play.views.readers import Request, reader
from games.play.views.shared import game_for

from . import keeping, own_games, presenters, shelves
from .finding import Puzzle
from .progress import PRACTICE, SOLVES_A_LEVEL, Progress, day_key, is_solved, try_move

shown_or_tried = require_http_methods(["GET", "HEAD", "POST"])


@dataclass
class Asked:
    puzzle: Puzzle
    key: str  # the page sends it back, so that a try meant for another puzzle is known
    url: str
    occupants: Sequence[Occupant] = ()
    refusal: Refused | None = None
    context: dict[str, Any] = field(default_factory=dict)


@require_safe
def puzzles(request: Request) -> HttpResponse:
    progress, user = keeping.progress_of(request), reader(request)
    context = {
        "week": presenters.week_until(timezone.localdate(), progress),
        "levels": {name: progress.run(name).level for name in PRACTICE},
        "own": own_games.latest_of(user) if user else [],
        "guessed_day": _guessed_day(request),
    }
    return render(request, "puzzles/puzzles.html", context)


@shown_or_tried
def daily(request: Request) -> HttpResponse:
    """A day of the past week can be made up for."""
    today = timezone.localdate()
    day = _day(request.POST.get("puzzle") or request.GET.get("day", ""), today)
    url = reverse("daily") + (f"?day={day}" if day != today else "")
    asked = Asked(shelves.of_the_day(day), day_key(day), url)
    progress = _progress_after_the_try(request, asked)
    week, attempt = presenters.week_until(today, progress), progress.at(asked.key)
    asked.context = {
        "title": _("Today’s puzzle") if day == today else _("An earlier day’s puzzle"),
        "day": day,
        "is_today": day == today,
        "week": week,
        "verdict": presenters.how_it_went(attempt),
        "boast": presenters.boast(day, attempt, week),
        "link": settings.BASE_URL + reverse("daily"),
        "guessed_day": _guessed_day(request),
    }
    if request.method == "GET" and request.GET.get("day", str(day)) != str(day):
        asked.context["refusal"] = _("That day’s puzzle is not open. Here is today’s.")
    return _page(request, asked, progress)


@shown_or_tried
def practice(request: Request, name: str) -> HttpResponse:
    asked = _next_in(name, keeping.progress_of(request))
    if "next" in request.POST:
        with keeping.changing(request) as progress:
            key = _next_in(name, progress).key
            if request.POST.get("puzzle", key) == key and progress.at(key).solution:
                progress.run(name).go_on(name, progress.attempts.pop(key))
        return redirect(asked.url)
    progress = _progress_after_the_try(request, asked)
    run, attempt = progress.run(name), progress.at(asked.key)
    score = run.score_after(attempt) if attempt.solution else run.score
    asked.context = {
        # Translators: A noun: puzzles and games that count for nothing.
        "title": _("Practice"),
        "level": run.level,
        "next_level": 1 + score // SOLVES_A_LEVEL,
    }
    return _page(request, asked, progress)


@shown_or_tried
def from_a_game(request: Request, game_id: str, ply: int) -> HttpResponse:
    game = game_for(request, game_id)
    puzzle = own_games.puzzle_at(game, ply)
    if puzzle is None:
        raise Http404
    as_it_was = [
        seat._replace(rank=None, left_ply=None if (seat.left_ply or 0) > ply else seat.left_ply)
        for seat in occupants_of(game, request.user.pk)
    ]
    asked = Asked(puzzle, f"game:{game.id}:{ply}", request.path, as_it_was)
    asked.context = {"title": _("Find the best move"), "game_id": game.id}
    return _page(request, asked, _progress_after_the_try(request, asked))


def _next_in(name: str, progress: Progress) -> Asked:
    run = progress.run(name)
    shelf, number = run.place(name)
    key = f"{name}:{run.number}:{shelf}:{number}"
    return Asked(shelves.taken_from(shelf, number), key, reverse(name))


def _progress_after_the_try(request: Request, asked: Asked) -> Progress:
    if request.method != "POST":
        return keeping.progress_of(request)
    try:
        if request.POST.get("puzzle", asked.key) != asked.key:
            raise Refused("stale_puzzle", _("That was meant for another puzzle. Here is this one."))
        with keeping.changing(request) as progress:
            attempt = progress.attempts[asked.key] = progress.at(asked.key)
            if "hint" in request.POST:
                attempt.is_hinted |= bool(attempt.wrong and not attempt.solution)
            else:
                ply, notation = request.POST.get("ply", ""), request.POST.get("move", "")
                try_move(asked.puzzle, attempt, ply=ply, notation=notation)
            return progress
    except Refused as refusal:
        asked.refusal = refusal
        return keeping.progress_of(request)


def _page(request: Request, asked: Asked, progress: Progress) -> HttpResponse:
    attempt = progress.at(asked.key)
    has_tried = request.method == "POST" and "hint" not in request.POST and not asked.refusal
    if has_tried and is_solved(asked.puzzle, attempt) and not request.htmx:
        return redirect(asked.url)
    occupants = asked.occupants or presenters.with_bots(asked.puzzle, reader(request))
    context = presenters.on_the_table(asked.puzzle, occupants, attempt, has_just_tried=has_tried)
    context |= asked.context | {"key": asked.key, "move_url": request.path, "own_url": asked.url}
    context["has_own_ending"] = "day" in context and "is_solved" in context
    if asked.refusal:
        context["refusal"] = str(asked.refusal)
    status = asked.refusal.status if asked.refusal else 200
    return scenario_page(request, "puzzles/puzzle.html", "puzzles/table.html", context, status)


def _day(text: str, today: date) -> date:
    """One more than the week shows, for a page that was opened before midnight."""
    with suppress(ValueError):
        day = date.fromisoformat(text.rpartition(":")[2][:10])
        if 0 <= (today - day).days <= presenters.WEEK:
            return day
    return today


def _guessed_day(request: Request) -> date | None:
    """A first visit has not yet said its time zone, so its script checks the day."""
    is_known = "zone" in request.COOKIES or request.user.is_authenticated
    return None if is_known or request.method == "POST" else timezone.localdate()
