"""The working tree beside an earlier commit, each with its own install.

The machine's speed drifts within minutes, so both run at once and are measured turn and turn about.
"""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from tools.stack import ROOT, Stack

from .report import figure

FIRST_RELEASE = "45fc6fe"
AGAINST = os.environ.get("AGAINST") or FIRST_RELEASE
_KEPT = ROOT / ".venv" / "rivals"


def copy_the_commit(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["tar", "-x"], input=_git("archive", _commit()), cwd=folder, check=True)


def copy_the_working_tree(folder: Path) -> None:
    names = _git("ls-files", "-z", "--cached", "--others", "--exclude-standard").decode()
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, folder / name)


def make(*arguments: str) -> list[str]:
    """Free of the variables that the `make` above us was given."""
    return ["env", "-u", "MAKEFLAGS", "-u", "VENV", "make", *arguments]


@contextmanager
def serving(env: Callable[[], dict[str, str]] = dict) -> Iterator[list[Stack]]:
    """The commit's site, and today's."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        sites = []
        for root in _installs():
            command = [str(root / ".venv/bin/python"), str(root / "manage.py")]
            site = running.enter_context(Stack(Path(folder, root.name), env(), command))
            sites.append(site.serve())
        yield sites


def is_the_first_release() -> bool:
    return _commit().startswith(FIRST_RELEASE)


def compare(name: str, theirs: float, ours: float, unit: str, **target: float) -> None:
    """The target is for release 1.0.0. Beside any later commit, a tenth worse is the limit."""
    if not is_the_first_release():
        target = {"most": 1.1} if "most" in target else {"least": 0.9}
    words = f"{name}: {ours:.1f} {unit}, and {theirs:.1f} at {AGAINST}"
    figure(words, ours / theirs, "times", **target)


@cache
def _installs() -> list[Path]:
    theirs, ours = _KEPT / _commit(), _KEPT / "today"
    if not theirs.exists():
        copy_the_commit(theirs)
    for source in ours.rglob("*.py"):  # one that has since been deleted must not run
        if ".venv" not in source.relative_to(ours).parts:
            source.unlink()
    copy_the_working_tree(ours)
    for root in (theirs, ours):
        for command in (make(".venv/installed"), [".venv/bin/python", "-m", "games.bots.hard"]):
            subprocess.run(command, cwd=root, check=True, capture_output=True)
    return [theirs, ours]


@cache
def _commit() -> str:
    try:
        return _git("rev-parse", "--verify", f"{AGAINST}^{{commit}}").decode().strip()
    except subprocess.CalledProcessError:
        raise SystemExit(f"AGAINST={AGAINST} is no commit of this clone.") from None


def _git(*arguments: str) -> bytes:
    return subprocess.run(["git", *arguments], cwd=ROOT, check=True, capture_output=True).stdout
