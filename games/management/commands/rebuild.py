from typing import Any

from django.core.management import BaseCommand
from tqdm import tqdm

from games.play.models import Game, Status
from games.stats.services.rebuilding import rebuild
from sleepingqueens.runtime.processes.startup import require_migrated_database


class Command(BaseCommand):
    help = "Recompute all ratings and stats from the move logs."

    def handle(self, **options: Any) -> None:
        require_migrated_database()
        total = Game.objects.filter(status=Status.FINISHED).count()
        faults: dict[str, str] = {}
        with tqdm(total=total, unit="game", delay=1, leave=False) as progress:
            rebuild(progress.update, lambda game, fault: faults.update({game.id: fault}))
        for game_id, fault in faults.items():
            self.stdout.write(f"{game_id}: skipped, because {fault}")
        self.stdout.write(f"Rebuilt ratings and stats from {total - len(faults)} finished games.")
