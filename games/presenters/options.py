"""A game's options in words."""

from django.utils.translation import gettext_lazy as _

from games.models import PACES, Ending, Unrated
from games.selectors.policy import NoSeat
from games.selectors.tables import Summary

PACE_NAMES = {
    "none": _("No deadline"),
    "live": _("Live: a minute a move"),
    "12h": _("12 hours a move"),
    "1d": _("1 day a move"),
    "3d": _("3 days a move"),
    "7d": _("7 days a move"),
}
RULE_NAMES = {"guide": _("Classic"), "publisher": _("As in the box")}
# A chip's value, its word, and the line that explains it.
PACE_CHIPS = (
    ("none", _("No hurry"), _("Move whenever you like. There is no clock.")),
    ("live", _("Right now"), _("Everyone stays at the table, with a minute for each move.")),
    ("3d", _("Over days"), _("Three days for each move, and a nudge when it is your turn.")),
)
OTHER_PACES = tuple((key, PACE_NAMES[key]) for key in ("12h", "1d", "7d"))
RULE_CHIPS = (
    (
        "guide",
        RULE_NAMES["guide"],
        _("A Jester counts from the next player. After a block, the turn goes back a seat."),
    ),
    (
        "publisher",
        RULE_NAMES["publisher"],
        _("A Jester counts from whoever played him. After a block, play goes on as usual."),
    ),
)
NO_SEAT_BECAUSE = {
    NoSeat.CLOSED: _("This table is closed."),
    NoSeat.STARTED: _("The game has already started."),
    NoSeat.UNWELCOME: _("You cannot join this table."),
    NoSeat.FULL: _("There is no free seat."),
    NoSeat.HELD: _("The seats that are left are saved for invited players."),
}
UNRATED_BECAUSE = {
    Unrated.CASUAL: _("Not rated: this table was made just for fun."),
    Unrated.BOTS: _("Not rated: a bot is playing."),
    Unrated.GUESTS: _("Not rated: a guest is playing."),
    Unrated.SHARED_DEVICE: _("Not rated: players share a device."),
    Unrated.SAME_GROUP: _("Not rated: these same players have had five rated games in a day."),
    Unrated.LEFT_EARLY: _("Not rated: someone left before everyone had two turns."),
}
_PACE_KEYS = {pace: key for key, pace in PACES.items()}


def chips() -> dict[str, object]:
    return {"pace": PACE_CHIPS, "other_paces": OTHER_PACES, "rules": RULE_CHIPS}


def option_labels(summary: Summary) -> list[str]:
    # A damaged row must not take a whole list of games down.
    labels = [
        PACE_NAMES.get(_PACE_KEYS.get(summary.pace, ""), "?"),
        RULE_NAMES.get(summary.rules, "?"),
    ]
    # A game that closed with no result changed nobody's rating.
    is_rated = summary.is_rated and summary.ending not in (Ending.ABANDONED, Ending.TOO_LONG)
    labels += [_("Rated")] * is_rated + [_("From memory")] * summary.from_memory
    if summary.lost_its_rating:
        labels.append(UNRATED_BECAUSE[Unrated.LEFT_EARLY])
    if summary.had_stand_in:
        labels.append(_("The Medium bot stood in for the Hard bot, so it counts as Medium."))
    return list(map(str, labels))
