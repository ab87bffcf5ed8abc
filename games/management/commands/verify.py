from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction
from tqdm import tqdm

from games.play.models import Game, Status
from games.play.selectors.audit import disagreements, stranded_seats
from games.play.selectors.logs import in_batches
from games.play.services.locks import lock
from sleepingqueens.runtime.processes.startup import require_migrated_database


class Command(BaseCommand):
    help = "Replay every stored game and report any summary that disagrees with its log, and any seat that nobody can play."

    def handle(self, **options: Any) -> None:
        require_migrated_database()
        started = Game.objects.filter(status__in=[Status.PLAYING, Status.FINISHED])
        ids = list(started.values_list("id", flat=True))
        faulty = 0
        for games in in_batches(tqdm(ids, unit="game", delay=1, leave=False)):
            for game in games:
                if any(disagreements(game)):
                    with transaction.atomic():  # a move may have landed while we read
                        faults = list(disagreements(lock(game.id)))
                    faulty += bool(faults)
                    for fault in faults:
                        self.stdout.write(f"{game.id}: {fault}")
        stranded = list(stranded_seats())
        for seat in stranded:
            self.stdout.write(f"{seat.game_id}: no browser can play seat {seat.number}")
        if faulty:
            raise CommandError(f"{faulty} of {len(ids)} games disagree with their logs.")
        if stranded:
            raise CommandError(
                "All games agree with their logs, but some wait for a seat that nobody can play. "
                "A running site mends those within the hour."
            )
        self.stdout.write(f"All {len(ids)} games agree with their logs.")
