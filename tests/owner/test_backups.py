"""The backups that a site makes by itself."""

import gzip
import os
import shutil
from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from games.owner import selectors
from games.owner.checks import backups as check
from games.owner.services import outcomes, upkeep
from sleepingqueens.runtime.backups import daily, keeping, places
from tests.sites import embedded_site, new_site
from tools.stack import wait_for
from tools.visitor import PASSWORD, Visitor, play_over_http


def test_seven_daily_and_four_weekly_stay_and_none_for_over_five_weeks():
    names = set()
    for number in range(120):
        now = datetime(2026, 11, 1, tzinfo=UTC) + timedelta(days=number)
        names.add(keeping.name_at(now, "ab12"))
        names -= set(keeping.outdated(keeping.dailies(names), now.date()))
        ages = sorted((now.date() - day).days for day in keeping.dailies(names).values())
        assert ages[:7] == list(range(min(7, number + 1))) and ages[-1] < 35
        assert number < 35 or len(ages) == 11


def test_a_site_that_was_off_for_a_year_or_had_a_wrong_clock_loses_none():
    days = [datetime(year, 1, day, tzinfo=UTC) for year in (2026, 2099) for day in range(1, 7)]
    names = [keeping.name_at(day, "ab12") for day in days]
    assert keeping.outdated(keeping.dailies(names), date(2027, 1, 1)) == []


@pytest.fixture
def here(owner, monkeypatch, settings):
    """The folder of backups. No child process can see a test's data, so this stands in for them."""
    monkeypatch.setattr(daily, "_run", lambda command, file, *_, **__: file.write_text("rows"))
    return settings.DATA_DIR / "backups"


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def old_backups(folder, count, site):
    folder.mkdir(exist_ok=True)
    for age in range(1, count + 1):
        (folder / keeping.name_at(timezone.now() - timedelta(days=age), site)).write_text("x" * 100)


def test_one_is_made_a_day_however_often_it_is_asked(here, clock):
    for hours in (0, 1, 5, 7, 1):
        clock.wait(hours=hours)
        upkeep.back_up()
    assert [name[:21] for name in names_in(here)] == [
        "daily-2027-03-01-1200",
        "daily-2027-03-02-0100",
    ]


def test_one_that_is_gone_is_missed_and_made_again(here):
    upkeep.back_up()
    shutil.rmtree(here)
    assert check.backup().state == "fails"
    upkeep.back_up()
    assert check.backup().state == "works"


def test_a_restore_of_last_weeks_data_does_not_hide_todays_backup(here):
    upkeep.back_up()
    outcomes.note("backup", result="long gone", at=timezone.now() - timedelta(days=7))
    upkeep.back_up()
    assert check.backup().state == "works" and len(names_in(here)) == 1


def test_those_from_upgrades_age_out_too_and_the_owners_own_files_stay(here):
    here.mkdir()
    stay = ["before-upgrade-2027-02-20-74.gz", "daily-by-hand.gz", "site.gz"]
    for name in (*stay, "before-upgrade-2027-01-20-70.gz", "before-going-back-2027-01-20-1200.gz"):
        (here / name).touch()
    upkeep.back_up()
    assert [name for name in names_in(here) if not keeping.dailies([name])] == stay


@pytest.mark.parametrize(("lacking", "left", "state"), [(150, 4, "works"), (450, 5, "fails")])
def test_old_ones_give_way_to_a_new_one_only_if_that_makes_room(
    here, monkeypatch, lacking, left, state
):
    old_backups(here, 5, selectors.site_id())
    free = SimpleNamespace(free=daily.bytes_needed() - lacking)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: free)
    upkeep.back_up()
    assert len(names_in(here)) == left and check.backup().state == state


@pytest.fixture(params=["folder", "rclone"])
def away(request, settings, tmp_path, monkeypatch):
    folder = tmp_path / "away"
    settings.BACKUP_COPY = str(folder)
    if request.param == "rclone":
        if not shutil.which("rclone"):
            pytest.skip("rclone is not installed")
        monkeypatch.setenv("RCLONE_CONFIG", os.devnull)
        monkeypatch.setenv("RCLONE_CONFIG_CLOUD_TYPE", "local")
        settings.BACKUP_COPY = f"cloud:{folder}"
    return folder


def test_copies_age_by_themselves_and_another_sites_are_left_alone(here, away):
    old_backups(away, 12, selectors.site_id())
    old_backups(away, 12, "0ddba11")
    (away / "photos.gz").touch()
    upkeep.back_up()
    names = names_in(away)
    assert len(keeping.dailies(names, selectors.site_id())) == 7 + 2
    assert len(keeping.dailies(names, "0ddba11")) == 12 and "photos.gz" in names
    assert (away / names_in(here)[0]).read_text() == "rows" and check.copy().state == "works"


def test_a_copy_that_fails_is_told_and_made_good_later(here, away):
    away.touch()  # in the folder's way
    if isinstance(places.elsewhere(), places.Remote):
        away.unlink()
        away.symlink_to(away.parent / "unplugged/queens")
    upkeep.back_up()
    assert (check.backup().state, check.copy().state) == ("works", "fails")
    away.unlink()
    away.mkdir()
    (away / names_in(here)[0]).write_text("ro")  # cut short
    upkeep.back_up()
    assert check.copy().state == "works" and (away / names_in(here)[0]).read_text() == "rows"


def test_a_remote_that_is_not_set_up_says_how(here, settings, monkeypatch):
    monkeypatch.setenv("RCLONE_CONFIG", os.devnull)
    settings.BACKUP_COPY = "cloud:queens"
    assert "rclone" in check.copy().to_type and check.copy().state == "fails"


@pytest.mark.slow
def test_one_that_cannot_be_restored_is_not_kept_and_costs_no_older_one(
    owner, settings, monkeypatch
):
    here, really_run = settings.DATA_DIR / "backups", daily._run

    def cut_short(command, file, *more, **options):
        if command == "backup":
            return file.write_bytes(gzip.compress(b'{"format": "sleeping-queens-backup/1"}\n'))
        return really_run(command, file, *more, **options)

    monkeypatch.setattr(daily, "_run", cut_short)
    old_backups(here, 12, selectors.site_id())
    upkeep.back_up()
    verdict = check.backup()
    assert "in a trial" in verdict.says and "incomplete" in verdict.detail
    assert len(names_in(here)) == 12 and names_in(settings.DATA_DIR) == ["backups", "backups.lock"]


@pytest.mark.stack
@pytest.mark.parametrize("on_servers", [False, True])
def test_a_start_makes_good_a_missed_day_while_play_goes_on(tmp_path, request, on_servers):
    site = new_site(tmp_path, request, on_servers=on_servers)
    del site.env["SQ_BACKUPS"]
    with site:
        ada = Visitor(site.serve().url).sign_up("ada")
        site.stop()
        assert not (tmp_path / "data/backups").exists()
        site.serve()

        wait_for((tmp_path / "data/backup-scratch").exists, what="the backup to begin")
        assert play_over_http(ada.make_game("quick", bots=2), ada)
        (backup,) = wait_for(lambda: list(tmp_path.glob("data/backups/daily-*")), seconds=600)
        wait_for(lambda: backup.name in site.manage("doctor", check=False).stdout)
    assert backup.stat().st_mode & 0o077 == 0 and "Traceback" not in site.log.read_text()
    with embedded_site(tmp_path / "again") as again:
        again.manage("restore", str(backup))
        signed_in = Visitor(again.serve().url).post(
            "/accounts/login/", login="ada", password=PASSWORD
        )
        assert "Your games" in signed_in.text
