import os
import shutil
from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from sleepingqueens.runtime.hosting import releases, service, upgrading
from sleepingqueens.runtime.hosting.machine import Machine


class Command(BaseCommand):
    help = "Move the site that `setup` made to the newest release, or back to the one before."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--from", dest="source", help="a folder, wheel or git address; by default as at setup")
        add("--back", action="store_true", help="go back to the release before the last upgrade")
        add("--yes", action="store_true", help="go back even if that loses what was played since")
        add(
            "--prefix", type=Path, metavar="DIR", help="as given to setup; starts and stops nothing"
        )

    def handle(
        self, *, prefix: Path | None, source: str | None, back: bool, **options: Any
    ) -> None:
        machine = Machine(prefix)
        if not (current := releases.current(machine)):
            raise CommandError(
                "`setup` has installed no program here. In a clone, run: git pull && make run"
            )
        if machine.is_live and os.geteuid():
            raise CommandError("Only root can do this. Put sudo before the command.")
        address = service.saved_settings(machine).get("SQ_BASE_URL")
        self.stdout.write(f"Site: {address}, data in {service.data_dir(machine)}.")
        os.umask(0o022)  # the site's user reads what root installs
        if back:
            self._go_back(machine, options["yes"])
            return
        has_room = upgrading.has_room_for_both()
        meanwhile = "Play goes on" if has_room else "Memory is short, so the site is stopped"
        self.stdout.write(f"Installing the new release. {meanwhile} meanwhile.")
        with nullcontext() if has_room else upgrading.stopped(machine):
            self._upgrade(machine, current, source or releases.remembered_source(machine))

    def _upgrade(self, machine: Machine, current: Path, source: str) -> None:
        releases.remove_unused(machine)
        new = releases.install(machine, source)
        if releases.are_alike(new, current):
            shutil.rmtree(new)
            self.stdout.write("The site has that release already. Nothing was changed.")
            return
        self.stdout.write("Backing the site up and switching over, which stops it for a moment.")
        try:
            upgrading.upgrade(machine, current, new)
        finally:
            releases.remove_unused(machine)
        self.stdout.write("Upgraded. To undo this: sudo sleepingqueens upgrade --back")

    def _go_back(self, machine: Machine, is_sure: bool) -> None:
        way = upgrading.way_back(machine)
        if way.is_needed and not is_sure:
            raise CommandError(
                f"That upgrade changed the database, so going back also takes the site back to "
                f"{way.made_at}, and all that was played since is undone. Add --yes to go ahead."
            )
        backup = upgrading.go_back(machine)
        self.stdout.write(
            f"The site is back on the earlier release, as it was at {way.made_at}. "
            f"What it held until now is in {backup}."
            if way.is_needed
            else "The site is back on the earlier release, with all its games."
        )
