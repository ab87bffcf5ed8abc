"""Which site a command works on, and as which of the machine's users."""

import os
import pwd
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from sleepingqueens.runtime import environment, settings_file


def site_in_words() -> str:
    database = settings.DATABASES["default"]
    parts = [environment.text("SQ_BASE_URL") and settings.BASE_URL, f"data in {settings.DATA_DIR}"]
    if environment.text("DATABASE_URL"):
        parts.append(f"PostgreSQL database {database['NAME']} on {database['HOST'] or 'localhost'}")
    if settings_file.path().is_file():
        parts.append(f"settings in {settings_file.path()}")
    said = f"Site: {', '.join(filter(None, parts))}."
    here = Path("data").resolve()
    is_chosen = environment.text("SQ_DATA_DIR") or here == settings.DATA_DIR
    if not is_chosen and os.access(here / "db.sqlite3", os.R_OK):
        said += f" To work on the one in {here}, set SQ_DATA_DIR."
    return said


def become_the_sites_user() -> None:
    """Under sudo, so that root leaves no file in the data folder that the site cannot use."""
    if settings.IS_INSTALLED and os.geteuid() == 0:
        if not settings.DATA_DIR.is_dir():
            raise ImproperlyConfigured(
                f"{settings.DATA_DIR} is gone. Run `setup` to make it again."
            )
        user = pwd.getpwuid(settings.DATA_DIR.stat().st_uid)
        os.environ["HOME"] = str(settings.DATA_DIR)  # rclone's settings are there
        os.initgroups(user.pw_name, user.pw_gid)
        os.setgid(user.pw_gid)
        os.setresuid(user.pw_uid, user.pw_uid, 0)  # a child process does not inherit that 0


@contextmanager
def as_the_caller() -> Iterator[None]:
    """For a file that the caller named, which may be in a folder that only root can open."""
    own = os.geteuid()
    os.seteuid(os.getresuid()[2] if settings.IS_INSTALLED else own)
    try:
        yield
    finally:
        os.seteuid(own)
