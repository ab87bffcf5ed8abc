"""The rating model: openskill's, set for a game of much luck. docs/ratings.md has the tuning."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

PROVISIONAL_GAMES = 20
BOARD_OPPONENTS = 5  # different ones, in rated games, for the all-time board
BETA, SIGMA, TAU, CAUTION = 40.0, 6.0, 0.05, 2.0


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = SIGMA

    @property
    def rating(self) -> float:
        """What players see: a cautious estimate, on a scale where a newcomer has 1,000."""
        return 1000 + 20 * (self.mu - 25 - CAUTION * (self.sigma - SIGMA))


# The ladder's fixed points, from each bot's share of two-player games against `baseline`.
BOT_SKILLS = {
    level: Skill(25 + math.sqrt(2) * BETA * math.log(share / (1 - share)), 1)
    for level, share in {"easy": 0.35, "baseline": 0.5, "hard": 0.57}.items()
}
MODEL = BradleyTerryFull(beta=BETA, tau=TAU)


def rate(
    skills: Sequence[Skill], ranks: Sequence[int], model: BradleyTerryFull = MODEL
) -> list[Skill]:
    teams = [[model.rating(mu=skill.mu, sigma=skill.sigma)] for skill in skills]
    rated = model.rate(teams, ranks=[float(rank) for rank in ranks])
    return [Skill(player.mu, player.sigma) for (player,) in rated]
