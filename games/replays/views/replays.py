"""Watching a finished game or an uploaded record."""

from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import rate_limits
from accounts.doors import closed_to_strangers
from accounts.repeats import FIELD, key_of
from games.engine.parsing import parse_record
from games.play.models import Status
from games.play.refusals import OverLimit, Refused
from games.play.selectors.logs import published_record, replayed
from games.play.selectors.tables import occupants_of
from games.play.views.game_page import cards_to_explain
from games.play.views.readers import Request, reader
from games.play.views.shared import game_for, whole_number
from games.replays.models import Upload
from games.replays.presenters.records import choices
from games.replays.presenters.replay import Replay
from games.replays.services import uploads
from sleepingqueens.runtime.web.errors import error_page

from .reviews import ask_after_sign_in, review_context


@require_safe
def replay(request: Request, game_id: str) -> HttpResponse:
    game = game_for(request, game_id)
    if game.status != Status.FINISHED:
        return _not_over(request)
    shown = Replay(replayed(game).record, occupants_of(game, request.user.pk), game.ending)
    ask_after_sign_in(request, game)
    extra = {} if request.htmx else review_context(game)
    return _replay_page(request, shown, extra | {"game_id": game.id})


@require_safe
def record(request: Request, game_id: str) -> HttpResponse:
    game = game_for(request, game_id)
    if game.status != Status.FINISHED:
        return _not_over(request)
    data = published_record(game, replayed(game).record)
    return JsonResponse(data, json_dumps_params={"ensure_ascii": False})


@closed_to_strangers
def upload(request: Request) -> HttpResponse:
    if request.method != "POST":
        return render(request, "replays/upload.html")
    text, file = request.POST.get("record", ""), request.FILES.get("file")
    try:
        if not rate_limits.take(request, "upload_record"):
            raise OverLimit(
                "too_many_uploads", _("That is 60 records in ten minutes. Please wait a little.")
            )
        data = file.read() if file else text.encode()
        kept = uploads.keep(data=data, user=reader(request), key=key_of(request, FIELD))
    except uploads.Several as several:
        listed = {"choices": choices(several.found), "has_more": several.has_more}
        return render(request, "replays/pick_record.html", listed)
    except Refused as refusal:
        context = {"refusal": str(refusal), "text": text}
        return render(request, "replays/upload.html", context, status=refusal.status)
    return redirect("uploaded", kept)


@require_safe
def uploaded(request: Request, upload_id: str) -> HttpResponse:
    kept = get_object_or_404(Upload, pk=upload_id)
    return _replay_page(request, Replay(parse_record(kept.record)), {})


def _replay_page(request: Request, shown: Replay, extra: dict[str, Any]) -> HttpResponse:
    ply = whole_number(request.GET.get("ply"), default=0, most=shown.last_ply)
    number = whole_number(request.GET.get("seat"), default=-1, most=len(shown.players) - 1)
    seat = None if number < 0 else number
    context: dict[str, Any] = {"table": shown.table(ply, seat)}
    if request.htmx:
        return render(request, "play/felt_and_side.html", context)
    chart = shown.points_chart()
    context |= {
        "players": shown.players,
        "seat": seat,
        "last": shown.last_ply,
        "previous": max(0, ply - 1),
        "following": min(shown.last_ply, ply + 1),
        "chart": chart,
        "cursor": chart.x_of(ply),
        "moments": shown.moments(),
        "every_card": cards_to_explain(context),
    }
    return render(request, "replays/replay.html", context | extra)


def _not_over(request: Request) -> HttpResponse:
    return error_page(request, 403, _("The cards stay hidden until the game is over."))
