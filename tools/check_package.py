"""Installs the wheel, and then the git URL, outside the checkout, and plays a game on each."""

import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from .stack import ROOT, Stack
from .visitor import Visitor, play_over_http


def check(requirement: str, programs: Path, folder: Path) -> None:
    pip, pins = [str(programs / "pip"), "--quiet"], str(ROOT / "requirements.txt")
    env = {"PYTHONPATH": "", "PYTHONDONTWRITEBYTECODE": ""}
    with Stack(folder, env, [str(programs / "sleepingqueens")]) as site:
        install = [*pip, "install", "--no-compile", "--constraint", pins, requirement]
        subprocess.run(install, check=True, cwd=folder)
        player = Visitor(site.serve().url).sign_up("할머니")
        player.session.headers["Accept-Language"] = "ko"
        game = player.make_game("quick", bots=2, level="hard")
        play_over_http(game, player)
        page = player.get(game).text
        assert "이겼어요" in page, page
        for address in set(re.findall(r'"(/static/[^"#]+)', page)):
            player.get(address).raise_for_status()
        assert "Traceback" not in site.log.read_text(), site.log.read_text()
    subprocess.run([*pip, "uninstall", "--yes", "sleepingqueens"], check=True, cwd=folder)
    print(f"{requirement} installs and plays a game in Korean.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        build = [sys.executable, "-m", "build", "--wheel", "--outdir", scratch, str(ROOT)]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        venv.create(Path(scratch, "venv"), with_pip=True)
        programs, (wheel,) = Path(scratch, "venv/bin"), Path(scratch).glob("*.whl")
        check(str(wheel), programs, Path(scratch, "from-wheel"))
        check(f"git+{ROOT.resolve().as_uri()}", programs, Path(scratch, "from-git"))
