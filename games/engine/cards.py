"""The 67 red cards, and the queens of each edition."""

from collections.abc import Iterable
from enum import Enum, IntEnum, StrEnum, auto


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
        return _WORDS[self]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


_WORDS = {card: str(card.value) if card.is_number else card.name.lower() for card in Card}


class Power(Enum):
    WAKES_A_FRIEND = auto()
    QUARRELS = auto()  # with her RIVAL
    PROTECTED = auto()  # from Knights and Potions


class Queen(StrEnum):
    """Her name, her points, the first edition that has her, and any power. In edition order."""

    points: int
    edition: str
    power: Power | None

    ROSE = "rose", 5, "classic", Power.WAKES_A_FRIEND
    CAKE = "cake", 5, "classic"
    RAINBOW = "rainbow", 5, "classic"
    STARFISH = "starfish", 5, "classic"
    MOON = "moon", 10, "classic"
    SUNFLOWER = "sunflower", 10, "classic"
    LADYBUG = "ladybug", 10, "classic"
    PEACOCK = "peacock", 10, "classic"
    CAT = "cat", 15, "classic", Power.QUARRELS
    DOG = "dog", 15, "classic", Power.QUARRELS
    PANCAKE = "pancake", 15, "classic"
    HEART = "heart", 20, "classic"

    ICECREAM = "icecream", 5, "deluxe"
    BUTTERFLY = "butterfly", 10, "deluxe"
    STRAWBERRY = "strawberry", 10, "deluxe", Power.PROTECTED
    BOOK = "book", 15, "deluxe"

    def __new__(
        cls, name: str, points: int = 0, edition: str = "", power: Power | None = None
    ) -> "Queen":
        queen = str.__new__(cls, name)
        queen._value_, queen.points, queen.edition, queen.power = name, points, edition, power
        return queen


Cards = tuple[Card, ...]
Queens = tuple[Queen, ...]

# Module names, because looking up an enum member is slow and the arena does it millions of times.
KING, JESTER, KNIGHT, POTION = Card.KING, Card.JESTER, Card.KNIGHT, Card.POTION
DRAGON, WAND, ROSE = Card.DRAGON, Card.WAND, Queen.ROSE

HAND_SIZE = 5
# Each edition has all the queens of those before it.
EDITIONS: dict[str, Queens] = {
    queen.edition: tuple(Queen)[:count] for count, queen in enumerate(Queen, 1)
}
QUEENS = EDITIONS["classic"]
POINTS = {queen: queen.points for queen in Queen}
WAKES_A_FRIEND = frozenset(queen for queen in Queen if queen.power is Power.WAKES_A_FRIEND)
PROTECTED = frozenset(queen for queen in Queen if queen.power is Power.PROTECTED)
RIVAL = {Queen.CAT: Queen.DOG, Queen.DOG: Queen.CAT}
COPIES = dict.fromkeys(Card, 4) | {KING: 8, JESTER: 5, DRAGON: 3, WAND: 3}
DECK: Cards = tuple(card for card, copies in COPIES.items() for _ in range(copies))
CARD_NAMED = {str(card): card for card in Card}
QUEEN_NAMED = {str(queen): queen for queen in Queen}


def points(queens: Iterable[Queen]) -> int:
    return sum(map(POINTS.__getitem__, queens))


def without(cards: Cards, gone: Cards) -> Cards:
    left = list(cards)
    for card in gone:
        if card in left:
            left.remove(card)
    return tuple(left)


def spell(things: Iterable[Card | Queen]) -> str:
    return " ".join(map(str, things))


def read_cards(text: str) -> Cards:
    return tuple([CARD_NAMED[word] for word in text.split()])


def read_queens(text: str) -> Queens:
    return tuple([QUEEN_NAMED[word] for word in text.split()])
