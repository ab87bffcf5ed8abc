"""A second, fast copy of the rules for playouts. A differential test holds it to the engine.

A table is one array of integers, laid out below. It has no beds: a sleeper is seen or unseen.
A set of cards is one integer with three bits for each kind. A move is `action + 8 * argument`.
"""

from games.engine import Queen
from games.engine.cards import COPIES, Power

from .jit import Ints, compiled

PLAYERS, GOAL_QUEENS, GOAL_POINTS, JESTER_OFFSET, BLOCK_STEP = range(5)
PHASE, TURN, MOVER, ATTACK, WINNERS, TOP, BOTTOM, HERO, SLEEPERS, NEXT_UNSEEN = range(5, 15)
HAND, SCORE, COUNT, DICE = 15, 20, 25, 30  # by seat; the sixth die shuffles
QUEEN_COUNT, PRODUCTS, COUNTS_QUEENS, HAS_GOAL = range(36, 40)  # an edition's queens come first
OWNER = 40  # by queen
UNSEEN_ORDER = OWNER + len(Queen)
DISCARDED = UNSEEN_ORDER + len(Queen)  # by card, from 1
PILE = DISCARDED + 17
SIZE = PILE + 67

IN_TURN, IN_WAKE, IN_DEFEND, IS_OVER = range(4)
DISCARD, PLAY_KING, PLAY_JESTER, PLAY_KNIGHT, PLAY_POTION, WAKE, BLOCK, ALLOW = range(8)
NO_MOVE = -1
KING, JESTER, KNIGHT, POTION, DRAGON, WAND = range(11, 17)
QUEEN_NUMBER = {queen: number for number, queen in enumerate(Queen)}
ROSE, CAT, DOG = (QUEEN_NUMBER[queen] for queen in (Queen.ROSE, Queen.CAT, Queen.DOG))
ANY_UNSEEN = len(Queen)  # in place of a queen
UNSEEN, SEEN = -1, -2  # in place of an owner
SHUFFLER = 5

WORTH = tuple(queen.points for queen in Queen)
EVEN_WORTH = 10  # of every queen where only their number counts; the goal in points then agrees
# The queens who have each power, a bit for each.
FRIENDLY, PROTECTED = (
    sum(1 << number for queen, number in QUEEN_NUMBER.items() if queen.power is power)
    for power in (Power.WAKES_A_FRIEND, Power.PROTECTED)
)
IN_DECK = (0, *COPIES.values())


@compiled
def one(card: int) -> int:
    return 1 << 3 * (card - 1)


@compiled
def held(cards: int, card: int) -> int:
    return cards >> 3 * (card - 1) & 7


@compiled
def roll(t: Ints, die: int, sides: int) -> int:
    """Each seat has a die of its own, so that one seat's choice leaves the others' luck alone."""
    t[DICE + die] = t[DICE + die] * 6364136223846793005 + 1442695040888963407
    return int((t[DICE + die] >> 33 & 0x7FFFFFFF) * sides >> 31)


@compiled
def shuffle(t: Ints, first: int, count: int) -> None:
    for i in range(count - 1, 0, -1):
        j = roll(t, SHUFFLER, i + 1)
        t[first + i], t[first + j] = t[first + j], t[first + i]


@compiled
def quarrels(t: Ints, seat: int, queen: int) -> bool:
    return bool((queen == CAT or queen == DOG) and t[OWNER + CAT + DOG - queen] == seat)


@compiled
def worth(t: Ints, queen: int) -> int:
    return EVEN_WORTH if t[COUNTS_QUEENS] else WORTH[queen]


@compiled
def can_attack(t: Ints, seat: int, queen: int, knight: bool) -> bool:
    owner = t[OWNER + queen]
    if owner < 0 or owner == seat or PROTECTED >> queen & 1:
        return False
    return not (knight and quarrels(t, seat, queen))


@compiled
def reaches_goal(t: Ints, seat: int, more: int) -> bool:
    """With one more queen, who is worth this much."""
    enough = t[COUNT + seat] + 1 >= t[GOAL_QUEENS] or t[SCORE + seat] + more >= t[GOAL_POINTS]
    return bool(enough and t[HAS_GOAL])


@compiled
def would_win(t: Ints, seat: int, queen: int) -> bool:
    return reaches_goal(t, seat, worth(t, queen))


