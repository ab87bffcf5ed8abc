"""A table that stays open while its site is restored or upgraded."""

import re
import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.staging import play, stage
from tools.clicking import play_a_move
from tools.stack import ROOT

pytestmark = [pytest.mark.stack, pytest.mark.browser]
expect.set_options(timeout=30_000)


def open_table(visit, site, name):
    page = visit(name)
    table = stage(site, name, "rival", state="position('9 8', '7 6')")
    page.goto(table)
    page.wait_for_selector("#prompt[data-given]")
    return page, table


def forget_the_outage(console):
    console[:] = [error for error in console if not re.search("net::|WebSocket|^htmx:", error)]


def test_it_goes_back_with_a_restored_site(visit, site, console):
    page, table = open_table(visit, site, "restored")
    site.manage("backup", "site.gz")
    play(site, table, "discard 9", "discard 7")
    expect(page.locator("#live")).to_have_attribute("data-ply", "2")
    site.stop()
    site.manage("restore", "site.gz", "--overwrite")
    site.serve()
    expect(page.locator("#live")).to_have_attribute("data-ply", "0")
    page.wait_for_selector("#prompt[data-given]")
    assert play_a_move(page, page.click)
    forget_the_outage(console)


@pytest.fixture
def downgrade_afterwards(site):
    """Other files' tests share the site."""
    command = site.command
    yield
    site.stop()
    site.command = command
    site.serve()


@pytest.mark.usefixtures("downgrade_afterwards")
def test_it_reloads_for_an_upgrade_and_not_for_a_restart(visit, site, console, tmp_path):
    page, table = open_table(visit, site, "upgraded")
    loads = []
    page.on("load", loads.append)
    site.stop()
    site.serve()
    play(site, table, "discard 9")
    expect(page.locator("#live")).to_have_attribute("data-ply", "1")
    assert not loads

    for folder in ("accounts", "games", "sleepingqueens", "templates", "tests", "tools"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    with (tmp_path / "games/static/games/times.js").open("a") as script:
        script.write("document.body.id = 'newer';")
    site.stop()
    site.command = [sys.executable, shutil.copy(ROOT / "manage.py", tmp_path)]
    site.serve()
    expect(page.locator("body")).to_have_id("newer")
    play(site, table, "discard 7")
    expect(page.locator("#live")).to_have_attribute("data-ply", "2")
    assert len(loads) == 1
    forget_the_outage(console)
