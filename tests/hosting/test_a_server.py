"""A server's life with real parts: set up, played on, destroyed, brought back, and upgraded.

It is under a prefix, so the tests do systemd's part: they run the unit's command as a user with no
rights.
"""

import os
import pwd
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
import requests
from django.core.management import CommandError
from playwright.sync_api import expect, sync_playwright

from benchmarks.rivals import copy_the_working_tree
from sleepingqueens.runtime import settings_file
from sleepingqueens.runtime.hosting import caddy, releases, upgrading
from sleepingqueens.runtime.hosting.machine import Machine
from tests.hosting import internet
from tools import chromium, clicking
from tools.mail_server import MailServer
from tools.stack import ROOT, free_port, wait_for
from tools.visitor import PASSWORD

pytestmark = [pytest.mark.stack, pytest.mark.browser]
USER = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
WITH_PIPS = settings_file.without_settings()  # pip needs its own, to reach the packages
PLAYERS = "print(*User.objects.order_by('pk').values_list('username', flat=True))"
LATEST = max((ROOT / "games/owner/migrations").glob("0*.py")).stem
MIGRATION = f"""
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("owner", "{LATEST}")]
    operations = [migrations.CreateModel("Later", [("id", models.AutoField(primary_key=True))])]
"""


class Server:
    def __init__(self, folder):
        self.folder, self.machine, self.env = folder, Machine(folder / "root"), {}
        self.copies, self.log = folder / "other-disk", folder / "log.txt"
        self.copies.mkdir()

    def setup(self, *flags):
        command = [sys.executable, ROOT / "manage.py", "setup", *self.machine.prefix_flags]
        command += ["--domain", internet.DOMAIN, "--no-input", "--from", ROOT, *flags]
        printed = subprocess.check_output(command, text=True)
        owned = self.machine.data, self.machine.settings, self.copies
        subprocess.run(["chown", "-R", f"{USER.pw_name}:", *owned], check=True)
        return printed

    def sudo(self, *arguments, status=0):
        """As cron would run it: from another folder, with none of the settings."""
        done = subprocess.run(
            [self.machine.command, *arguments],
            env=WITH_PIPS if arguments[0] == "upgrade" else self.env | {"PATH": os.defpath},
            cwd=self.folder,
            capture_output=True,
            text=True,
        )
        assert status in (None, done.returncode), done.stdout + done.stderr
        return done.stdout + done.stderr

    def players(self):
        return self.sudo("shell", "-v0", "-c", PLAYERS).splitlines()[0].split()

    @contextmanager
    def running(self):
        command = shlex.split(re.search("^ExecStart=(.*)", self.machine.unit.read_text(), re.M)[1])
        who = {"user": USER.pw_uid, "group": USER.pw_gid, "extra_groups": []}
        env = self.env | {"PATH": os.defpath, "SQ_BOT_DELAY": "0"}
        with internet.running(
            command, self.log, env=env, cwd="/", **who if os.geteuid() == 0 else {}
        ):
            health = f"http://127.0.0.1:{caddy.port_for(self.machine)}/healthz"
            wait_for(lambda: requests.get(health).ok, what="the site")
            yield
        assert "Traceback" not in self.log.read_text()


@pytest.fixture(scope="module")
def server():
    if not (
        all(map(shutil.which, internet.PROGRAMS)) and internet.nss_wrapper() and chromium.find()
    ):
        pytest.skip("Caddy, Pebble, systemd, libnss-wrapper or Chromium is not installed")
    with tempfile.TemporaryDirectory(prefix="queens-server-") as folder:
        Path(folder).chmod(0o755)  # pytest's own folders are closed to other users
        yield Server(Path(folder))


