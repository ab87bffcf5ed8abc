"""Puzzles, and being called to a game from one."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from games.puzzles import shelves
from tests.browser.staging import play, stage
from tests.puzzles.test_solving import wrong_moves
from tools import clicking

pytestmark = [pytest.mark.stack, pytest.mark.browser]


def tap_out(page, move):
    page.wait_for_selector("#prompt[data-given]", state="attached")
    for step in clicking.steps_for(str(move)):
        page.click(step)


def test_a_first_visit_solves_the_puzzle_of_its_own_day_and_shares_it(visit):
    zone = "Pacific/Kiritimati" if datetime.now(UTC).hour > 10 else "Etc/GMT+12"
    today = datetime.now(ZoneInfo(zone)).date()
    page = visit(timezone_id=zone, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/daily/")
    expect(page.locator("#move-form [name=puzzle]")).to_have_value(f"day:{today}")
    puzzle = shelves.of_the_day(today)
    tap_out(page, wrong_moves(puzzle)[-1])
    expect(page.locator("#do-hint")).to_be_visible()
    expect(page.locator("#prompt")).to_have_text(page.text_content(".words .notice"))
    tap_out(page, puzzle.answers[0])
    expect(page.locator("#week .starred")).to_be_visible(timeout=15_000)
    page.click("#share")
    expect(page.locator("#share")).to_have_text("Copied")
    assert re.search(
        r"2 tries\n🌙{6}⭐\nhttp.*/daily/$", page.evaluate("navigator.clipboard.readText()")
    )


def test_someone_at_a_puzzle_is_called_and_the_other_looks_again_if_they_decline(visit):
    first, second = visit(device=clicking.PHONE), visit()

    def ask(page):
        page.goto("/lobby/")
        with page.expect_navigation():
            page.click("#find-live")

    ask(first)
    first.click("#practice")
    ask(second)
    expect(second.locator("h1")).to_have_text("We found a player!")
    first.get_by_role("button", name="Not now").click()
    second.wait_for_url("**/find/")
    expect(first.locator("#seek")).to_be_hidden()
    second.click("#next-step")
    expect(second.locator("#felt")).to_be_visible()
    ask(first)
    second.click("#answer-call")
    for page in (first, second):
        expect(page.locator("#clock")).to_be_visible()
        expect(page.locator(".call")).to_be_hidden()
    assert first.url == second.url


def test_after_stopping_the_lobby_offers_to_look_again(visit):
    page = visit()
    page.goto("/lobby/")
    page.click("#find-days")
    page.wait_for_url("**/find/")
    page.goto("/lobby/")
    expect(page.locator("#find")).to_be_hidden()
    page.click("#stop-seeking")
    expect(page.locator("#find-live")).to_be_visible()


def test_the_buttons_under_a_won_step_do_not_run_into_what_follows(site, visit):
    page = visit("walker", clicking.PHONE, reduced_motion="reduce")
    state = 'position("king", "", awake=["heart cat pancake"])'
    game = stage(site, "walker", bots=["easy"], state=state)
    play(site, game, "king 1")
    page.goto(game)
    sheet = page.locator("#result .sheet").first.bounding_box()
    for name in ("#next-step", "#do-rematch", "#watch-replay", "#do-review"):
        button = page.locator(name).bounding_box()
        assert button["y"] + button["height"] <= sheet["y"] and button["height"] < 100
