from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from tqdm import tqdm

from accounts.models import User
from games.play.models import Game, Status
from games.stats.services import demo, rebuilding
from sleepingqueens.runtime.database.backups import has_players
from sleepingqueens.runtime.processes.startup import require_database


class Command(BaseCommand):
    help = "Fill the database with simulated players and games that the engine really played."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=int, default=2000)
        parser.add_argument("--players", type=int, default=40)
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument(
            "--add-to-real-site", action="store_true", help="even if real people play here"
        )

    def handle(
        self, *, games: int, players: int, seed: int, add_to_real_site: bool, **options: Any
    ) -> None:
        if games < 1 or not 5 <= players <= 100_000:
            raise CommandError("Ask for at least 1 game, and 5 to 100,000 players.")
        require_database()
        if not add_to_real_site and has_players() and _has_real_players():
            raise CommandError(
                f"Real people play in the database {connection.settings_dict['NAME']}, and a demo "
                "cannot be undone. Unset DATABASE_URL and give SQ_DATA_DIR a new folder, "
                "or add --add-to-real-site."
            )
        call_command("migrate", verbosity=0)
        with tqdm(total=games, desc="Playing", unit="game") as progress:
            demo.fill(games=games, players=players, seed=seed, progress=progress.update)
        finished = Game.objects.filter(status=Status.FINISHED).count()
        with tqdm(total=finished, desc="Rating", unit="game") as progress:
            rebuilding.rebuild(progress.update)
        self.stdout.write(
            f"Added {games} games among {players} simulated players. See /leaderboard/."
        )


def _has_real_players() -> bool:
    return User.objects.filter(is_simulated=False).exists()
