import io
import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import Any, cast

from django.core.management import BaseCommand, CommandError

from games.bots import BOTS
from games.engine import BadRecord, Record, seal, view_of
from games.engine.reading import read_records
from games.engine.snapshot import position
from games.play.presenters.people import Player
from games.play.presenters.story import as_logged, story
from games.play.presenters.words import name_of
from games.replays.presenters.records import judged
from games.stats.selectors import move_rows
from games.stats.selectors.exports import csv_line, csv_lines


class Command(BaseCommand):
    help = "Replay one record, or one per line. Needs no database."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a file of records, or - for standard input")
        form = parser.add_mutually_exclusive_group()
        form.add_argument("--json", action="store_true", help="print one Position per line")
        form.add_argument("--csv", action="store_true", help="print a row for each move")
        parser.add_argument("--suggest", choices=BOTS, help="add this bot's move")
        parser.add_argument("--seed", type=int, default=0, help="for --suggest")

    def handle(self, *, file: str, **options: Any) -> None:
        stdin = cast(io.BufferedReader, sys.stdin.buffer)
        try:
            source = stdin if file == "-" else Path(file).open("rb")  # noqa: SIM115
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        if options["csv"]:
            self._write_csv(csv_lines(move_rows.COLUMNS, ()))
        with source:
            records = enumerate(read_records(source), 1)
            outcomes = {self._show(found, options, number) for number, found in records}
        if not outcomes:
            self._show(BadRecord("There is no record in this input."), options)
        if outcomes != {True}:
            sys.exit(1)

    def _write_csv(self, lines: Iterable[str]) -> None:
        self.stdout.write("".join(lines), ending="")

    def _show(self, found: Record | BadRecord, options: dict[str, Any], number: int = 1) -> bool:
        try:
            if isinstance(found, BadRecord):
                raise found
            state, events = found.replay()
            is_sealed = seal.check(found)
        except BadRecord as error:
            if options["csv"]:
                self.stderr.write(f"Record {number} is bad, and is left out: {error}")
                return False
            as_json = json.dumps({"error": str(error), "move": error.move})
            self.stdout.write(as_json if options["json"] else f"Bad record: {error}\n\n")
            return False
        if options["csv"]:
            ranks = [seat.rank for seat in judged(found, state)[1]]
            rows = move_rows.rows_of(str(number), found, found.steps(), ranks)
            self._write_csv(map(csv_line, rows))
            return True
        result, names = position(state), found.players
        if options["suggest"]:
            bot, view = BOTS[options["suggest"]], view_of(state, state.to_move)
            over = state.to_move is None
            result["suggestion"] = None if over else str(bot(view, events, Random(options["seed"])))
        if options["json"]:
            self.stdout.write(json.dumps(result))
            return True
        ending, occupants = judged(found, state)
        players = [Player(name, "", seat) for name, seat in zip(names, occupants, strict=True)]
        moves = as_logged(events, set(found.notes.missed))
        lines = [" v. ".join(names)]
        lines += [
            f"{line.ply + 1:4}. {line.text}" if line.event else f"      {line.text}"
            for line in story(moves, players, found.rules)
        ]
        for name, queens in zip(names, state.awake, strict=True):
            score = (
                f"{found.rules.score(queens)} {'queens' if found.rules.counts_queens else 'points'}"
            )
            lines.append(f"{name}: {score} ({', '.join(map(name_of, queens)) or 'no queens'})")
        if ending or state.to_move is None:
            winners = [player.name for player in players if player.seat.rank == 1]
            lines.append(f"Won by {' and '.join(winners)}." if winners else "No winner.")
        else:
            lines.append(f"{names[state.to_move]} is to move ({state.phase}).")
        if is_sealed:
            lines.append(f"Every pile follows from the seal {found.notes.seal}.")
        elif found.notes.seal or found.notes.secret:
            lines.append("The deal is not checked: that takes both “seal” and “secret”.")
        if result.get("suggestion"):
            lines.append(f"{options['suggest']} suggests: {result['suggestion']}")
        self.stdout.write("\n".join(lines) + "\n\n")
        return True
