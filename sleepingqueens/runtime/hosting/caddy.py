"""Our site is a file of its own, and Caddy's main file only gains a line that imports it."""

import re
import shutil
import socket
import subprocess
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import count

from django.core.management import CommandError

from .machine import Machine, attempt, run, write

FIRST_PORT = 8321  # not 8000, which a clone's `make run` wants
_SITE = """\
# Written by `sleepingqueens setup`, which replaces it each time.
{domain} {{
\treverse_proxy 127.0.0.1:{port} {{
\t\t# While the site restarts, visitors wait and get no error.
\t\tlb_try_duration 20s
\t}}
}}
"""


def port_for(machine: Machine) -> int:
    """The one from last time, or else a free one."""
    written = machine.caddy_site.read_text() if machine.caddy_site.exists() else ""
    if found := re.search(r"127\.0\.0\.1:(\d+)", written):
        return int(found[1])
    return next(port for port in count(FIRST_PORT) if is_free(port))


def is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def problems(machine: Machine, domain: str) -> Iterator[str]:
    if not (shutil.which("caddy") and machine.caddyfile.exists()):
        return
    adapted = attempt("caddy", "adapt", "--config", machine.caddyfile, stderr=subprocess.PIPE)
    is_ours = machine.caddy_site.exists() and f"\n{domain} " in machine.caddy_site.read_text()
    if adapted.returncode and not _imports_a_lost_site(machine):
        said = adapted.stderr.strip().rpartition("\n")[2]
        yield f"Caddy cannot read {machine.caddyfile}. Mend that first: {said}"
    elif re.search(rf'"host":\[[^\]]*"{re.escape(domain)}"', adapted.stdout) and not is_ours:
        yield (
            f"Caddy already has a site at {domain}. Choose another name, "
            f"or take that site out of {machine.caddyfile}."
        )


def add_site(machine: Machine, domain: str, port: int) -> None:
    """If Caddy does not take it, both files are put back."""
    files = machine.caddy_site, machine.caddyfile
    before = {file: file.read_bytes() if file.exists() else None for file in files}
    write(machine.caddy_site, _SITE.format(domain=domain, port=port))
    if not _imports_our_site(machine):
        with machine.caddyfile.open("a") as main:  # in place, so its owner and mode stay
            main.write(f"\nimport {machine.caddy_site.name}\n")
    try:
        if machine.is_live:
            run("systemctl", "enable", "caddy")
            run("systemctl", "reload-or-restart", "caddy")
    except CommandError as error:
        for file, content in before.items():
            file.unlink() if content is None else file.write_bytes(content)
        raise CommandError(
            f"{error}\nCaddy’s files are as they were. To see why: sudo journalctl -u caddy -n 30"
        ) from None


def _imports_our_site(machine: Machine) -> bool:
    """By its name, or by a pattern such as `*.caddy`."""
    text = machine.caddyfile.read_text(errors="replace") if machine.caddyfile.exists() else ""
    patterns = re.findall(r'^\s*import\s+"?([^\s"]+)', text, re.M)
    folder = machine.caddyfile.parent
    return any(fnmatchcase(str(machine.caddy_site), str(folder / each)) for each in patterns)


def _imports_a_lost_site(machine: Machine) -> bool:
    return _imports_our_site(machine) and not machine.caddy_site.exists()
