"""The guided first game: a stacked deck, played on the real engine."""

from collections import Counter
from dataclasses import replace
from functools import cache

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from games.engine import DECK, GUIDE, Move, Record
from games.engine.cards import read_cards, read_queens
from games.play.presenters.game import Scenario
from games.play.presenters.table import Table
from games.play.selectors.tables import Occupant

_QUEENS = "cake cat moon starfish sunflower rose dog ladybug heart rainbow peacock pancake"
_TOP_OF_DECK = (
    "king 2 3 5 jester  king knight potion 9 8 "  # the two hands
    "dragon 7 wand potion knight king king 2 4 6 1 3 10 5 6"
)
# Each move, with what the learner is told before it. The others are Pip's.
SCRIPT = [
    ("king 2", gettext_noop("Wake queens to win! Tap your King, then the glowing bed.")),
    ("king 9", ""),
    ("discard 2 3 5", gettext_noop("Swap numbers that add up: tap 2, 3 and 5, then Discard.")),
    ("knight cat", ""),
    ("block", gettext_noop("A Knight wants your queen! Your Dragon can stop him.")),
    ("jester", gettext_noop("Play the Jester. He turns up a card and counts round the table.")),
    ("wake 6", gettext_noop("He counted 2: Pip, then you. Wake the glowing bed.")),
    ("wake 7", gettext_noop("The Rose Queen always wakes a friend. Pick one more!")),
    ("potion cat 2", ""),
    (
        "block",
        gettext_noop("Cats and dogs never share a home. Now, a Potion! Stop it with your Wand."),
    ),
    (
        "potion heart 9",
        gettext_noop("Your own Potion: tap it, then Pip’s queen, then the empty bed."),
    ),
    ("allow", ""),
    ("king 3", ""),
    ("knight moon", gettext_noop("Send your Knight: tap him, then Pip’s queen.")),
    ("allow", ""),
    ("discard 9", ""),
    ("king 9", gettext_noop("Tap your King, then the Heart Queen’s bed. She makes 50 points!")),
]


@cache
def _record() -> Record:
    top = read_cards(_TOP_OF_DECK)
    deck = top + tuple((Counter(DECK) - Counter(top)).elements())
    moves = [Move.parse(notation) for notation, _advice in SCRIPT]
    return Record(GUIDE, ("", "easy"), read_queens(_QUEENS), deck, moves)


def next_stop(ply: int) -> int:
    """The first ply from `ply` on at which the learner moves, or the end."""
    return next((n for n in range(ply, len(SCRIPT)) if SCRIPT[n][1]), len(SCRIPT))


def expected_move(ply: int) -> Move | None:
    return _record().moves[ply] if ply < len(SCRIPT) else None


def lesson_table(ply: int, learner: User | None = None) -> Table:
    move, record = expected_move(ply), replace(_record(), moves=_record().moves[:ply])
    ranks = (None, None) if move else (1, 2)
    # Translators: The player’s name in the guided game.
    name, face = (learner.name, learner.avatar) if learner else (_("Newcomer"), "jester")
    occupants = [
        Occupant(0, name, face, rank=ranks[0]),
        Occupant(1, bot="easy", rank=ranks[1]),
    ]
    table = Scenario(record, 0, occupants, _(SCRIPT[ply][1]) if move else "").table(
        with_result=not move
    )
    if move:
        table.moves, table.helper_move = [move], str(move)
        wanted = {*map(str, move.cards), str(move.action)}
        if table.phase == "turn":
            table.hand = [h._replace(is_playable=str(h.face.card) in wanted) for h in table.hand]
    return table
