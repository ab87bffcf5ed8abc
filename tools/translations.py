"""`python -m tools.translations` brings the Korean catalogue up to date and compiles it.

The compiled file is committed, so that running the site needs no gettext.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import polib

from .stack import ROOT

CATALOGUE = ROOT / "sleepingqueens/locale/ko/LC_MESSAGES/django.po"
_SOURCES = ("sleepingqueens", "accounts", "games", "templates")


def extract() -> polib.POFile:
    """Every message in today's source, untranslated."""
    with tempfile.TemporaryDirectory() as folder:
        for source in _SOURCES:
            ignore = shutil.ignore_patterns("locale", "__pycache__", "static", "migrations")
            shutil.copytree(ROOT / source, Path(folder, source), ignore=ignore)
        Path(folder, "locale").mkdir()
        run = "from django.core.management import *; execute_from_command_line()"
        command = [sys.executable, "-c", run, "makemessages", "--locale", "ko", "--no-location"]
        subprocess.run(
            command, cwd=folder, env={"PATH": os.environ["PATH"]}, check=True, capture_output=True
        )
        return polib.pofile(str(Path(folder, "locale/ko/LC_MESSAGES/django.po")))


def korean(entry: polib.POEntry | polib.MOEntry) -> str:
    """Korean has one form for any number."""
    return entry.msgstr or entry.msgstr_plural.get(0, "")


def update() -> None:
    catalogue = polib.pofile(str(CATALOGUE), wrapwidth=0)
    known = {entry.msgid_with_context: korean(entry) for entry in catalogue}
    catalogue[:] = extract()
    for entry in catalogue:
        if entry.msgid_plural:
            entry.msgstr_plural = {0: known.get(entry.msgid_with_context, "")}
        else:
            entry.msgstr = known.get(entry.msgid_with_context, "")
    catalogue.save()
    catalogue.save_as_mofile(str(CATALOGUE.with_suffix(".mo")))
    for entry in catalogue.untranslated_entries():
        print(f"Untranslated: {entry.msgid}")


if __name__ == "__main__":
    update()
