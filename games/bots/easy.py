"""Plays like a young child: nothing wasteful, but cards get overlooked and long sums missed."""

from collections.abc import Sequence
from random import Random

from games.engine import Action, Event, Move, Phase, View, legal_moves
from games.engine.cards import RIVAL
from games.engine.legal import can_block
from games.engine.moves import ALLOW, BLOCK

# Set so that `easy` wins about a third of its two-player games against `baseline`.
SPOTS_ATTACK = 0.6
SPOTS_SUM = 0.3
SPOTS_PAIR = 0.7


def choose(view: View, history: Sequence[Event], random: Random) -> Move:
    if view.phase is Phase.DEFEND:
        return BLOCK if can_block(view) else ALLOW
    legal, own = legal_moves(view), view.own_queens
    # She forgets where the good queens sleep, but never a quarrel that she has seen.
    quarrels = {bed for bed, q in enumerate(view.seen, 1) if q and RIVAL.get(q) in own}
    wakings = [m for m in legal if m.bed and not m.queen and m.bed not in quarrels]
    attacks = [m for m in legal if m.queen]
    jesters = [m for m in legal if m.action is Action.JESTER]
    for chance, moves in (
        (1, wakings),
        (SPOTS_ATTACK, attacks),
        (1, jesters),
        (SPOTS_SUM, [m for m in legal if len(m.cards) == 3]),
        (SPOTS_PAIR, [m for m in legal if len(m.cards) == 2]),
        (1, [m for m in legal if len(m.cards) == 1 and m.cards[0].is_number]),
        (1, attacks),
    ):
        if moves and random.random() < chance:
            return random.choice(moves)
    return random.choice(legal)