@compiled
def _draw(t: Ints, seat: int) -> int:
    if t[TOP] == t[BOTTOM]:
        size = 0
        for card in range(1, 17):
            for _ in range(t[DISCARDED + card]):
                t[PILE + size] = card
                size += 1
            t[DISCARDED + card] = 0
        t[TOP], t[BOTTOM] = 0, size
        shuffle(t, PILE, size)
    # Either end of a shuffled pile is as good. With the thinking seat at the bottom, the others
    # get the same cards whichever move it tries, which takes much noise out of a comparison.
    if seat == t[HERO]:
        t[BOTTOM] -= 1
        return int(t[PILE + t[BOTTOM]])
    t[TOP] += 1
    return int(t[PILE + t[TOP] - 1])


@compiled
def _lay_down(t: Ints, seat: int, card: int) -> None:
    t[HAND + seat] -= one(card)
    t[DISCARDED + card] += 1


@compiled
def _end_turn(t: Ints, draws: int, step: int) -> None:
    seat = t[TURN]
    for _ in range(draws):
        t[HAND + seat] += one(_draw(t, seat))
    t[PHASE] = IN_TURN
    t[TURN] = t[MOVER] = (seat + step) % t[PLAYERS]


@compiled
def _gain(t: Ints, seat: int, queen: int) -> bool:
    """Give the queen to the seat; true if that ends the game."""
    if would_win(t, seat, queen):
        t[WINNERS] = 1 << seat
    t[OWNER + queen] = seat
    t[COUNT + seat] += 1
    t[SCORE + seat] += worth(t, queen)
    if t[WINNERS] == 0 and t[SLEEPERS] == 0:
        best = 0
        for other in range(t[PLAYERS]):
            best = max(best, t[SCORE + other])
        for other in range(t[PLAYERS]):
            if t[SCORE + other] == best:
                t[WINNERS] |= 1 << other
    if t[WINNERS]:
        t[PHASE] = IS_OVER
    return bool(t[WINNERS])


@compiled
def _wake(t: Ints, seat: int, queen: int) -> None:
    if queen == ANY_UNSEEN:
        queen = t[UNSEEN_ORDER + t[NEXT_UNSEEN]]
        t[NEXT_UNSEEN] += 1
    if quarrels(t, seat, queen):
        t[OWNER + queen] = SEEN
    else:
        t[SLEEPERS] -= 1
        if _gain(t, seat, queen):
            return
        if FRIENDLY >> queen & 1:
            t[PHASE] = IN_WAKE
            return
    _end_turn(t, 1, 1)


@compiled
def _jester(t: Ints, seat: int) -> None:
    _lay_down(t, seat, JESTER)
    card = _draw(t, seat)
    if card > 10:
        t[HAND + seat] += one(card)
    else:
        t[DISCARDED + card] += 1
        t[PHASE], t[MOVER] = IN_WAKE, (seat + card + t[JESTER_OFFSET]) % t[PLAYERS]


@compiled
def _allow(t: Ints, seat: int) -> None:
    queen = t[ATTACK] >> 3
    t[COUNT + seat] -= 1
    t[SCORE + seat] -= worth(t, queen)
    if t[ATTACK] & 7 == PLAY_POTION:
        t[OWNER + queen] = SEEN
        t[SLEEPERS] += 1
    elif _gain(t, t[TURN], queen):
        return
    _end_turn(t, 1, 1)


@compiled
def guard_against(attack: int) -> int:
    return DRAGON if attack & 7 == PLAY_KNIGHT else WAND


@compiled
def apply(t: Ints, move: int) -> None:
    """Make a move that is known to be legal."""
    seat, action, argument = t[MOVER], move & 7, move >> 3
    if action == DISCARD:
        t[HAND + seat] -= argument
        draws = 0
        for card in range(1, 17):
            t[DISCARDED + card] += held(argument, card)
            draws += held(argument, card)
        _end_turn(t, draws, 1)
    elif action == PLAY_KING or action == WAKE:
        if action == PLAY_KING:
            _lay_down(t, seat, KING)
        _wake(t, seat, argument)
    elif action == PLAY_JESTER:
        _jester(t, seat)
    elif action == BLOCK:
        _lay_down(t, seat, guard_against(t[ATTACK]))
        _end_turn(t, 1, t[BLOCK_STEP])
        t[HAND + seat] += one(_draw(t, seat))
    elif action == ALLOW:
        _allow(t, seat)
    else:
        _lay_down(t, seat, KNIGHT if action == PLAY_KNIGHT else POTION)
        t[PHASE], t[ATTACK], t[MOVER] = IN_DEFEND, move, t[OWNER + argument]
