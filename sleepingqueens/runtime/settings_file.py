"""Where a site's settings and data are, whichever folder a command is run from.

The file belongs to one copy of the program, so a clone never finds the site that `setup` made.
"""

import io
import logging
import os
import re
import sys
from difflib import get_close_matches
from hashlib import sha256
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from dotenv import set_key
from dotenv.parser import parse_stream

from . import environment as env

NAMES = (
    *("SQ_DATA_DIR", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SQ_MAIL_FROM", "SQ_BASE_URL"),
    *("SQ_ALLOWED_HOSTS", "SQ_TRUSTED_PROXIES", "SQ_SECRET_KEY", "SQ_SIGNUP", "SQ_BOT_DELAY"),
    *("SQ_REQUESTS_PER_SECOND", "SQ_METRICS_TOKEN", "SQ_EXTRA_PUSH_ORIGINS"),
    "SQ_EXTRA_CHAT_ORIGINS",
    *("SQ_BACKUPS", "SQ_BACKUP_COPY"),
)
_FOR_LIBRARIES = ("PG", "RCLONE_", "SSL_CERT_", "NUMBA_")
_AS_READ = "SQ_SETTINGS_AS_READ"
_MALFORMED = "must be NAME=value, with any quotes in pairs"
_ROOT = Path(__file__).resolve().parents[2]
CLONE = _ROOT if (_ROOT / "manage.py").exists() and (_ROOT / "pyproject.toml").exists() else None


def path() -> Path:
    if given := env.text("SQ_SETTINGS"):
        return Path(given).expanduser().absolute()
    return (CLONE or Path(sys.prefix, "etc/sleepingqueens")) / "settings.env"


def load() -> None:
    """Into the environment, where whatever is set already stays."""
    values = _values()
    os.environ.setdefault(_AS_READ, _digest(values))  # a site's later processes inherit both
    for name, value in values.items():
        if name == "SQ_DATA_DIR" and value:
            value = str(path().parent / Path(value).expanduser())
        os.environ.setdefault(name, value)


def has_changed() -> bool:
    """Since this site was started. It raises if the file would stop the next start."""
    return _digest(_values()) != os.environ[_AS_READ]


def _values() -> dict[str, str]:
    if env.text("SQ_SETTINGS") or path().exists():
        return read(path())
    if (misnamed := path().with_suffix(".env.txt")).exists():  # as Notepad saves it
        raise ImproperlyConfigured(f"Rename {misnamed} to {path().name}, or it cannot count.")
    return {}


def _digest(values: dict[str, str]) -> str:
    return sha256(ascii(sorted(values.items())).encode()).hexdigest()


def read(file: Path) -> dict[str, str]:
    """A wrong line is named by its number, since it may hold a password."""
    try:
        text = file.read_text(encoding="utf-8-sig")
    except OSError as error:
        advice = " Try it with sudo." if isinstance(error, PermissionError) else ""
        raise ImproperlyConfigured(f"Cannot read {file}: {error.strerror}.{advice}") from None
    except UnicodeError:
        raise ImproperlyConfigured(f"{file} is not UTF-8 text. Save it again as that.") from None
    values: dict[str, str] = {}
    for name, value, (source, number), is_wrong in parse_stream(io.StringIO(text)):
        blank_lines = source[: len(source) - len(source.lstrip())].count("\n")
        if fault := _MALFORMED if is_wrong else name and _fault_in(name, value, values):
            raise ImproperlyConfigured(f"{file}, line {number + blank_lines}, {fault}.")
        if name:
            values[name] = (value or "").strip()
    return values


def _fault_in(name: str, value: str | None, earlier: dict[str, str]) -> str:
    if value is None or not name.isidentifier() or "\0" in value:
        return _MALFORMED
    if name not in NAMES and not name.startswith(_FOR_LIBRARIES):
        meant = "".join(f". It may mean {n}" for n in get_close_matches(name.upper(), NAMES, 1))
        return f"sets {name}, which is no setting{meant}"
    if value.startswith(("“", "„", "‘")):
        return "has curly quotes. Use straight ones, or none"
    return f"sets {name} a second time" if earlier.get(name, value) != value else ""


def put(file: Path, name: str, value: str) -> None:
    """The other lines stay as they are."""
    quotes = "never" if re.fullmatch(r"[\w./:@%+-]*", value) else "always"
    set_key(file, name, value, quote_mode=quotes, follow_symlinks=True)


def data_dir() -> Path:
    """A clone has its own. Otherwise it is `data` in this folder, until `keep_data_dir` fixes it."""
    if given := env.text("SQ_DATA_DIR"):
        return Path(given).expanduser().resolve()
    here = Path("data")
    if CLONE and ((CLONE / "data").exists() or not os.path.exists(here / "db.sqlite3")):  # noqa: PTH110 (Path.exists raises in a closed folder)
        return (CLONE / "data").resolve()
    return here.resolve()


def keep_data_dir(folder: Path) -> None:
    """Writes down a folder that was found only by where the site was started."""
    if env.text("SQ_DATA_DIR") or (CLONE and folder == (CLONE / "data").resolve()):
        return
    try:
        path().parent.mkdir(parents=True, exist_ok=True)
        if not path().is_char_device():  # /dev/null, for a site that wants no file
            put(path(), "SQ_DATA_DIR", str(folder))
            os.environ[_AS_READ] = _digest(_values())
    except OSError as error:
        logging.getLogger(__name__).warning(
            "Cannot write %s (%s), so commands run from other folders need SQ_DATA_DIR=%s",
            *(path(), error.strerror, folder),
        )


def without_settings() -> dict[str, str]:
    """The environment for a child process that works on another site."""
    return {
        name: value
        for name, value in os.environ.items()
        if name not in NAMES and not name.startswith(("SQ_", "DJANGO_"))
    }
