"""Moves a server to another release, and back."""

import json
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil
from django.core.management import CommandError
from django.utils import timezone

from . import releases, service
from .machine import NAME, Machine, attempt, run, write

ROOM_TO_INSTALL = 350_000_000  # bytes. With less, pip and a running site bring a server to a halt.


class WayBack(NamedTuple):
    backup: str
    made_at: str
    is_needed: bool  # the new release changes the database, which the old one then cannot use


def has_room_for_both() -> bool:
    return psutil.virtual_memory().available >= ROOM_TO_INSTALL


def upgrade(machine: Machine, old: Path, new: Path) -> None:
    """If the new release does not start, the old one is put back with its data."""
    with stopped(machine):
        backup = _back_up(machine, "before-upgrade")
        made_at = f"{timezone.now():%Y-%m-%d %H:%M} UTC"
        way_back = WayBack(str(backup), made_at, not _fits_the_database(machine, new))
        write(new / "way-back.json", json.dumps(way_back._asdict()))
        before_that = releases.previous(machine)
        releases.link(machine, "previous", old)
        releases.link(machine, "current", new)
        try:
            _start_current(machine)
        except CommandError as error:
            service.stop(machine)
            _step_back(machine)
            if before_that:
                releases.link(machine, "previous", before_that)
            _start_current(machine)
            raise CommandError(
                f"{error}\nThe upgrade failed, so the site is back as it was. Nothing was lost."
            ) from None


def go_back(machine: Machine) -> Path:
    """Returns a backup of the site as it was until now."""
    with stopped(machine):
        backup = _back_up(machine, "before-going-back")
        _step_back(machine)
        _start_current(machine)
    return backup


def way_back(machine: Machine) -> WayBack:
    current = releases.current(machine)
    if not (current and releases.previous(machine)):
        raise CommandError("There is no earlier release here to go back to.")
    found = WayBack(**json.loads((current / "way-back.json").read_text()))
    if found.is_needed and not Path(found.backup).exists():
        raise CommandError(f"Going back needs {found.backup}, which is kept for only five weeks.")
    return found


def _step_back(machine: Machine) -> None:
    way, new, old = way_back(machine), releases.current(machine), releases.previous(machine)
    assert new and old
    # A migration that failed has changed nothing. Only the new release knows its own tables.
    if way.is_needed and _fits_the_database(machine, new):
        restore = "restore", way.backup, "--overwrite", "--as-it-was"
        run(machine.command, *restore, **service.on_the_site(machine, as_its_user=True))
    releases.link(machine, "current", old)
    (machine.programs / "previous").unlink()


def _back_up(machine: Machine, occasion: str) -> Path:
    file = service.data_dir(machine) / f"backups/{occasion}-{timezone.now():%Y-%m-%d-%H%M%S}.gz"
    options = service.on_the_site(machine, as_its_user=True)
    run(machine.command, "backup", file, "--even-if-empty", **options)
    return file


def _fits_the_database(machine: Machine, release: Path) -> bool:
    options = service.on_the_site(machine, as_its_user=True)
    options["env"]["SQ_SETTINGS"] = str(machine.settings)
    return not attempt(release / "bin" / NAME, "migrate", "--check", **options).returncode


def _start_current(machine: Machine) -> None:
    """By its own `setup`, since each release knows how it wants to be run."""
    run(
        machine.command, "setup", "--refresh", *machine.prefix_flags, **service.on_the_site(machine)
    )


@contextmanager
def stopped(machine: Machine) -> Iterator[None]:
    """A dropped connection or a Ctrl+C must not leave the site halfway, or down."""
    before = {each: signal.signal(each, signal.SIG_IGN) for each in (signal.SIGHUP, signal.SIGINT)}
    try:
        service.stop(machine)
        yield
    finally:
        if machine.is_live:
            attempt("systemctl", "start", NAME)
        for each, handler in before.items():
            signal.signal(each, handler)
