"""Table talk and notes."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.play.phrases import WARM_PHRASES
from games.play.services import notes, talk

from .game_page import note_form
from .readers import Request, SignedIn, reader
from .shared import game_action, game_for, whole_number


@game_action
def say(request: SignedIn, game_id: str) -> None:
    sent = {name: request.POST.get(name, "") for name in ("text", "sticker", "phrase", "name")}
    if {"text", "sticker"} & request.POST.keys() or sent["phrase"] in WARM_PHRASES:
        notes.leave(game_id=game_id, user=request.user, **sent)
        messages.success(request, _("Sent. It will wait until it is read."))
    else:
        talk.say(game_id=game_id, user_id=request.user.pk, phrase=sent["phrase"])


@game_action
def read_notes(request: SignedIn, game_id: str) -> None:
    up_to = whole_number(request.POST.get("note"), default=0, most=2**31 - 1)
    notes.mark_read(game_for(request, game_id), request.user.pk, up_to=up_to)


@require_safe
def form_for_a_note(request: Request, game_id: str) -> HttpResponse:
    """For a page that was made before the deal, when it was not known who would sit down."""
    game = game_for(request, game_id)
    if not request.htmx:
        return redirect("game", game_id)
    return render(request, "play/note_form.html", note_form(game, reader(request)))
