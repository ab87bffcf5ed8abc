"""Closes an existing data folder to the machine's other users. `__main__.py` sees to new files."""

import logging
import stat
from functools import cache
from pathlib import Path

# The operator may have named a folder that holds other things too, and those are left alone.
_OURS = ("db.sqlite3*", "secret_key", "backups/**/*", "broker/**/*", "mail/**/*")
_OUR_FOLDERS = ("backups", "broker", "compiled", "listeners", "mail", "metrics")
_OTHERS = stat.S_IRWXG | stat.S_IRWXO


@cache  # once in a process
def make_private(data_dir: Path) -> None:
    _close(data_dir)
    for pattern in (*_OUR_FOLDERS, *_OURS):
        for path in data_dir.glob(pattern):
            _close(path)


def _close(path: Path) -> None:
    try:
        mode = path.stat().st_mode
        is_everyones = mode & stat.S_ISVTX  # as /tmp is
        if mode & _OTHERS and not is_everyones:
            path.chmod(stat.S_IMODE(mode) & ~_OTHERS)
    except (FileNotFoundError, NotADirectoryError):
        pass  # a worker took it, or this process needs no folder
    except OSError as error:
        logging.getLogger(__name__).warning("Cannot make %s private: %s.", path, error.strerror)
