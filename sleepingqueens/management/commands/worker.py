import os
import warnings
from argparse import ArgumentParser
from typing import Any

from celery.exceptions import SecurityWarning
from django.core.management import BaseCommand

from sleepingqueens import startup
from sleepingqueens.celery import QUEUES, app


class Command(BaseCommand):
    help = "Run one Celery worker."
    requires_system_checks: list[str] = []  # they would load every view

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--queue", choices=QUEUES, help="bots think; the clock keeps deadlines and nudges"
        )

    def handle(self, *, queue: str | None, **options: Any) -> None:
        startup.guard_process()
        startup.require_migrated_database()
        os.environ["CELERY_SKIP_CHECKS"] = "1"
        # Celery warns root about pickled messages, and ours are JSON.
        warnings.filterwarnings("ignore", category=SecurityWarning)
        app.worker_main(
            [
                *("--quiet", "worker", "--queues", queue or ",".join(QUEUES)),
                *("--without-gossip", "--without-mingle", "--without-heartbeat"),
            ]
        )
