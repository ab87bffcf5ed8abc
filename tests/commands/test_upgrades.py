"""An upgrade or a restore that fails, or is killed, leaves the old data whole."""

import gzip
import signal

import pytest

from tests.commands.test_data import RELEASES, opened, rows
from tests.sites import new_site
from tools.stack import Stack

pytestmark = pytest.mark.stack

FIRST = RELEASES[0]
# Stops a command after its last migration, when it has changed the most.
STOPPED = """
import os, signal
from django.core.management import call_command
from django.db.models.signals import post_migrate
def stop(**about):
    {how}
post_migrate.connect(stop)
call_command(*{command!r})
"""
FAILS, IS_KILLED = "raise RuntimeError('a bug')", "os.kill(os.getpid(), signal.SIGKILL)"


def stopped(site, how, *command):
    return site.manage("shell", "-c", STOPPED.format(how=how, command=command), check=False)


def contents(site):
    site.manage("backup", "now.gz", "--overwrite")
    return rows(site.folder / "now.gz")


@pytest.fixture
def old_site(tmp_path):
    (tmp_path / "data").mkdir()
    database = gzip.decompress((FIRST / "db.sqlite3.gz").read_bytes())
    (tmp_path / "data/db.sqlite3").write_bytes(database)
    with Stack(tmp_path) as site:
        yield site


def test_serve_writes_a_backup_before_it_migrates_and_only_then(old_site, tmp_path):
    before = contents(old_site)
    old_site.serve().stop()
    (backup,) = tmp_path.glob("data/backups/*")
    assert rows(backup) == before and str(backup) in old_site.log.read_text()
    old_site.manage("migrate")
    assert list(tmp_path.glob("data/backups/*")) == [backup]
    old_site.manage("restore", str(backup), "--overwrite")
    assert "games agree" in old_site.manage("verify").stdout


def test_a_migration_that_fails_changes_nothing(old_site):
    before = contents(old_site)
    assert "a bug" in stopped(old_site, FAILS, "migrate").stderr
    assert contents(old_site) == before


def test_nothing_is_migrated_if_the_backup_cannot_be_written(old_site, tmp_path):
    (tmp_path / "data/backups").touch()
    assert "was not updated" in old_site.manage("migrate", check=False).stderr
    assert old_site.manage("migrate", "--check", check=False).returncode == 1


def test_going_back_a_migration_writes_a_backup_too(tmp_path):
    site = opened(RELEASES[-1], tmp_path)
    before = contents(site)
    site.manage("migrate", "seeks", "zero")
    assert [rows(backup) for backup in tmp_path.glob("data/backups/*")] == [before]


@pytest.mark.parametrize("on_servers", [False, True])
def test_a_restore_that_is_killed_changes_nothing(tmp_path, request, on_servers):
    site = new_site(tmp_path, request, on_servers=on_servers)
    site.manage("demo", "--games", "1", "--players", "5")
    after = contents(site)
    for release in RELEASES:
        before, restore = after, ("restore", str(release / "backup.gz"), "--overwrite")
        assert stopped(site, IS_KILLED, *restore).returncode == -signal.SIGKILL
        assert contents(site) == before
        site.manage(*restore)
        after = contents(site)
        assert after != before and "games agree" in site.manage("verify").stdout
