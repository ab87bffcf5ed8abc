import os
import shutil
import signal
import subprocess
import sys

import pytest
import requests

from tools.stack import ROOT, Stack, free_port, wait_for

pytestmark = pytest.mark.stack


def test_make_dev_shows_each_kind_of_edit_and_a_debug_page(tmp_path):
    for folder in ("sleepingqueens", "accounts", "games", "templates", "tools"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for file in ("manage.py", "Makefile"):
        shutil.copy(ROOT / file, tmp_path)
    port = free_port()

    def page(path):
        return requests.get(f"http://127.0.0.1:{port}{path}", timeout=60).text

    def edit(name, old, new):
        (tmp_path / name).write_text((tmp_path / name).read_text().replace(old, new, 1))

    command = [
        "make",
        "dev",
        f"PORT={port}",
        f"VENV={sys.prefix}",
        "-o",
        f"{sys.prefix}/installed-dev",
    ]
    with subprocess.Popen(
        command, cwd=tmp_path, env=Stack(tmp_path).env, start_new_session=True
    ) as dev:
        try:
            sheet = (
                wait_for(lambda: page("/"), seconds=120).split('site.css"')[0].rpartition('"')[2]
            )
            assert "DEBUG = True" in page("/nowhere/") and "edited" not in page(f"{sheet}site.css")
            edit("templates/parts/brand.html", "#main", "#edited")
            edit("games/static/games/styles/frame.css", "{", "{ --edited: 1;")
            assert "#edited" in page("/") and "--edited" in page(f"{sheet}site.css")
            edit("games/site/views/app.py", "Disallow: /games/", "Disallow: /edited/")
            wait_for(lambda: "/edited/" in page("/robots.txt"), seconds=120)
        finally:
            os.killpg(dev.pid, signal.SIGINT)
