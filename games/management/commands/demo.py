from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from tqdm import tqdm

from games.models import Game, Status
from games.services import demo, ledger
from sleepingqueens.startup import require_database


class Command(BaseCommand):
    help = "Fill the database with simulated players and games that the engine really played."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=int, default=2000)
        parser.add_argument("--players", type=int, default=40)
        parser.add_argument("--seed", type=int, default=0)

    def handle(self, *, games: int, players: int, seed: int, **options: Any) -> None:
        if games < 1 or not 5 <= players <= 100_000:
            raise CommandError("Ask for at least 1 game, and 5 to 100,000 players.")
        require_database()
        call_command("migrate", verbosity=0)
        with tqdm(total=games, desc="Playing", unit="game") as progress:
            demo.fill(games=games, players=players, seed=seed, progress=progress.update)
        finished = Game.objects.filter(status=Status.FINISHED).count()
        with tqdm(total=finished, desc="Rating", unit="game") as progress:
            ledger.rebuild(progress.update)
        self.stdout.write(
            f"Added {games} games among {players} simulated players. See /leaderboard/."
        )
