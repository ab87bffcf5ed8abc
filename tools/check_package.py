"""Installs the wheel, and then the git URL, outside the checkout, and plays a game on each."""

import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from .stack import ROOT, Stack
from .visitor import Visitor, play_over_http


def check(requirement: str, folder: Path) -> None:
    venv.create(folder / "venv", with_pip=True)
    pip = [
        str(folder / "venv/bin/pip"),
        "install",
        "--quiet",
        "--constraint",
        str(ROOT / "requirements.txt"),
    ]
    subprocess.run([*pip, requirement], check=True, cwd=folder)
    with Stack(folder, {"PYTHONPATH": ""}, [str(folder / "venv/bin/sleepingqueens")]) as site:
        player = Visitor(site.serve().url).sign_up("할머니")
        player.session.headers["Accept-Language"] = "ko"
        game = player.make_game("quick", bots=2, level="hard")
        play_over_http(game, player)
        page = player.get(game).text
        assert "이겼어요" in page, page
        for address in set(re.findall(r'"(/static/[^"#]+)', page)):
            player.get(address).raise_for_status()
        assert "Traceback" not in site.log.read_text(), site.log.read_text()
    print(f"{requirement} installs and plays a game in Korean.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        build = [sys.executable, "-m", "build", "--wheel", "--outdir", scratch, str(ROOT)]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        check(str(next(Path(scratch).glob("*.whl"))), Path(scratch, "from-wheel"))
        check(f"git+{ROOT.resolve().as_uri()}", Path(scratch, "from-git"))
