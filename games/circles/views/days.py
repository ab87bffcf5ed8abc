"""A game day: the form that starts it, its page, and the screen for a projector."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.circles import presenters, scores, selectors
from games.circles.forms import DayForm
from games.circles.models import GameDay, Member
from games.circles.services import days
from games.play.models import Seat
from games.play.refusals import Invalid, Refused
from games.play.selectors.lists import listed
from games.play.views.readers import Request

from .shared import for_keepers, for_members, live_page, number, numbers, spreadsheet

SCREEN_SECONDS = 2  # the projector polls, since moves do not signal the circle
SECONDS_A_TABLE = 2  # for the players' pages, which are both more and longer with more tables


@for_keepers
def new(request: Request, own: Member) -> HttpResponse:
    circle, is_posted = own.circle, request.method == "POST"
    if running := scores.running_day(circle):
        return redirect("game_day", circle.id, running.id)
    form = DayForm(request.POST if is_posted else None, initial=circle.choice.as_form())
    status = 422
    everyone, of_bots = selectors.members(circle), "bots" in request.GET
    members = [m for m in everyone if m.user.kind in days.kinds_at_a_day(of_bots=of_bots)]
    is_a_class = any(member.is_in_care for member in members)
    usual = {member.pk for member in members if not (is_a_class and member.is_keeper)}
    arrived = {member.pk for member in members if member.has_arrived and member.is_in_care}
    here = numbers(request, "member") if is_posted else arrived or usual
    try:
        if form.is_valid():
            data = form.cleaned_data
            day = days.start(
                circle_id=circle.id,
                user=own.user,
                member_ids=here,
                rules=form.choice(circle.choice),
                pace="none" if of_bots else data["pace"] or "live",
                rounds=data["rounds"],
                bot=data["bot"],
                is_of_bots=of_bots,
            )
            return _onwards(own, day)
    except Refused as refusal:
        if running := scores.running_day(circle):  # the form was sent twice
            return _onwards(own, running)
        form.add_error(None, str(refusal))
        status = refusal.status
    picks = presenters.picks(members, here)
    context = {"circle": circle, "form": form, "picks": picks, "arrived": arrived}
    context |= {"of_bots": of_bots, "has_bots": any(member.user.is_bot for member in everyone)}
    return render(request, "circles/new_day.html", context, status=status if form.errors else 200)


@require_safe
@for_members
def page(request: Request, own: Member, day_id: str, is_screen: bool = False) -> HttpResponse:
    day = _day(own, day_id)
    is_playing = day.state == GameDay.State.PLAYING
    ids = day.tables.filter(round=day.round).order_by("number").values_list("game", flat=True)
    rows, is_watching = scores.scores(day).rows, is_screen or own.is_keeper
    context: dict[str, object] = {
        # Translators: A circle’s tournament, in rounds. It may last an hour or weeks.
        "title": _("Game day"),
        "every": is_playing and (SCREEN_SECONDS if is_watching else SECONDS_A_TABLE * len(ids)),
        "day": day,
        "is_screen": is_screen,
        "tables": presenters.watched(listed(list(ids), None, own.user)),
        "rows": [row for row in rows if row.games],
        "steps": [] if is_playing else presenters.podium(rows, of_points=True),
    }
    if not is_screen and day.state != GameDay.State.OVER:
        here = set(day.entrants.filter(is_here=True).values_list("user", flat=True))
        members = selectors.members(own.circle) if own.is_keeper else []
        seated = Seat.objects.filter(game__in=scores.running_games(day), bot="")
        playing = here | set(seated.values_list("user", flat=True) if members else ())
        seat = scores.open_seats(own.user).filter(game__day_table__day=day).first()
        context |= {
            "own_game": seat and seat.game_id,
            "is_here": own.user_id in here,
            "people": [
                (m, m.user_id in playing)
                for m in members
                if m.user_id in playing
                or m.user.kind in days.kinds_at_a_day(of_bots=day.is_of_bots)
            ],
        }
    return live_page(request, own, "day.html", context, calls=not is_screen)


@require_POST
@for_members
def act(request: Request, own: Member, day_id: str) -> HttpResponse:
    day, user, action = _day(own, day_id), own.user, request.POST.get("do")
    if action == "next_round":
        days.next_round(day_id=day.id, user=user, after=number(request, "round"))
        return _onwards(own, day)
    if action == "end_round":
        days.end_round(day_id=day.id, user=user, round_=number(request, "round"))
    elif action == "finish":
        days.finish(day_id=day.id, user=user)
    elif action in ("here", "gone"):
        member_id = number(request, "member") or own.pk
        days.set_here(day_id=day.id, user=user, member_id=member_id, is_here=action == "here")
        if member_id != own.pk:
            return redirect(reverse("game_day", args=[own.circle_id, day.id]) + "?people#people")
    else:
        raise Invalid("bad_choice", _("That is not one of the choices."))
    return redirect("game_day", own.circle_id, day.id)


@require_safe
@for_members
def results_csv(request: Request, own: Member, day_id: str) -> HttpResponse:
    return spreadsheet("game-day", scores.as_csv(_day(own, day_id)))


def _day(own: Member, day_id: str) -> GameDay:
    return get_object_or_404(own.circle.days, pk=day_id)


def _onwards(own: Member, day: GameDay) -> HttpResponse:
    seat = scores.open_seats(own.user).filter(game__day_table__day=day).first()
    if seat and not day.is_over_days:
        return redirect("game", seat.game_id)
    return redirect("game_day", own.circle_id, day.id)
