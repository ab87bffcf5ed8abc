import os
import subprocess
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.management import BaseCommand, CommandError

from sleepingqueens.runtime.database import backups
from sleepingqueens.runtime.hosting import caddy, preflight, questions, releases, service
from sleepingqueens.runtime.hosting.machine import Machine, attempt, run

_FLAGS = {
    "SQ_SIGNUP": ("--signup", "open|invited", "whether strangers may play; by default invited"),
    "EMAIL_URL": ("--mail", "URL", "like smtp+tls://name:password@host:587, or none"),
    "SQ_MAIL_FROM": ("--mail-from", "ADDRESS", "the sender of the site's mail"),
    "SQ_BACKUP_COPY": ("--copy-backups-to", "PLACE", "a folder, an rclone remote, or none"),
}
_AT_A_NEW_ADDRESS = """\
If the site had another address before:
  - Members sign in with the same name and password.
  - A guest needs a link. Make one for each under “Your site”, “Help a guest back in”.
  - Keepers print the children's cards again, since a card holds the address.
  - Stop the old site, or games will go on in two places."""


class Command(BaseCommand):
    help = "Put the site on this Debian or Ubuntu server, with HTTPS. Running it again is safe."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--domain", metavar="NAME", help="like queens.example.org; needed the first time")
        for name, (flag, metavar, words) in _FLAGS.items():
            add(flag, dest=name, metavar=metavar, help=words)
        add("--backup", type=Path, metavar="FILE", help="bring this backup's players and games")
        add(
            "--no-input", action="store_true", help="ask nothing; keep or default what is not given"
        )
        add("--trust-the-name", action="store_true", help="do not check where the name leads")
        add("--port", type=int, help="on which the site listens for Caddy; by default a free one")
        add("--from", dest="source", help="install from this folder, wheel or git address")
        add("--prefix", type=Path, metavar="DIR", help="write everything under DIR; start nothing")
        add("--refresh", action="store_true", help=SUPPRESS)  # the last step of `upgrade`

    def handle(self, *, prefix: Path | None, refresh: bool, **options: Any) -> None:
        self.machine = Machine(prefix)
        os.umask(0o022)  # the site's user and Caddy read what root writes here
        try:
            if refresh:
                self._run_site(caddy.port_for(self.machine))
            else:
                self._set_up(**options)
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename}: {error.strerror}.") from None

    def _set_up(self, *, domain: str | None, no_input: bool, **options: Any) -> None:
        machine = self.machine
        if machine.is_live and os.geteuid():
            _refuse(preflight.with_the_system())
        had = service.saved_settings(machine)
        old_address = had.get("SQ_BASE_URL", "")
        if not (domain or old_address):
            raise CommandError("Say the site's name, like --domain queens.example.org")
        address = questions.address_for(domain or old_address)
        domain, port = urlsplit(address).netloc, self._port(options["port"])
        _refuse(self._problems(domain, options["trust_the_name"] or address == old_address))

        self.stdout.write(f"Site: {address}, data in {service.data_dir(machine)}.")
        interview = questions.Interview(had, {n: options[n] for n in _FLAGS}, not no_input)
        if machine.is_live:
            interview.problem_with_copies = lambda place: " ".join(preflight.with_the_copy(place))
        is_moving = old_address not in ("", address)
        question = f"This server's site is at {old_address}. Move it to the new name?"
        if is_moving and not interview.agrees(question, default=no_input):
            raise CommandError("Nothing was changed.")
        if backup := options["backup"]:
            _refuse(filter(None, [_problem_with(backup)]))
        try:
            answers = interview.answers()
            backup = backup or (None if had else interview.backup(_problem_with))
        except KeyboardInterrupt:
            self.stdout.write("\nNothing was changed.")
            raise

        self._install(options["source"])
        service.save_settings(machine, {"SQ_BASE_URL": address, **answers})
        service.make_user_and_folders(machine)
        is_restored = self._run_site(port, backup)
        caddy.add_site(machine, domain, port)
        self._report(domain, has_moved=is_moving or is_restored)

    def _port(self, wanted: int | None) -> int:
        usual = caddy.port_for(self.machine)
        if wanted in (None, usual):
            return usual
        if not (wanted and 1024 <= wanted <= 65535 and caddy.is_free(wanted)):
            raise CommandError("--port must be a free port from 1024 to 65535.")
        return wanted

    def _problems(self, domain: str, is_trusted: bool) -> Iterable[str]:
        if self.machine.is_live:
            yield from preflight.with_the_system()
            yield from releases.problems()
            yield from () if is_trusted else preflight.with_the_name(domain)
            yield from preflight.with_the_ports()
        yield from caddy.problems(self.machine, domain)

    def _install(self, source: str | None) -> None:
        machine, installed = self.machine, releases.current(self.machine)
        if installed and releases.runs(installed):
            if source:
                self.stdout.write("The program is installed already. `upgrade` replaces it.")
        elif source or machine.is_live:
            self.stdout.write(f"Installing into {machine.programs}. This takes a few minutes.")
            self.stdout.flush()
            source = source or releases.own_source()
            release = releases.install(machine, source)
            releases.remember_source(machine, source)
            releases.link(machine, "current", release)
            (machine.programs / "previous").unlink(missing_ok=True)

    def _run_site(self, port: int, backup: Path | None = None) -> bool:
        """Returns whether the backup was loaded."""
        machine, is_restored = self.machine, False
        service.write_command_and_unit(machine, port)
        if backup:
            restored = attempt(machine.command, "restore", backup, **service.on_the_site(machine))
            is_restored = not restored.returncode
            if not is_restored and backups.ALREADY_HAS_PLAYERS not in restored.stdout:
                raise CommandError(restored.stdout.strip())
            self.stdout.write(
                f"Brought the players and games from {backup}."
                if is_restored
                else f"This site has players already, so {backup} was not loaded. To replace them: "
                f"sudo sleepingqueens restore {backup} --overwrite"
            )
        run(machine.command, "migrate", **service.on_the_site(machine))
        service.start(machine, port)
        return is_restored

    def _report(self, domain: str, *, has_moved: bool) -> None:
        machine, on_the_site, is_well = self.machine, service.on_the_site(self.machine), True
        if machine.is_live:
            self.stdout.write("The site runs, and will at each boot. Waiting for its certificate.")
            service.comes_up(domain, seconds=90, with_tls=True)
            checked = attempt(machine.command, "doctor", stderr=subprocess.DEVNULL, **on_the_site)
            self.stdout.write(f"\n{checked.stdout}")
            is_well = not checked.returncode
        else:
            self.stdout.write(f"Wrote everything under {machine.prefix}, and started nothing.")
        if has_moved:
            self.stdout.write(f"\n{_AT_A_NEW_ADDRESS}")
        link = attempt(machine.command, "owner", "--first", stderr=subprocess.PIPE, **on_the_site)
        self.stdout.write(f"\n{link.stdout or link.stderr}")
        if not is_well:
            raise CommandError(
                "The site is set up, but mend what is marked FAILED above. "
                "To check again: sudo sleepingqueens doctor"
            )


def _problem_with(backup: Path) -> str:
    try:
        with backup.open("rb") as file:
            backups.check(file)
    except OSError as error:
        return f"Cannot read {backup}: {error.strerror}."
    except backups.BadBackup as error:
        return f"Cannot use {backup}: {error}. On the old site, run `backup FILE` to make one."
    return ""


def _refuse(problems: Iterable[str]) -> None:
    if listed := "".join(f"\n  - {problem}" for problem in problems):
        raise CommandError(f"Nothing was changed, because:{listed}")
