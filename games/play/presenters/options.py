"""A game's options in words."""

from django.utils.translation import gettext_lazy as _

from games.play.models import PACES, Ending, Unrated
from games.play.rule_choice import NORMAL, RuleChoice
from games.play.selectors.policy import NoSeat
from games.play.selectors.tables import Summary

PACE_NAMES = {
    "none": _("No deadline"),
    "live": _("Live: a minute a move"),
    "12h": _("12 hours a move"),
    "1d": _("1 day a move"),
    "3d": _("3 days a move"),
    "7d": _("7 days a move"),
}
# Translators: The usual rules.
RULE_NAMES = {"guide": _("Normal"), "publisher": _("As in the box")}
# A chip's value, its word, and the line that explains it.
PACE_CHIPS = (
    # Translators: Answers “When do you play?”: live, with a clock.
    ("live", _("Now"), _("Everyone stays at the table, with a minute for each move.")),
    # Translators: Answers “When do you play?”: with no clock.
    ("none", _("Whenever"), _("Today or all week. There is no clock, and we can remind you.")),
)
DEADLINES = tuple((key, PACE_NAMES[key]) for key in ("12h", "1d", "3d", "7d"))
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
PRESET_CHIPS = (
    (NORMAL, RULE_NAMES["guide"], _("Be the first with enough queens or enough points.")),
    (
        "little",
        # Translators: The name of the simple rules for small children.
        _("Little ones"),
        _(
            "No points: just collect queens. A helper finds the sums, and one device shows all its cards."
        ),
    ),
    ("house", _("House rules"), _("Pick and mix, the way you play at home.")),
)
PRESET_NAMES = {"classic": RULE_NAMES["guide"], "box": RULE_NAMES["publisher"]} | {
    value: word for value, word, _line in PRESET_CHIPS if value != NORMAL
}
# For each of the further options, its question and its chips, the default first.
SWITCHES = {
    "edition": (
        _("How many queens?"),
        (
            ("classic", _("12 queens"), _("Twelve queens asleep in twelve beds.")),
            (
                "deluxe",
                _("16 queens"),
                _("Four more queens. No Knight or Potion can touch the Strawberry Queen."),
            ),
        ),
    ),
    "equations": (
        _("Which sums?"),
        (
            # Translators: Answers “Which sums?”.
            ("sums", _("Adding"), _("Swap numbers that add up, like 2 + 3 = 5.")),
            (
                "products",
                # Translators: Answers “Which sums?”.
                _("Multiplying"),
                _("You may also swap numbers that multiply, like 2 × 3 = 6."),
            ),
        ),
    ),
    "win_by": (
        _("How do you win?"),
        (
            (
                "either",
                _("Queens or points"),
                _("Be the first with enough queens or enough points."),
            ),
            (
                "queens",
                _("Only queens"),
                _("Points do not count. Be the first with enough queens."),
            ),
            (
                "all_awake",
                _("Wake them all"),
                _("Play until every queen is awake. The most points win."),
            ),
        ),
    ),
}
NO_SEAT_BECAUSE = {
    NoSeat.CLOSED: _("This table is closed."),
    NoSeat.STARTED: _("The game has already started."),
    NoSeat.UNWELCOME: _("You cannot join this table."),
    NoSeat.FULL: _("There is no free seat."),
    NoSeat.HELD: _("The seats that are left are saved for invited players."),
}
UNRATED_BECAUSE = {
    Unrated.CASUAL: _("Not rated: this table was made just for fun."),
    Unrated.HOUSE_RULES: _("Not rated: this table has house rules."),
    Unrated.BOTS: _("Not rated: a bot is playing."),
    Unrated.GUESTS: _("Not rated: a guest is playing."),
    Unrated.SHARED_DEVICE: _("Not rated: players share a device."),
    Unrated.SAME_GROUP: _("Not rated: these same players have had five rated games in a day."),
    Unrated.LEFT_EARLY: _("Not rated: someone left before everyone had two turns."),
}
_PACE_KEYS = {pace: key for key, pace in PACES.items()}


def chips() -> dict[str, object]:
    paces = {"pace": PACE_CHIPS, "deadlines": DEADLINES}
    return {**paces, "rules": RULE_CHIPS, "presets": PRESET_CHIPS, **SWITCHES}


def departures(choice: RuleChoice) -> list[tuple[str, str]]:
    """The word and the line for each way in which these rules differ from the classic ones."""
    found = [chip for chip in PRESET_CHIPS if chip[0] == choice.kind == "little"]
    found += [chip for chip in RULE_CHIPS[1:] if chip[0] == choice.rules]
    for name, (_question, switch) in SWITCHES.items():
        found += [chip for chip in switch[1:] if chip[0] == getattr(choice, name)]
    return [
        (str(word), str(line))
        for _value, word, line in found[: 1 if choice.kind == "little" else None]
    ]


def rule_labels(choice: RuleChoice) -> list[str]:
    return [word for word, _line in departures(choice)] or [str(RULE_NAMES.get(choice.rules, "?"))]


def option_labels(summary: Summary) -> list[str]:
    # A damaged row must not take a whole list of games down.
    labels = [PACE_NAMES.get(_PACE_KEYS.get(summary.pace, ""), "?"), *rule_labels(summary.choice)]
    # A game that closed with no result changed nobody's rating.
    is_rated = summary.is_rated and summary.ending not in (Ending.ABANDONED, Ending.TOO_LONG)
    is_rated &= not summary.choice.is_house  # house rules are never rated, whatever was asked
    # Translators: A game that changes its players’ ratings.
    labels += [_("Rated")] * is_rated + [_("From memory")] * summary.from_memory
    if summary.lost_its_rating:
        labels.append(UNRATED_BECAUSE[Unrated.LEFT_EARLY])
    if summary.had_stand_in:
        labels.append(_("The Medium bot stood in for the Hard bot, so it is rated as Medium."))
    return list(map(str, labels))
