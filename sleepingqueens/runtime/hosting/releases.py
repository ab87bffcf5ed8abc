"""The server's own copies of the program: the current one, and the one before it."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from urllib.parse import unquote

from django.core.management import CommandError
from django.utils import timezone

from sleepingqueens.runtime import settings_file

from .machine import NAME, Machine, attempt, run, write

# The system's own, since the site's user cannot read one in a home folder.
PYTHON = "/usr/bin/python3"


def problems() -> Iterator[str]:
    if attempt(PYTHON, "-c", "import sys; sys.exit(sys.version_info < (3, 11))").returncode:
        yield f"{PYTHON} must be 3.11 or later. Use Debian 12, Ubuntu 24.04, or a newer one."
    elif attempt(PYTHON, "-c", "import ensurepip").returncode:
        yield "Python cannot install packages. Run: sudo apt install python3-venv"


def current(machine: Machine) -> Path | None:
    return _linked(machine, "current")


def previous(machine: Machine) -> Path | None:
    return _linked(machine, "previous")


def _linked(machine: Machine, name: str) -> Path | None:
    link = machine.programs / name
    return link.resolve() if link.exists() else None


def link(machine: Machine, name: str, release: Path) -> None:
    draft = machine.programs / f".{name}.new"
    draft.unlink(missing_ok=True)
    draft.symlink_to(release)
    draft.replace(machine.programs / name)


def runs(release: Path) -> bool:
    """One stops when the system moves to a new Python."""
    return not attempt(release / "bin/python", "-I", "-c", f"import {NAME}").returncode


def program(machine: Machine) -> list[str]:
    """Under a prefix there may be no copy, and then it is this very program."""
    if current(machine):
        return [str(machine.programs / "current/bin" / NAME)]
    clone = settings_file.CLONE
    return [sys.executable, *([str(clone / "manage.py")] if clone else ["-P", "-m", NAME])]


def own_source() -> str:
    """What this program was installed from."""
    if settings_file.CLONE:
        return str(settings_file.CLONE)
    noted = json.loads(metadata.distribution(NAME).read_text("direct_url.json") or "{}")
    if "url" not in noted:
        raise CommandError("Say where this program came from, with --from.")
    url = str(noted["url"])
    return unquote(url.removeprefix("file://")) if url.startswith("file://") else url


def remember_source(machine: Machine, source: str) -> None:
    """New releases come from where a clone was made from."""
    if Path(source).exists():
        origin = attempt("git", "-C", source, "config", "--local", "remote.origin.url")
        source = str(Path(source).resolve()) if origin.returncode else origin.stdout.strip()
    write(machine.programs / "source", f"{source}\n", 0o600)  # an address may hold a token


def remembered_source(machine: Machine) -> str:
    return (machine.programs / "source").read_text().strip()


def install(machine: Machine, source: str) -> Path:
    """From a folder, a wheel or a git address, beside the release that is running."""
    folder = machine.programs / "releases"
    folder.mkdir(parents=True, exist_ok=True)
    release = Path(tempfile.mkdtemp(dir=folder, prefix=f"{timezone.now():%Y-%m-%d-}"))
    release.chmod(0o755)
    try:
        with tempfile.TemporaryDirectory(dir=folder) as scratch:  # /tmp may be in memory
            wanted = _fetch(source, Path(scratch, "source"))
            pins = wanted / "requirements.txt"
            run(PYTHON, "-m", "venv", release)
            # To cache a large package, pip holds it in memory several times over.
            pip = release / "bin/pip", "install", "--quiet", "--no-cache-dir"
            env = os.environ | {
                "TMPDIR": scratch,
                "PYTHONPATH": "",
                "PIP_DISABLE_PIP_VERSION_CHECK": "1",
            }
            run(*pip, *(["--requirement", str(pins)] if pins.is_file() else []), wanted, env=env)
        if not (release / "bin" / NAME).exists():
            raise CommandError(f"{source} is not Sleeping Queens.")
    except BaseException:
        shutil.rmtree(release)
        raise
    return release


def _fetch(source: str, into: Path) -> Path:
    if source.endswith(".whl") or Path(source, "pyproject.toml").is_file():
        return Path(source).absolute()
    if not shutil.which("git"):
        raise CommandError(f"To fetch {source}, git is needed. Run: sudo apt install git")
    # On the terminal, where git may ask for a password.
    shallow = "--depth=1", "--no-local"
    if subprocess.run(["git", "clone", "--quiet", *shallow, "--", source, into]).returncode:
        raise CommandError("That is no folder with the program, no wheel and no git address.")
    return into


def are_alike(one: Path, other: Path) -> bool:
    return _contents(one) == _contents(other)


def _contents(release: Path) -> set[str]:
    """pip lists each file with its hash. Scripts and its own notes differ by where they are."""
    return {
        f"{release_python.name} {line}"
        for release_python in release.glob("lib/python*")
        for record in release_python.glob("site-packages/*.dist-info/RECORD")
        for line in record.read_text().splitlines()
        if not (line.startswith("..") or ".dist-info/" in line)
    }


def remove_unused(machine: Machine) -> None:
    for release in (machine.programs / "releases").iterdir():
        if release.resolve() not in (current(machine), previous(machine)):
            shutil.rmtree(release)
