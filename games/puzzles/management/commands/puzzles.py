import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.puzzles.finding import numbered


class Command(BaseCommand):
    help = "Print one puzzle a line, the kinds in turn. Needs no database."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--count", type=int, default=3)
        parser.add_argument("--seed", type=int, default=0)

    def handle(self, *, count: int, seed: int, **options: Any) -> None:
        if count < 0:
            raise CommandError("--count cannot be negative.")
        for number in range(count):
            self.stdout.write(json.dumps(numbered(seed, number).to_json()))
