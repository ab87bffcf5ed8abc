"""A keeper's page of the notes at their children's tables."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from games.circles import selectors
from games.circles.models import Member
from games.circles.services import keeping
from games.play.presenters.notes import shown_note
from games.play.views.readers import Request
from games.play.views.shared import whole_number

from .shared import for_keepers, number

PAGE = 100


@for_keepers
def page(request: Request, own: Member) -> HttpResponse:
    circle, asked = own.circle, request.POST.get("do")
    if asked in ("on", "off"):
        keeping.set_notes(circle_id=circle.id, user=own.user, are_on=asked == "on")
    elif asked == "remove":
        keeping.remove_note(circle_id=circle.id, user=own.user, note_id=number(request, "note"))
    if request.method == "POST":
        return redirect("circle_notes", circle.id)
    notes = selectors.notes_near_children(circle).select_related("game", "author").order_by("-pk")
    if before := whole_number(request.GET.get("before"), default=0, most=2**31 - 1):
        notes = notes.filter(pk__lt=before)
    found = list(notes[: PAGE + 1])
    context = {
        "circle": circle,
        "notes": [(note, shown_note(note.game, note)) for note in found[:PAGE]],
        "older": found[PAGE - 1].pk if len(found) > PAGE else None,
    }
    return render(request, "circles/notes.html", context)
