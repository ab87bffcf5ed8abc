"""No other user of the machine can read the data folder."""

import pytest

from sleepingqueens.runtime.processes.file_modes import make_private
from tests.sites import site_on_servers
from tools.stack import Stack, wait_for
from tools.visitor import Visitor


def open_to_others(folder):
    return [path for path in (folder, *folder.rglob("*")) if path.stat().st_mode & 0o077]


@pytest.mark.stack
@pytest.mark.parametrize("on_servers", [False, True])
def test_a_site_closes_the_files_that_it_finds_and_makes(tmp_path, real_servers, on_servers):
    data = tmp_path / "data"
    (data / "mail").mkdir(parents=True)
    for name in ("mail/old.eml", "db.sqlite3"):
        (data / name).touch()
    for path in (data, *data.rglob("*")):
        path.chmod(0o755)
    with site_on_servers(tmp_path, real_servers) if on_servers else Stack(tmp_path) as site:
        Visitor(site.serve().url).sign_up("ada", "ada@example.org")
        wait_for(lambda: len(list(data.glob("mail/*"))) == 2, what="the mail")
    assert open_to_others(data) == []


def test_a_folder_inside_a_new_one_leaves_neither_open(tmp_path):
    site = Stack(tmp_path, {"SQ_DATA_DIR": str(tmp_path / "data/demo")})
    site.python("from django.db import connection; connection.connect()")
    assert open_to_others(tmp_path / "data") == []


def test_a_folder_that_everyone_shares_and_their_files_are_left_alone(tmp_path):
    tmp_path.chmod(0o1777)
    for name in ("notes.txt", "db.sqlite3-wal"):
        (tmp_path / name).touch()
        (tmp_path / name).chmod(0o644)
    make_private(tmp_path)
    assert open_to_others(tmp_path) == [tmp_path, tmp_path / "notes.txt"]
