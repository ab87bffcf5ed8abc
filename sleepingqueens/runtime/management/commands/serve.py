import os
import socket
import sys
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import urlsplit

import psutil
from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import connection, connections

from sleepingqueens.runtime import environment, hooks, mail_folder, qr, settings_file
from sleepingqueens.runtime.processes import identity, startup
from sleepingqueens.runtime.web import metrics, welcome


class Command(BaseCommand):
    help = "Migrate, then run the web server, the workers and the scheduler until stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        startup.add_address_arguments(parser)
        parser.add_argument(
            "--web",
            type=int,
            choices=range(1, 17),
            metavar="N",
            help="web processes; by default 1, and 2 while busy, or up to 4 on PostgreSQL and Redis",
        )

    def handle(self, *, host: str, port: int, web: int | None, **options: Any) -> None:
        cores = environment.cores()
        scaled_out = settings.REDIS_URL and connection.vendor == "postgresql"
        may_grow = web is None and not scaled_out and cores > 1
        web = web or (min(4, cores) if scaled_out else 1)
        listener = startup.listen(host, port)
        environment.make_data_dir(settings.DATA_DIR)
        site = identity.site_in_words()
        settings_file.keep_data_dir(settings.DATA_DIR)
        startup.require_database()
        startup.require_redis()
        with ThreadPoolExecutor() as meanwhile:
            warnings = meanwhile.submit(hooks.start_warnings)
            call_command("migrate", verbosity=0, interactive=False)
        way_in = _way_in()
        # Only for someone who is watching, since this link must not lie in a log.
        to_own = "".join(hooks.link_for_first_owner()) if sys.stdout.isatty() else ""
        connections.close_all()
        names = _names_for(host)
        address = f"http://{names[0]}:{listener.getsockname()[1]}"
        import_path = [str(settings.PACKAGE_DIR.parent), environment.text("PYTHONPATH")]
        os.environ.update(
            SQ_DATA_DIR=str(settings.DATA_DIR),
            SQ_BASE_URL=environment.text("SQ_BASE_URL", address),
            SQ_ALLOWED_HOSTS=" ".join(names + environment.words("SQ_ALLOWED_HOSTS")),
            PYTHONPATH=os.pathsep.join(filter(None, import_path)),
        )
        if web > 1 or may_grow:
            metrics.share_among_processes(listener.getsockname()[1])
        listener.set_inheritable(True)
        public = environment.base_url()
        shown = address if public == address else f"{public}, served from {address}"
        lines = [line for line in (site, *warnings.result(), mail_folder.warning()) if line]
        lines += [f"Newcomers get in, for a week, at {public}{way_in}"] if way_in else []
        lines += [f"To become its owner, open {public}{to_own} (works once)"] if to_own else []
        if not _is_this_machine_only(public):
            lines.append(qr.in_characters(public + way_in))
        supervisor = [
            "-m",
            "sleepingqueens.runtime.processes.supervisor",
            str(listener.fileno()),
            shown,
        ]
        count = f"{web}+" if may_grow else str(web)
        os.execv(sys.executable, [sys.executable, *supervisor, count, "\n".join(lines)])


def _way_in() -> str:
    if settings.SIGNUP == "open":
        return ""
    hooks.read_site_keys()  # it must be signed with the key that the web will use
    return welcome.path()


def _is_this_machine_only(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    return host in ("localhost", "::1") or host.startswith("127.")


def _names_for(host: str) -> list[str]:
    """What people may type to reach this machine, the best for links first."""
    if host not in ("0.0.0.0", "::"):
        return [f"[{host}]" if ":" in host else host]
    family = socket.AF_INET6 if host == "::" else socket.AF_INET  # it listens on only one
    addresses = [
        f"[{found.address}]" if host == "::" else found.address
        for interface in psutil.net_if_addrs().values()
        for found in interface
        if found.family == family and "%" not in found.address
    ]
    addresses.sort(
        key=lambda address: (address.startswith(("127.", "[::1]")), address[:4] != "192.")
    )
    name = socket.gethostname()
    return [*addresses, name, f"{name}.local"]
