"""The site's user, folders, settings file, command and systemd service."""

import os
import pwd
import shlex
import shutil
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from sleepingqueens.runtime import settings_file

from . import releases
from .machine import NAME, Machine, attempt, run, write

_SETTINGS = """\
# The site's settings, which docs/operating.md lists.
# After a change, run: sudo systemctl restart sleepingqueens
"""
_COMMAND = """\
#!/bin/sh
# Written by `sleepingqueens setup`. It works on that site, from any folder.
unset DJANGO_SETTINGS_MODULE PYTHONPATH
export SQ_SETTINGS={settings} SQ_INSTALLED=1
exec {program} "$@"
"""
# MemoryDenyWriteExecute is left off, since the hard bot compiles to machine code.
_UNIT = """\
# Written by `sleepingqueens setup`, which replaces it each time.
# For changes of your own, use: sudo systemctl edit sleepingqueens
[Unit]
Description=Sleeping Queens
After=network-online.target remote-fs.target
Wants=network-online.target
StartLimitIntervalSec=0

[Service]
ExecStart={command} serve --port {port}
User={user}
Group={user}
Restart=always
RestartSec=5
# The site stops its own processes in order, and replaces one that memory ran out for.
KillMode=mixed
OOMPolicy=continue

UMask=0077
ProtectSystem=strict
ReadWritePaths={writable}
ProtectHome=yes
PrivateTmp=yes
PrivateDevices=yes
NoNewPrivileges=yes
CapabilityBoundingSet=
ProtectClock=yes
ProtectControlGroups=yes
ProtectHostname=yes
ProtectKernelLogs=yes
ProtectKernelModules=yes
ProtectKernelTunables=yes
ProtectProc=invisible
LockPersonality=yes
RemoveIPC=yes
RestrictAddressFamilies=AF_INET AF_INET6 AF_UNIX AF_NETLINK
RestrictNamespaces=yes
RestrictRealtime=yes
RestrictSUIDSGID=yes
SystemCallArchitectures=native
SystemCallFilter=@system-service
SystemCallErrorNumber=EPERM

[Install]
WantedBy=multi-user.target
"""


def saved_settings(machine: Machine) -> dict[str, str]:
    return settings_file.read(machine.settings) if machine.settings.exists() else {}


def data_dir(machine: Machine) -> Path:
    """The owner may have moved it."""
    return machine.settings.parent / (saved_settings(machine).get("SQ_DATA_DIR") or machine.data)


def save_settings(machine: Machine, values: Mapping[str, str]) -> None:
    """Lines that the owner added stay."""
    if not machine.settings.exists():
        write(machine.settings, _SETTINGS, 0o640)
    had = saved_settings(machine)
    for name, value in {
        "SQ_DATA_DIR": had.get("SQ_DATA_DIR") or str(machine.data),
        **values,
    }.items():
        if had.get(name) != value:
            settings_file.put(machine.settings, name, value)


def make_user_and_folders(machine: Machine) -> None:
    data, copies = data_dir(machine), Path(saved_settings(machine).get("SQ_BACKUP_COPY", ""))
    folders = [
        data,
        data / "backups",
        *([copies] if machine.is_live and copies.is_absolute() else []),
    ]
    for folder in folders:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not machine.is_live:
        return
    if NAME not in {user.pw_name for user in pwd.getpwall()}:
        home = "--no-create-home", "--home-dir", data
        run("useradd", "--system", "--user-group", "--shell", "/usr/sbin/nologin", *home, NAME)
    shutil.chown(machine.settings, "root", NAME)
    machine.settings.chmod(0o640)
    run("chown", "--recursive", "--no-dereference", f"{NAME}:", data)
    if copies.is_absolute():  # a drive from another kind of computer has no owners
        attempt("chown", "--recursive", "--no-dereference", f"{NAME}:", copies)


def write_command_and_unit(machine: Machine, port: int) -> None:
    names = {
        "settings": shlex.quote(str(machine.settings)),
        "program": shlex.join(releases.program(machine)),
    }
    write(machine.command, _COMMAND.format(**names), 0o755)
    copies = saved_settings(machine).get("SQ_BACKUP_COPY", "")
    # With a dash, the site starts even if that drive is away.
    writable = [str(data_dir(machine)), *([f"-{copies}"] if copies.startswith("/") else [])]
    names = {"command": _quoted(str(machine.command)), "writable": " ".join(map(_quoted, writable))}
    write(machine.unit, _UNIT.format(user=NAME, port=port, **names))


def _quoted(word: str) -> str:
    """As systemd reads it."""
    escaped = word.replace("%", "%%").replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"' if set(word) & set(" '\"\\") else escaped


def on_the_site(machine: Machine, *, as_its_user: bool = False) -> dict[str, Any]:
    """Options for running its command, with none of this process's settings."""
    options: dict[str, Any] = {"env": settings_file.without_settings()}
    if as_its_user and os.geteuid() == 0:
        owner = data_dir(machine).stat()
        options |= {"user": owner.st_uid, "group": owner.st_gid, "extra_groups": [], "cwd": "/"}
    return options


def stop(machine: Machine) -> None:
    if machine.is_live:
        run("systemctl", "stop", NAME)


def start(machine: Machine, port: int) -> None:
    """Now and at each boot. Returns once it answers."""
    if not machine.is_live:
        return
    for action in (["daemon-reload"], ["enable", NAME], ["restart", NAME]):
        run("systemctl", *action)
    if not comes_up(f"127.0.0.1:{port}", seconds=120):
        log = attempt("journalctl", "--unit", NAME, "--lines", "12", "--output", "cat").stdout
        raise CommandError(f"The site did not start. The end of its log:\n{log}")


def comes_up(host: str, *, seconds: float, with_tls: bool = False) -> bool:
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        server = (HTTPSConnection if with_tls else HTTPConnection)(host, timeout=10)
        with suppress(OSError, HTTPException), closing(server):
            server.request("GET", "/healthz")
            if server.getresponse().status == 200:
                return True
        time.sleep(1)
    return False
