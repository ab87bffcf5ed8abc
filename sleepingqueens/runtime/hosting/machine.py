"""Where things go on the server, and how they are written and run."""

import os
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.core.management import CommandError

NAME = "sleepingqueens"  # of the user, the service and the command


@dataclass
class Machine:
    """Under a prefix nothing is checked, started or stopped, and no user is made."""

    prefix: Path | None

    def __post_init__(self) -> None:
        root = self.prefix.absolute() if self.prefix else Path("/")
        self.is_live = self.prefix is None
        self.settings = root / f"etc/{NAME}/settings.env"
        self.data = root / f"var/lib/{NAME}"
        self.programs = root / f"opt/{NAME}"
        self.command = root / f"usr/local/bin/{NAME}"
        self.unit = root / f"etc/systemd/system/{NAME}.service"
        self.caddyfile = root / "etc/caddy/Caddyfile"
        self.caddy_site = root / f"etc/caddy/{NAME}.caddy"

    @property
    def prefix_flags(self) -> list[str]:
        return ["--prefix", str(self.prefix.absolute())] if self.prefix else []


def write(path: Path, text: str, mode: int = 0o644) -> None:
    """Whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    draft.touch(mode=0o600)
    draft.write_text(text, encoding="utf-8")
    draft.chmod(mode)
    draft.replace(path)


def attempt(*command: str | os.PathLike[str], **options: Any) -> "subprocess.CompletedProcess[str]":
    """Its errors are in its output."""
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=options.pop("stderr", subprocess.STDOUT),
            text=True,
            **options,
        )
    except OSError as error:
        return subprocess.CompletedProcess(command, 127, f"{command[0]}: {error.strerror}")


def run(*command: str | os.PathLike[str], **options: Any) -> str:
    done = attempt(*command, **options)
    if done.returncode:
        last_words = "\n".join(done.stdout.strip().splitlines()[-12:])
        raise CommandError(f"This failed: {shlex.join(map(str, command))}\n{last_words}")
    return done.stdout.strip()
