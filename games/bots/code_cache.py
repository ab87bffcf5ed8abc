"""Where `hard`'s machine code can be kept. Asking does not load numba."""

import hashlib
import os
import sys
import tempfile
from pathlib import Path

SETTING = "NUMBA_CACHE_DIR"
_SOURCES = Path(__file__).parent / "hard"
_BESIDE_THE_SOURCES = _SOURCES / "__pycache__"


def writable_folder(version: str = "") -> Path | None:
    for root in filter(None, (os.environ.get(SETTING), str(_BESIDE_THE_SOURCES))):
        folder = Path(root, version)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return folder
    return None


def folder_for_these_sources() -> Path | None:
    """numba notices a change to a function's own file, but not to what it calls."""
    sources = b"".join(path.read_bytes() for path in sorted(_SOURCES.glob("*.py")))
    return writable_folder(hashlib.sha256(sources).hexdigest()[:16])


def is_filled() -> bool:
    folder, (major, minor) = folder_for_these_sources(), sys.version_info[:2]
    return bool(folder and any(folder.rglob(f"*.py{major}{minor}.nbi")))
