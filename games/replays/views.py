"""Watching a finished game or an uploaded record, and the review of a game."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import rate_limits
from accounts.doors import closed_to_strangers
from accounts.models import User
from accounts.repeats import FIELD, key_of
from games.engine.parsing import parse_record
from games.play.models import Game, Source, Status
from games.play.presenters.notes import ShownNote, shown_notes
from games.play.presenters.people import cast
from games.play.refusals import NotYours, OverLimit, Refused
from games.play.selectors.logs import published_record, replayed
from games.play.selectors.notes import received
from games.play.selectors.tables import logged_moves, occupants_of
from games.play.views.game_page import cards_to_explain, fragment
from games.play.views.joining import as_a_player
from games.play.views.readers import Request, reader
from games.play.views.shared import game_for, showing_refusals, whole_number
from games.replays.models import Review, Upload
from games.replays.presenters.coach import coaching
from games.replays.presenters.records import choices
from games.replays.presenters.replay import Replay
from games.replays.presenters.review import report_of
from games.replays.services import playing_on, reviews, uploads
from sleepingqueens.runtime.web.errors import error_page

_WISH = "wants_review"


@require_safe
@showing_refusals
def replay(request: Request, game_id: str) -> HttpResponse:
    game = _finished_game(request, game_id)
    shown = Replay(replayed(game).record, occupants_of(game, request.user.pk), game.ending)
    # If the review's button was pressed signed out, it need not be pressed again.
    if (user := reader(request)) and request.session.get(_WISH) == game.id:
        del request.session[_WISH]
        with suppress(Refused):  # the button is still there, and says why
            reviews.ask(game=game, user=user)
    notes = shown_notes(game, received(game, user))
    extra = {} if request.htmx else review_context(game, user)
    return _replay_page(request, shown, extra | {"game_id": game.id}, notes)


@require_safe
@showing_refusals
def record(request: Request, game_id: str) -> HttpResponse:
    game = _finished_game(request, game_id)
    data = published_record(game, replayed(game).record)
    return JsonResponse(data, json_dumps_params={"ensure_ascii": False})


@require_POST
@showing_refusals
def play_on(request: Request, game_id: str) -> HttpResponse:
    original = _finished_game(request, game_id)
    ply = whole_number(request.POST.get("ply"), default=-1, most=original.ply + 1)
    game = as_a_player(
        request, lambda user: playing_on.play_on(original=original, ply=ply, user=user)
    )
    messages.info(request, _("Your turn! This is practice, and counts for nothing."))
    return redirect("game", game.id if game else game_id)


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


def _replay_page(
    request: Request, shown: Replay, extra: dict[str, Any], notes: Sequence[ShownNote] = ()
) -> HttpResponse:
    ply = whole_number(request.GET.get("ply"), default=0, most=shown.last_ply)
    number = whole_number(request.GET.get("seat"), default=-1, most=len(shown.players) - 1)
    seat = None if number < 0 else number
    context: dict[str, Any] = {"table": shown.table(ply, seat)}
    context["notes_here"] = [note for note in notes if note.ply == ply]
    if game_id := extra.get("game_id"):
        link = f"{settings.BASE_URL}{reverse('replay', args=[game_id])}?ply={ply}"
        context |= {"game_id": game_id, "link": link, "preview": shown.preview(ply)}
        if (to_move := shown.states[ply].to_move) is not None:
            context["to_move"] = shown.players[to_move]
    if request.htmx:
        return render(request, "replays/table.html", context)
    chart = shown.points_chart()
    context |= {
        "players": shown.players,
        "table_notes": notes,
        "seat": seat,
        "last": shown.last_ply,
        "previous": max(0, ply - 1),
        "following": min(shown.last_ply, ply + 1),
        "chart": chart,
        "cursor": chart.x_of(ply),
        "moments": shown.moments(),
        "about_the_seal": shown.about_the_seal(),
        "seal": shown.record.notes.seal,
        "every_card": cards_to_explain(context),
    }
    return render(request, "replays/replay.html", context | extra)


def _finished_game(request: Request, game_id: str) -> Game:
    game = game_for(request, game_id)
    if game.status != Status.FINISHED:
        raise NotYours("not_finished", _("The cards stay hidden until the game is over."))
    return game


@showing_refusals
def review(request: Request, game_id: str) -> HttpResponse:
    """POST asks for the review, and GET shows how far it is."""
    game, user = _finished_game(request, game_id), reader(request)
    replay_url = reverse("replay", args=[game.id]) + "#review"
    refusal = None
    if request.method == "POST":
        if user is None:
            request.session[_WISH] = game.id
            return redirect_to_login(replay_url)
        try:
            reviews.ask(game=game, user=user)
        except Refused as refused:
            refusal = refused
    if request.htmx:
        context = review_context(game, user) | {
            "game_id": game.id,
            "review_refusal": str(refusal or ""),
        }
        return fragment(
            request, "replays/review.html", context, status=refusal.status if refusal else 200
        )
    return error_page(request, refusal.status, str(refusal)) if refusal else redirect(replay_url)


def review_context(game: Game, user: User | None = None) -> dict[str, Any]:
    found = Review.objects.filter(game=game).first()
    if found is None:
        return {}
    if found.result:
        players, moves = cast(occupants_of(game, user.pk if user else None)), logged_moves(game)
        missed = {logged.ply for logged in moves if logged.source == Source.TIMEOUT}
        events = [logged.event for logged in moves]
        report = report_of(found.result, players, events, game.choice.engine, missed)
        unaided = {m.ply for m in moves if m.source in (Source.PLAYER, Source.PLAN)}
        own = [player for player in players if player.seat.is_here]
        steps = replayed(game).steps if own else []
        coached = [coaching(player, found.result, steps, players, unaided) for player in own]
        return {"report": report, "coached": coached, "reviewing": bool(found.due_at)}
    return {
        "reviewing": bool(found.due_at),
        "review_failed": not found.due_at,
        "percent": found.percent,
    }
