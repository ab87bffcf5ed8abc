import os
import time
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.bots.arena import ENTRANTS, RUN, cores, tournament, wilson_interval
from games.bots.outside.program import SECONDS_A_MOVE, Fault, stop_on_signals
from games.engine import RULE_SETS
from games.engine.rules import FIRST_OPTIONS, OPTIONS

_MORE = [name for name in OPTIONS if name not in FIRST_OPTIONS]
_YOURS = '"run:COMMAND" for a program of your own'


def _entrant(name: str) -> str:
    if name in ENTRANTS or (name.startswith(RUN) and name.removeprefix(RUN).strip()):
        return name
    raise ArgumentTypeError(f"invalid choice: {name!r}. Use {', '.join(ENTRANTS)}, or {_YOURS}.")


class Command(BaseCommand):
    help = "Play bots against each other with seats rotated. Needs no database."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "bots",
            nargs="+",
            type=_entrant,
            help=f"two to five of: {', '.join(ENTRANTS)}, {_YOURS}",
        )
        parser.add_argument("--games", type=int, default=1000)
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--rules", choices=RULE_SETS, default="guide")
        for name in _MORE:
            flag, values = "--" + name.replace("_", "-"), OPTIONS[name]
            parser.add_argument(flag, choices=values, default=values[0])
        parser.add_argument("--jobs", type=int, default=cores(), help="default: every core")
        parser.add_argument("--records", metavar="FILE", help="write one record per line")
        parser.add_argument(
            "--seconds", type=float, default=SECONDS_A_MOVE, help="that a program has for a move"
        )

    def handle(self, **options: Any) -> None:
        if any(name.startswith(RUN) for name in options["bots"]):
            stop_on_signals()
        try:
            self._play(**options)
        except Fault as fault:
            raise CommandError(fault) from None

    def _play(
        self, *, bots: list[str], games: int, jobs: int, records: str | None, **options: Any
    ) -> None:
        if not 2 <= len(bots) <= 5:
            raise CommandError(f"Name two to five bots, not {len(bots)}.")
        if games < 1 or jobs < 1:
            raise CommandError("--games and --jobs must be at least 1.")
        if not 0 < options["seconds"] <= 86_400:
            raise CommandError("--seconds must be above 0, and a day at most.")
        try:
            file = Path(records or os.devnull).open("w")  # noqa: SIM115
        except OSError as error:
            raise CommandError(f"Cannot write {records}: {error.strerror}.") from None
        chosen = {name: options[name] for name in _MORE if options[name] != OPTIONS[name][0]}
        rules = RULE_SETS[options["rules"]]._replace(**chosen)
        wins, started = [0.0] * len(bots), time.perf_counter()
        batches = tournament(
            bots,
            rules=rules,
            games=games,
            seed=options["seed"],
            jobs=jobs,
            keep_records=bool(records),
            seconds=options["seconds"],
        )
        with (
            file,
            closing(batches),
            tqdm(total=games, unit="game", delay=1, mininterval=0.5, leave=False) as progress,
        ):
            for batch in batches:
                wins = [total + more for total, more in zip(wins, batch.wins, strict=True)]
                file.writelines(record + "\n" for record in batch.records)
                progress.update(batch.games)
        named = "".join(f", {name} {value}" for name, value in chosen.items())
        self.stdout.write(f"{games} games, {options['rules']} rules{named}, seed {options['seed']}")
        for name, won in zip(bots, wins, strict=True):
            low, high = wilson_interval(won, games)
            self.stdout.write(
                f"{name:<{max(9, *map(len, bots))}} {won / games:6.1%}  (95% interval {low:.1%} to {high:.1%})"
            )
        # On standard error, so that a seed always gives the same standard output.
        self.stderr.write(
            f"{games / (time.perf_counter() - started):.0f} games a second", style_func=str
        )
