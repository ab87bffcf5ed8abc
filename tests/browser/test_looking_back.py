"""Replays, uploads and times, where they need scripts."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.staging import stage
from tests.positions import random_game

pytestmark = [pytest.mark.stack, pytest.mark.browser]


def open_replay(visit):
    page = visit()
    page.goto("/records/")
    games = json.dumps([random_game(seed, moves=20).to_json() for seed in (1, 2)], indent=2)
    page.set_input_files(
        "#file", {"name": "all.json", "mimeType": "text/plain", "buffer": games.encode()}
    )
    page.get_by_role("button", name="Watch").click()
    page.locator("button[name=record]").last.click()
    page.click("[data-go=next]")
    page.wait_for_url("**/?ply=1")
    return page


def test_offline_a_replay_stays_at_the_table_that_it_shows(visit, console):
    page = open_replay(visit)
    page.context.set_offline(True)
    page.click("#autoplay")
    expect(page.get_by_role("alert")).to_contain_text("did not get through")
    expect(page.locator("#ply-shown")).to_have_text("1")
    expect(page.locator("#autoplay")).to_have_attribute("aria-pressed", "false")
    assert page.url.endswith("?ply=1")
    page.context.set_offline(False)
    page.click("[data-go=next]")
    expect(page.locator("#live")).to_have_attribute("data-ply", "2")
    expect(page.get_by_role("alert")).to_have_count(0)
    console.clear()


def test_a_replay_keeps_its_place_in_another_language(visit):
    page = open_replay(visit)
    page.select_option("#perspective", "1")
    page.wait_for_url("**/?ply=1&seat=1")
    page.click(".menu summary")
    page.click("#languages summary")
    page.get_by_role("button", name="한국어").click()
    expect(page.locator("html")).to_have_attribute("lang", "ko")
    assert page.url.endswith("?ply=1&seat=1")


def test_a_first_visit_shows_the_browsers_own_time(visit, site):
    table = stage(site, "gran", "kit", pace="1d")
    page = visit(timezone_id="Asia/Seoul")
    assert "UTC</time>" in page.goto(table).text()
    expect(page.locator("time")).to_contain_text("GMT+9")
