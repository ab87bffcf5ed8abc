"""Whether `hard` can run on this machine, and where its machine code can be kept.

Asking does not load numba into this process.
"""

import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

_ANSWER = "SLEEPINGQUEENS_WITHOUT_HARD"  # in the environment, so that child processes need not ask
CACHE_SETTING = "NUMBA_CACHE_DIR"
_SOURCES = Path(__file__).parent / "hard"
_BESIDE_THE_SOURCES = _SOURCES / "__pycache__"


def warning() -> str:
    """Finds out, the first time. Empty if all is well."""
    if _ANSWER not in os.environ:
        done = subprocess.run(
            [sys.executable, "-c", "import numba"], capture_output=True, text=True
        )
        cause = done.stderr.strip().rpartition("\n")[2] or f"numba ended with {done.returncode}"
        os.environ[_ANSWER] = cause if done.returncode else ""
    if hard_can_run():
        return ""
    return (
        f"The Hard bot cannot run here ({os.environ[_ANSWER]}). It is not offered, nor are hints "
        "and reviews. In games that have begun the Medium bot stands in, and the table says so."
    )


def hard_can_run() -> bool:
    return not os.environ.get(_ANSWER)


def writable_cache(version: str = "") -> Path | None:
    for root in filter(None, (os.environ.get(CACHE_SETTING), str(_BESIDE_THE_SOURCES))):
        folder = Path(root, version)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return folder
    return None


def cache_for_these_sources() -> Path | None:
    """numba notices a change to a function's own file, but not to what it calls."""
    sources = b"".join(path.read_bytes() for path in sorted(_SOURCES.glob("*.py")))
    return writable_cache(hashlib.sha256(sources).hexdigest()[:16])


def is_compiled() -> bool:
    folder, (major, minor) = cache_for_these_sources(), sys.version_info[:2]
    return bool(folder and any(folder.rglob(f"*.py{major}{minor}.nbi")))
