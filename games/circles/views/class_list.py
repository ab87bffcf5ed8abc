"""Adding children: a paste, its grid to tick, and the names to check."""

from collections import defaultdict
from contextlib import suppress
from hashlib import sha256
from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.names import MAX_LENGTH
from games.circles import limits
from games.circles.models import Member
from games.circles.pasting.grid import Reading, Row, Ticks, names_in
from games.circles.pasting.guessing import Guess, guess
from games.circles.services import children, joining
from games.play.refusals import Invalid, Refused
from games.play.views.game_page import fragment
from games.play.views.readers import Request

from .shared import for_keepers

LONGEST_SHOWN = 100  # of a name that is too long anyway
QUOTED_LINES = 5
_UNEDITED = "\0"  # no form can send it


@for_keepers
def add(request: Request, own: Member) -> HttpResponse:
    """Only what the page showed is added. After any other change it is shown again."""
    pasted, status = "\n".join(request.POST.get("names", "").splitlines()), 200
    context: dict[str, Any] = {"circle": own.circle, "pasted": pasted}
    try:
        if request.method == "POST":
            children.require_account(own.user)
            found = _read(pasted)
            shown = _shown_before(request.POST, pasted, found)
            ticks = _ticks(request.POST, found, is_fresh=shown is None)
            names = _names(request.POST, found.rows, ticks, shown)
            listed = children.sort_out(own.circle, names)
            context |= _grid(found, ticks) | {"shown": _state(pasted, ticks, listed)}
            new = [one.name for one in listed if one.is_new]
            joining.require_room(own.circle, len(new))
            if "add" in request.POST and request.POST.get("shown") == context["shown"]:
                children.add(circle_id=own.circle_id, user=own.user, names=new)
                return redirect("cards", own.circle_id)
            context |= {"listed": listed, "count": len(new)}
    except Refused as refusal:
        context["refusal"], status = str(refusal), refusal.status
    if request.htmx:
        return fragment(request, "circles/class_list.html", context, status=status)
    return render(request, "circles/add_children.html", context, status=status)


def _read(pasted: str) -> Guess:
    if len(pasted) > limits.PASTED_LENGTH:
        raise Invalid("list_too_long", _("That is over 20,000 characters. Paste only the names."))
    if not any(map(str.isalpha, pasted)):
        raise Invalid("list_is_empty", _("There is no name in that. Put one on each line."))
    found = guess(pasted)
    if len(found.rows) > limits.PASTED_ROWS:
        said = _(
            "That is over %(rows)s lines or names, and a circle has room for %(limit)s members."
        )
        raise Invalid("list_too_long", said % {"rows": limits.PASTED_ROWS, "limit": limits.MEMBERS})
    return found


def _state(pasted: str, ticks: Ticks, listed: list[children.Listed]) -> str:
    """What a page showed: of which paste, with which ticks, and with which warnings."""
    warned = [(n, one.name) for n, one in enumerate(listed) if one.problem or one.has_a_twin]
    numbers = (",".join(map(str, sorted(ticked))) for ticked in ticks[:2])
    return "|".join([_digest(pasted.strip()), *numbers, ticks.reading, _digest(warned)])


def _shown_before(sent: QueryDict, pasted: str, found: Guess) -> Ticks | None:
    with suppress(ValueError):
        of, rows, columns, reading, _warned = sent.get("shown", "").split("|")
        if of == _digest(pasted.strip()):
            return _within(found, rows.split(","), columns.split(","), reading)
    return None


def _ticks(sent: QueryDict, found: Guess, *, is_fresh: bool) -> Ticks:
    if is_fresh:
        return found.ticks if found.is_sure else Ticks()
    if sent.get("answer") in tuple(Reading):
        return found.ticks._replace(reading=Reading(str(sent["answer"])))
    return _within(found, sent.getlist("row"), sent.getlist("column"), sent.get("reading", ""))


def _within(found: Guess, rows: list[str], columns: list[str], reading: str) -> Ticks:
    def ticked(sent: list[str], count: int) -> frozenset[int]:
        return frozenset(n for n in range(count) if str(n) in sent)

    return Ticks(
        ticked(rows, len(found.rows)),
        ticked(columns, _width(found.rows)),
        Reading(reading) if reading in tuple(Reading) else Reading.EACH,
    )


def _names(sent: QueryDict, rows: list[Row], ticks: Ticks, shown: Ticks | None) -> list[str]:
    """A name that was edited stays so while its cells are ticked, in either order."""
    edited: defaultdict[object, list[str]] = defaultdict(list)
    before = zip(names_in(rows, shown or Ticks()), sent.getlist("child"), strict=False)
    for (row, name), typed in before:
        edited[row, *sorted(name)].append(typed if typed != _shortened(name) else _UNEDITED)
    names = []
    for row, name in names_in(rows, ticks):
        typed = kept.pop(0) if (kept := edited[row, *sorted(name)]) else _UNEDITED
        names.append((_shortened(name) if typed == _UNEDITED else typed)[:LONGEST_SHOWN])
    return names


def _shortened(name: str) -> str:
    """Drops words from the end until the name fits."""
    words = name.split()
    while len(" ".join(words)) > MAX_LENGTH and len(words) > 1:
        words.pop()
    return " ".join(words)


def _grid(found: Guess, ticks: Ticks) -> dict[str, Any]:
    is_asking = not (found.is_sure or ticks.rows)
    basis = found.ticks if is_asking else ticks
    several = [n for n in sorted(basis.rows) if len(found.rows[n].cells) > 1][:1]
    sample = basis._replace(rows=frozenset(several if len(basis.columns) > 1 else ()))
    readings = [
        (reading, [name for _row, name in names_in(found.rows, sample._replace(reading=reading))])
        for reading in Reading
    ]
    below = range(min(ticks.rows, default=len(found.rows)), len(found.rows))  # titles are above
    passed_over = [" ".join(found.rows[n].cells) for n in below if n not in ticks.rows]
    return {
        "passed_over": passed_over[:QUOTED_LINES],
        "rows": found.rows,
        "columns": range(_width(found.rows)),
        "ticks": ticks,
        "unticked": len(found.rows) - len(ticks.rows),
        "readings": [(reading, names) for reading, names in readings if names],
        "is_asking": is_asking,
    }


def _width(rows: list[Row]) -> int:
    return max((len(row.cells) for row in rows), default=0)


def _digest(thing: object) -> str:
    return sha256(ascii(thing).encode()).hexdigest()[:16]
