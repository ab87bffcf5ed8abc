"""A circle's page, for its members."""

from contextlib import suppress
from functools import partial

from django.conf import settings
from django.db import OperationalError
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from games.circles import presenters, scores, selectors, standings
from games.circles.models import Member
from games.circles.services import children, joining, playing
from games.play.refusals import Invalid
from games.play.selectors.access import Right, may
from games.play.views.readers import Request, reader
from games.play.views.shared import name_of_someone_here, once, whole_number

from .door import at_the_door
from .shared import for_members, live_page, numbers, spreadsheet

PAST_DAYS = 5


@require_safe
def page(request: Request, circle_id: str) -> HttpResponseBase:
    own = selectors.member_of(circle_id, reader(request))
    if own is None:
        return at_the_door(request, circle_id)
    if "code" in request.GET:  # they have just been let in
        plain = request.path
        return HttpResponseClientRedirect(plain) if request.htmx else redirect(plain)
    circle, user = own.circle, own.user
    if own.is_in_care and circle.is_signing_in and not (own.has_arrived or request.htmx):
        with suppress(OperationalError):  # on a full disk, the page can still be read
            children.note_arrival(own)  # their tablet remembered them
    members, waiting = selectors.in_brief(circle)
    period = next((p for p in standings.PERIODS if p == request.GET.get("period")), "month")
    rows = standings.standings(circle, members, period)
    chosen = whole_number(request.GET.get("of"), default=0, most=2**31 - 1)
    of = next((member.user for member in members if member.pk == chosen), None)
    known = {member.user_id for member in members + waiting}
    theirs = [one for one in selectors.answered_for(user.pk) if one.pk not in known]
    others = [
        m
        for m in members
        if m != own and (m.user.device_of_id == user.pk or m.user.is_bot or may(m.user, Right.PLAY))
    ]
    context = {
        "title": circle.name,
        "period": period,
        "steps": presenters.podium(rows),
        "rows": presenters.table_rows(rows, members, own, period),
        "of": of,
        "hall_of_fame": standings.hall_of_fame(circle),
        "duels": standings.duels(circle, members, of),
        # It keeps the ticks of a form that was refused.
        "others": presenters.picks(others, numbers(request, "member")),
        "has_children": any(member.is_in_care for member in members),
        "at_home": [one for one in theirs if not one.is_bot],
        "own_bots": [one for one in theirs if one.is_bot],
        "waiting": waiting if own.is_keeper else [],
        "day": scores.running_day(circle),
        "past_days": circle.days.filter(state="over").order_by("-started_at")[:PAST_DAYS],
        "invitations": selectors.invitations(user),
        "in_progress": selectors.games_in_progress(circle, user),
        "recent": selectors.recent_games(circle, user),
        "link": settings.BASE_URL + reverse("join_by_code", args=[circle.code]),
    }
    return live_page(request, own, "circle.html", context)


@require_safe
@for_members
def standings_csv(request: Request, own: Member) -> HttpResponse:
    return spreadsheet("standings", standings.as_csv(own, selectors.members(own.circle)))


@require_POST
@for_members
def play(request: Request, own: Member) -> HttpResponse:
    chosen = numbers(request, "member")
    game = once(
        request, partial(playing.open_table, circle=own.circle, host=own.user, member_ids=chosen)
    )
    return redirect("game", game.id) if game else redirect("circle", own.circle_id)


@require_POST
@for_members
def bring(request: Request, own: Member) -> HttpResponse:
    if bot := request.POST.get("bot"):
        joining.bring_bot(circle_id=own.circle_id, user=own.user, name=bot)
        return redirect("circle", own.circle_id)
    name = name_of_someone_here(request)
    if not name:
        raise Invalid("bad_name", _("Type their nickname first."))
    joining.bring(circle_id=own.circle_id, user=own.user, name=name)
    return redirect("circle", own.circle_id)