def test_a_family_plays_over_https_and_the_site_comes_back_from_its_copied_backup(server):
    machine, home = server.machine, {"HOME": str(server.folder), "PATH": os.environ["PATH"]}
    with internet.authority(server.folder) as net, MailServer() as smtp, sync_playwright() as play:
        machine.caddyfile.parent.mkdir(parents=True)
        machine.caddyfile.write_text(net.caddyfile)
        flags = "--mail", smtp.url, "--copy-backups-to", server.copies, "--port", str(free_port())
        server.env, printed = net.env, server.setup(*flags)
        browser = chromium.launch(play, net.browser_flag, names=[internet.DOMAIN], shell=True)
        mum, gran = (clicking.open_page(browser, net.url, reduced_motion="reduce") for _ in "ab")

        with internet.running(
            ["caddy", "run", "--config", machine.caddyfile], server.log, env=home
        ):
            with server.running():
                wait_for(lambda: "certificate good until" in server.sudo("doctor", status=None))
                blog = requests.get(
                    f"http://127.0.0.1:{net.http_port}", headers={"Host": "blog.test"}
                )
                assert blog.text == "mine" and gran.goto("/accounts/signup/").status == 403
                become_the_owner(mum, printed, smtp)
                game = invite_and_play(mum, gran)
            with server.running():  # the first start with players
                (copy,) = wait_for(lambda: list(server.copies.glob("daily-*")), seconds=600)
                wait_for(lambda: "is also in this place" in server.sudo("doctor", status=None))
                server.sudo("backup", "by-cron.gz")
                assert {path.owner() for path in machine.data.rglob("*")} == {USER.pw_name}

            for folder in (machine.data, machine.settings.parent, machine.unit.parent):
                shutil.rmtree(folder)
            assert "owned by mum" in server.setup(*flags, "--backup", copy)
            with server.running():
                for page in (mum, gran):  # still signed in, and the game is as it was
                    page.goto(game)
                clicking.play_to_the_end([(mum, mum.click), (gran, gran.click)])
        assert "games agree" in server.sudo("verify")


def become_the_owner(mum, printed, smtp):
    mum.goto(re.search(r"https://queens.test(/accounts/\S+)", printed)[1])
    for field, value in {"username": "mum", "password1": PASSWORD}.items():
        mum.fill(f"[name={field}]", value)
    mum.click("text=Sign up as the owner")
    for check in ("address", "live", "mail", "worker", "disk"):
        expect(mum.locator(f"#check-{check}")).to_have_attribute(
            "data-state", "works", timeout=60_000
        )
    mum.fill("[name=address]", "mum@example.org")
    mum.click("#test-mail")
    assert wait_for(lambda: smtp.mails)[0]["To"] == "mum@example.org"


def invite_and_play(mum, gran):
    mum.click("#invite")
    gran.goto(mum.input_value("#link"))
    mum.goto("/")
    mum.click("#with-friends")
    gran.goto(mum.input_value("#link"))
    frames = []
    gran.on("websocket", lambda line: line.on("framereceived", frames.append))
    gran.click("#join")
    while int(mum.get_attribute("#live[data-ply]", "data-ply")) < 6:
        for page in (mum, gran):
            clicking.play_a_move(page, page.click)
    assert any(isinstance(frame, bytes) for frame in frames), "no table was pushed through Caddy"
    game = mum.url
    for page in (mum, gran):
        page.goto("about:blank")
    return game


def test_an_upgrade_the_way_back_and_one_that_fails(server, tmp_path):
    machine, server.env = server.machine, {}
    server.setup()
    server.sudo("shell", "-c", "User.objects.create_user('before')")
    first, before, flags = releases.current(machine), server.players(), machine.prefix_flags
    assert "no earlier release" in server.sudo("upgrade", "--back", *flags, status=1)

    server.sudo("upgrade", "--from", a_later_release(tmp_path / "later"), *flags)
    second = releases.current(machine)
    assert "[X] 9999_later" in server.sudo("showmigrations", "owner") and server.players() == before
    server.sudo("shell", "-c", "User.objects.create_user('after')")

    assert "Add --yes" in server.sudo("upgrade", "--back", *flags, status=1)
    assert "before-going-back" in server.sudo("upgrade", "--back", "--yes", *flags)
    assert releases.current(machine) == first and server.players() == before
    tables = "from django.db import connection as c; print(*c.introspection.table_names())"
    assert "owner_later" not in server.sudo("shell", "-c", tables)
    assert releases.are_alike(first, first) and not releases.are_alike(first, second)

    (migration,) = second.rglob("9999_later.py")
    migration.write_text(MIGRATION + "    operations += [migrations.RunSQL('nonsense')]\n")
    with pytest.raises(CommandError, match="back as it was"):
        upgrading.upgrade(machine, first, second)
    assert releases.current(machine) == first and server.players() == before


def a_later_release(folder):
    copy_the_working_tree(folder)
    (folder / "games/owner/migrations/9999_later.py").write_text(MIGRATION)
    author = "-c", "user.name=Test", "-c", "user.email=test@example.org"
    for action in (["init"], ["add", "."], [*author, "commit", "-m", "Later"]):
        subprocess.run(["git", *action], cwd=folder, check=True, capture_output=True)
    return folder.as_uri()
