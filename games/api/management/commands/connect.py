from argparse import ArgumentParser, Namespace
from typing import Any

from django.core.management import BaseCommand

from games.bots.outside import connector


class Command(BaseCommand):
    help = f"{connector.__doc__} Needs no database."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        connector.add_arguments(parser)

    def handle(self, **options: Any) -> None:
        connector.connect(Namespace(**options))
