import logging
import os
import sys
import warnings
from argparse import ArgumentParser
from threading import Thread
from typing import Any

from celery.beat import Service
from celery.exceptions import SecurityWarning
from django.core.management import BaseCommand

from sleepingqueens.celery import CLOCK, QUEUES, app
from sleepingqueens.runtime import hooks, mail_folder
from sleepingqueens.runtime.processes import startup


class Command(BaseCommand):
    help = "Run one Celery worker."
    requires_system_checks: list[str] = []  # they would load every view

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--queue", choices=QUEUES, help="bots think; the clock keeps deadlines and nudges"
        )
        parser.add_argument("--scheduler", action="store_true", help="run the scheduler too")

    def handle(self, *, queue: str | None, scheduler: bool, **options: Any) -> None:
        is_supervised = startup.guard_process()
        startup.require_migrated_database()
        if not is_supervised and (warning := mail_folder.warning()):  # or `serve` has said it
            logging.getLogger(__name__).warning(warning)
        os.environ["CELERY_SKIP_CHECKS"] = "1"
        # Celery warns root about pickled messages, and ours are JSON.
        warnings.filterwarnings("ignore", category=SecurityWarning)
        if queue != CLOCK:
            hooks.bots_worker_started()
        if scheduler:
            # Or the worker could still be registering tasks while the scheduler lists them.
            app.loader.import_default_modules()
            app.finalize()
            Thread(target=_schedule, name="scheduler", daemon=True).start()
        # Not `worker_main`, whose command line keeps a whole shell's libraries in memory.
        worker = app.Worker(
            queues=[queue] if queue else QUEUES,
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        worker.start()
        sys.exit(worker.exitcode)


def _schedule() -> None:
    try:
        # Unlike the `beat` command, a Service does not read the setting by itself.
        Service(app, scheduler_cls=app.conf.beat_scheduler).start()  # type: ignore[arg-type]
    except Exception:
        logging.getLogger(__name__).exception("Stopping, because the scheduler failed")
    os._exit(1)  # without it no deadline would fire, and nothing would say so
