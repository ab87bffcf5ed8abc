import os
from typing import Any

from django.core.management import BaseCommand

from sleepingqueens.celery import app
from sleepingqueens.runtime.processes import startup


class Command(BaseCommand):
    help = "Run Celery's scheduler. A second one does no harm."
    requires_system_checks: list[str] = []  # they would load every view

    def handle(self, **options: Any) -> None:
        startup.guard_process()
        os.environ["CELERY_SKIP_CHECKS"] = "1"
        app.start(["--quiet", "beat"])
