"""How many of the review's clear mistakes get a specific reason."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from games.bots.arena import play_game
from games.bots.contrasts import contrast
from games.engine import RULE_SETS, Move, View, view_of

from .report import figure

GAMES = 1000


def mistakes(seed: int) -> Iterator[tuple[View, Move, Move]]:
    """Those of one seat in one simulated game: its view, its move, and the clearly better one."""
    from games.bots.hard.review import better_move
    from games.bots.hard.search import distinct_moves

    random = Random(f"coach:{seed}")
    levels = random.choices(("easy", "baseline"), k=random.randint(2, 5))
    record, _winners = play_game(levels, random.choice(list(RULE_SETS.values())), random)
    steps, seat = list(record.steps()), random.randrange(len(levels))
    history, styles = [step.event for step in steps], ["baseline"] * len(levels)
    for ply, (before, event, _after) in enumerate(steps):
        if event.seat == seat and len(distinct_moves(view := view_of(before, seat))) > 1:
            better, gap = better_move(view, history[:ply], styles, event.move, random)
            if gap.is_clear:
                yield view, event.move, better


def run() -> None:
    found = (contrast(*mistake) for seed in range(GAMES) for mistake in mistakes(seed))
    reasons = Counter(one[0] if one else "" for one in found)
    share = 100 * (1 - reasons[""] / reasons.total())
    name = f"of {reasons.total()} clear mistakes in {GAMES} games, those with a specific reason"
    figure(name, share, "%", least=90)
    figure(
        f"the commonest reason, {reasons.most_common(1)[0][0]}",
        100 * max(reasons.values()) / reasons.total(),
        "%",
    )
