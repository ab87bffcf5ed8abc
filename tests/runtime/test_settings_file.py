"""Every command finds the same site from any folder, and says which it is."""

import os
import shutil
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from sleepingqueens.runtime import settings_file
from tests.sites import empty_database
from tools.stack import ROOT

CLEAN = "SQ_SIGNUP=invited\nEMAIL_URL=smtp+tls://me:a#b$c${d}@mail.test:587\n"
READ = {"SQ_SIGNUP": "invited", "EMAIL_URL": "smtp+tls://me:a#b$c${d}@mail.test:587"}


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.strip(),
        "# mine\n\n" + CLEAN.replace("\n", "  # why\n\n"),
        CLEAN.replace("=", " = ").replace("\n", "\u00a0\n"),
        "".join(f"export {name}='{value}'\n" for name, value in READ.items()),
        "".join(f'  {name}="{value}"\n' for name, value in READ.items()),
        CLEAN + CLEAN,
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, saved):
    (tmp_path / "settings.env").write_bytes(saved.encode())
    assert settings_file.read(tmp_path / "settings.env") == READ


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("EMAIL_URL smtp://me:hunter2@mail.test", "must be NAME=value"),
        ("EMAIL_URL: smtp://me:hunter2@mail.test", "must be NAME=value"),
        ("EMAIL_URL='smtp://me:hunter2@mail.test", "must be NAME=value"),
        ("hunter2", "must be NAME=value"),
        ("EMAILURL=hunter2", "sets EMAILURL, which is no setting"),
        ("email_url=hunter2", "may mean EMAIL_URL"),
        ("SQ_DATA_DIR=“hunter2”", "curly quotes"),
        ("SQ_SIGNUP=open", "sets SQ_SIGNUP a second time"),
    ],
)
def test_a_wrong_line_is_named_and_never_shown(tmp_path, line, said):
    (tmp_path / "settings.env").write_text(f"SQ_SIGNUP=invited\n\n{line}\n")
    with pytest.raises(ImproperlyConfigured, match=f"line 3, .*{said}") as refusal:
        settings_file.read(tmp_path / "settings.env")
    assert "hunter2" not in str(refusal.value)


def test_another_encoding_is_named(tmp_path):
    (tmp_path / "settings.env").write_text(CLEAN, encoding="utf-16")
    with pytest.raises(ImproperlyConfigured, match="not UTF-8"):
        settings_file.read(tmp_path / "settings.env")


def test_a_file_that_notepad_misnamed_is_not_passed_over(tmp_path, monkeypatch):
    (tmp_path / "settings.env.txt").write_text(CLEAN)
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(settings_file, "CLONE", tmp_path)
    with pytest.raises(ImproperlyConfigured, match="Rename"):
        settings_file.load()


def site_in(folder):
    folder.mkdir(parents=True)
    shutil.copy(empty_database(), folder)
    return folder


@pytest.fixture
def clone(tmp_path):
    """Its packages are links, but for the one that tells where it is."""
    folder = tmp_path / "clone"
    shutil.copytree(ROOT / "sleepingqueens", folder / "sleepingqueens")
    for name in ("accounts", "games", "templates", "pyproject.toml"):
        (folder / name).symlink_to(ROOT / name)
    shutil.copy(ROOT / "manage.py", folder)
    return folder


def as_cron(clone, *arguments, cwd, **env):
    command = [sys.executable, clone / "manage.py", *arguments]
    env = {"PATH": os.defpath, **env}
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)


def test_a_clone_finds_its_own_data_beside_another_site_and_names_both(clone, tmp_path):
    own, other = site_in(clone / "data"), site_in(tmp_path / "home/data")
    said = as_cron(clone, "verify", cwd=other.parent).stderr
    assert said == f"Site: data in {own}. To work on the one in {other}, set SQ_DATA_DIR.\n"


def test_its_file_counts_from_any_folder_and_the_environment_wins(clone, tmp_path):
    own, other = site_in(tmp_path / "kept"), site_in(tmp_path / "other")
    (clone / "settings.env").write_text("SQ_DATA_DIR=../kept\nSQ_BASE_URL=https://queens.test\n")
    named = f"Site: https://queens.test, data in {own}, settings in {clone / 'settings.env'}.\n"
    assert as_cron(clone, "verify", cwd="/").stderr == named
    won = as_cron(clone, "verify", cwd="/", SQ_DATA_DIR=str(other)).stderr
    assert won == named.replace(str(own), str(other))


def test_a_backup_of_no_site_fails_and_makes_none(clone, tmp_path):
    done = as_cron(clone, "backup", "site.gz", cwd=tmp_path)
    assert done.returncode == 1 and f"There is no site in {clone / 'data'}" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["clone"] and not (clone / "data").exists()


@pytest.mark.parametrize("is_a_clone", [True, False])
def test_a_site_that_was_found_by_its_folder_is_found_from_anywhere_after_a_start(
    tmp_path, monkeypatch, is_a_clone
):
    """As releases 1.0.0 and 2.0.0 left it."""
    old = site_in(tmp_path / "srv/data")
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "venv"))
    monkeypatch.setattr(settings_file, "CLONE", tmp_path / "clone" if is_a_clone else None)
    monkeypatch.chdir(old.parent)
    settings_file.keep_data_dir(settings_file.data_dir())
    assert not settings_file.has_changed()
    monkeypatch.chdir("/")
    settings_file.load()
    assert settings_file.data_dir() == old
