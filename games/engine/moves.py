"""Moves and their notation."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from .cards import CARD_NAMED, HAND_SIZE, QUEEN_NAMED, Card, Cards, Queen
from .errors import MalformedMove, excerpt, gettext_noop

MAX_MOVE_LENGTH = 200


class Action(StrEnum):
    DISCARD = "discard"
    KING = "king"
    JESTER = "jester"
    KNIGHT = "knight"
    POTION = "potion"
    WAKE = "wake"
    BLOCK = "block"
    ALLOW = "allow"


ANSWERS = (Action.WAKE, Action.BLOCK, Action.ALLOW)  # the moves that use up no turn


class Move(NamedTuple):
    action: Action
    cards: Cards = ()
    queen: Queen | None = None
    bed: int = 0  # 0: the move names no bed

    def __str__(self) -> str:
        return " ".join(str(p) for p in (self.action, *self.cards, self.queen, self.bed) if p)

    @staticmethod
    def parse(text: str) -> "Move":
        """Read a move in any letter case and spacing, with a discard's cards in any order."""
        if len(text) > MAX_MOVE_LENGTH:
            raise MalformedMove(gettext_noop("That is too long to be a move."))
        return _parse(text)


PLAY_JESTER, BLOCK, ALLOW = Move(Action.JESTER), Move(Action.BLOCK), Move(Action.ALLOW)

_EXAMPLES = {
    Action.DISCARD: "discard 2 3 5",
    Action.KING: "king 7",
    Action.JESTER: "jester",
    Action.KNIGHT: "knight moon",
    Action.POTION: "potion moon 7",
    Action.WAKE: "wake 7",
    Action.BLOCK: "block",
    Action.ALLOW: "allow",
}
_BED_NAMED = {str(bed): bed for bed in range(1, len(Queen) + 1)}  # of any edition


@lru_cache(maxsize=2048)
def _parse(text: str) -> Move:
    words = normalize("NFKC", text).lower().split()
    if not words:
        raise MalformedMove(gettext_noop("No move was given."))
    if words[0] not in _EXAMPLES:
        raise MalformedMove(gettext_noop("“%(word)s” is not a move."), word=excerpt(words[0]))
    action = Action(words[0])
    match action, words[1:]:
        case Action.DISCARD, names if 1 <= len(names) <= HAND_SIZE:
            return Move(action, cards=tuple(sorted(map(parse_card, names))))
        case Action.KING | Action.WAKE, [bed]:
            return Move(action, bed=_parse_bed(bed))
        case Action.KNIGHT, [queen]:
            return Move(action, queen=parse_queen(queen))
        case Action.POTION, [queen, bed]:
            return Move(action, queen=parse_queen(queen), bed=_parse_bed(bed))
        case Action.JESTER | Action.BLOCK | Action.ALLOW, []:
            return Move(action)
    raise MalformedMove(
        gettext_noop("Write this move like “%(example)s”."), example=_EXAMPLES[action]
    )


def parse_card(word: str) -> Card:
    if word not in CARD_NAMED:
        raise MalformedMove(gettext_noop("There is no card called “%(word)s”."), word=excerpt(word))
    return CARD_NAMED[word]


def parse_queen(word: str) -> Queen:
    if word not in QUEEN_NAMED:
        raise MalformedMove(
            gettext_noop("There is no queen called “%(word)s”."), word=excerpt(word)
        )
    return QUEEN_NAMED[word]


def _parse_bed(word: str) -> int:
    if word.lstrip("0") not in _BED_NAMED:
        raise MalformedMove(gettext_noop("There is no bed %(word)s."), word=excerpt(word))
    return _BED_NAMED[word.lstrip("0")]
