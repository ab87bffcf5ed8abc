import os
import shutil
import subprocess
import sys

import pytest

from tools.stack import ROOT

THINK = """
import django
django.setup()
from games.engine import view_of
from games.play.services.bot_turns import decide
from tests.positions import position
print(decide("hard", view_of(position("king jester"), 0), [])[1])
"""


@pytest.mark.slow
@pytest.mark.parametrize("has_data_folder", [True, False])
def test_hard_thinks_on_a_read_only_install(tmp_path, has_data_folder):
    """A file where a folder is wanted stops root too, which permissions do not."""
    install, wall = tmp_path / "install", tmp_path / "wall"
    for package in ("games", "accounts", "sleepingqueens"):
        shutil.copytree(ROOT / package, install / package, ignore=lambda *_: ["__pycache__"])
    (install / "games/bots/hard/__pycache__").touch()
    wall.touch()
    data = tmp_path / "data" if has_data_folder else wall / "data"
    environment = {
        **dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(wall)),
        "PATH": os.environ["PATH"],
        "PYTHONPATH": str(ROOT),
        "DJANGO_SETTINGS_MODULE": "sleepingqueens.settings",
        "SQ_SECRET_KEY": "for tests only " * 4,
        "SQ_DATA_DIR": str(data),
    }
    done = subprocess.run(
        [sys.executable, "-c", THINK], cwd=install, env=environment, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("hard\n", "")
    assert any(tmp_path.rglob("*.nbc")) == has_data_folder
