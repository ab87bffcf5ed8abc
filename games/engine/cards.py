"""The 67 red cards and the 12 queens."""

from collections.abc import Iterable
from enum import IntEnum, StrEnum


class Card(IntEnum):
    """A number card is worth its number; power cards sort after the numbers."""

    ONE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    KING = 11
    JESTER = 12
    KNIGHT = 13
    POTION = 14
    DRAGON = 15
    WAND = 16

    @property
    def is_number(self) -> bool:
        return self <= 10

    def __str__(self) -> str:
        return str(int(self)) if self <= 10 else self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


class Queen(StrEnum):
    ROSE = "rose"
    CAKE = "cake"
    RAINBOW = "rainbow"
    STARFISH = "starfish"
    MOON = "moon"
    SUNFLOWER = "sunflower"
    LADYBUG = "ladybug"
    PEACOCK = "peacock"
    CAT = "cat"
    DOG = "dog"
    PANCAKE = "pancake"
    HEART = "heart"


Cards = tuple[Card, ...]
Queens = tuple[Queen, ...]

# Module names, because looking up an enum member is slow and the arena does it millions of times.
KING, JESTER, KNIGHT, POTION = Card.KING, Card.JESTER, Card.KNIGHT, Card.POTION
DRAGON, WAND, ROSE = Card.DRAGON, Card.WAND, Queen.ROSE

HAND_SIZE = 5
BEDS = range(1, 13)
QUEENS: Queens = tuple(Queen)
POINTS = dict(zip(QUEENS, (5, 5, 5, 5, 10, 10, 10, 10, 15, 15, 15, 20), strict=True))
RIVAL = {Queen.CAT: Queen.DOG, Queen.DOG: Queen.CAT}
COPIES = dict.fromkeys(Card, 4) | {KING: 8, JESTER: 5, DRAGON: 3, WAND: 3}
DECK: Cards = tuple(card for card, copies in COPIES.items() for _ in range(copies))
CARD_NAMED = {str(card): card for card in Card}
QUEEN_NAMED = {str(queen): queen for queen in Queen}


def points(queens: Iterable[Queen]) -> int:
    return sum(map(POINTS.__getitem__, queens))


def spell(things: Iterable[Card | Queen]) -> str:
    return " ".join(map(str, things))


def read_cards(text: str) -> Cards:
    return tuple([CARD_NAMED[word] for word in text.split()])


def read_queens(text: str) -> Queens:
    return tuple([QUEEN_NAMED[word] for word in text.split()])
