"""Where `hard`'s machine code can be kept. Asking does not load numba."""

import os
import tempfile
from pathlib import Path

SETTING = "NUMBA_CACHE_DIR"
_BESIDE_THE_SOURCES = Path(__file__).parent / "hard" / "__pycache__"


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
