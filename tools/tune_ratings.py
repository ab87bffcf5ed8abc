"""Compares rating settings on simulated players of known strength: `python -m tools.tune_ratings`.

A player of strength p plays a game as `baseline` with probability p, and otherwise as `easy`.
Each league has 40 regulars with some 300 games each and 80 newcomers with some 25.
"""

from collections import Counter
from random import Random
from statistics import mean

from openskill.models import BradleyTerryFull

from games.bots.arena import play_game
from games.engine import GUIDE
from games.play.outcomes import ranks
from games.stats import ratings

LEAGUES, GAMES, REGULARS, NEWCOMERS = 30, 4500, 40, 80
# beta, sigma, tau, caution, games needed for the board
LIBRARY_DEFAULT = (25 / 6, 25 / 3, 25 / 300, 3.0, 0)
CANDIDATES = [
    LIBRARY_DEFAULT,
    *(
        (beta, 6.0, 0.05, caution, 20)
        for beta in (6.0, 12.0, 25.0, 40.0)
        for caution in (0.0, 2.0, 3.0)
    ),
]
League = tuple[list[float], list[tuple[list[int], list[int]]]]


def league(seed: int) -> League:
    random = Random(seed)
    strengths = [random.random() for _ in range(REGULARS + NEWCOMERS)]
    results = []
    for _ in range(GAMES):
        size = random.choice([2, 2, 3, 3, 4, 4, 5])
        players = random.sample(range(REGULARS), size)
        if random.random() < 0.45:
            players[random.randrange(size)] = REGULARS + random.randrange(NEWCOMERS)
        styles = ["baseline" if random.random() < strengths[p] else "easy" for p in players]
        state, _ = play_game(styles, GUIDE, random)[0].replay()
        results.append((players, ranks(state, left=[False] * size, winners=state.winners)))
    return strengths, results


def board(played: League, setting: tuple[float, float, float, float, int]) -> list[int]:
    beta, sigma, tau, caution, needed = setting
    model, skills = (
        BradleyTerryFull(beta=beta, tau=tau),
        [ratings.Skill(25, sigma) for _ in played[0]],
    )
    games: Counter[int] = Counter()
    for players, order in played[1]:
        for player, skill in zip(
            players, ratings.rate([skills[p] for p in players], order, model), strict=True
        ):
            skills[player] = skill
        games.update(players)
    listed = [player for player in games if games[player] >= needed]
    return sorted(listed, key=lambda p: caution * skills[p].sigma - skills[p].mu)


if __name__ == "__main__":
    leagues = [league(seed) for seed in range(LEAGUES)]
    print("beta sigma tau caution needed | newcomer first | true strength of first, of top ten")
    for setting in CANDIDATES:
        boards = [(played[0], board(played, setting)) for played in leagues]
        newcomers = sum(order[0] >= REGULARS for _, order in boards)
        first, ten = (mean(s[p] for s, order in boards for p in order[:top]) for top in (1, 10))
        print(
            *(f"{value:.3g}" for value in setting),
            f"| {newcomers}/{LEAGUES} | {first:.2f} {ten:.2f}",
            flush=True,
        )
