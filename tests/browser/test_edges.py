"""A second tap, a session that ended, and a player who is not there."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.staging import stage
from tools.clicking import choose, play_a_move
from tools.visitor import PASSWORD

pytestmark = [pytest.mark.stack, pytest.mark.browser]
expect.set_options(timeout=20_000)

SPOIL_THE_FIRST_PASS = """
let spoil = "old";
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url.replace("pass=", `pass=${spoil}`)); spoil = ""; }
};
"""


def sign_in(page):
    page.fill("[name=password]", PASSWORD)
    page.click("main button[type=submit]")


def make_table(page, **chosen):
    page.goto("/games/new/")
    page.click("#more summary")
    choose(page, **chosen)
    page.click("#open-table")
    return page.input_value("#link")


@pytest.mark.parametrize("scripts", [True, False])
def test_two_taps_on_a_slow_link_add_one_bot(visit, scripts):
    page = visit(f"tapper{scripts:d}", java_script_enabled=scripts)
    link = make_table(page, seats="3")
    page.locator(".saved").first.click()
    page.click("#give-free [value=easy]", trial=True)  # waits until it lies still
    box = page.locator("#give-free [value=easy]").bounding_box()
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    slow = {"offline": False, "latency": 900, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", slow)
    page.mouse.dblclick(box["x"] + 9, box["y"] + 9, delay=200)
    expect(page.locator("[id^=remove-]")).to_have_count(1)
    page.goto(link)
    expect(page.locator(".saved")).to_have_count(1)


def test_an_ended_session_asks_for_sign_in_and_comes_back(visit, site):
    page = visit("expired")
    table = stage(site, "expired", "rival")
    page.goto(table)
    page.wait_for_selector("#prompt[data-given]")
    page.context.clear_cookies(name=re.compile("^queens_[0-9a-f]+$"))
    page.evaluate("document.getElementById('send-move')?.click()")  # unless an update noticed first
    expect(page.locator("main")).to_contain_text("Please sign in to carry on.")
    sign_in(page)
    page.wait_for_url(re.compile(f"{table}$"))
    play_a_move(page, page.click)
    expect(page.locator("#story li").first).to_be_attached()


def test_signing_out_in_another_tab_stops_this_one_hearing(visit, site):
    page = visit("twotabs")
    page.goto(stage(site, "twotabs", "rival"))
    other = page.context.new_page()
    other.goto("/")
    other.click(".menu summary")
    other.click("text=Sign out")
    expect(page.locator("[name=login]")).to_have_value("twotabs")


def test_a_pass_that_ran_out_is_renewed(visit, site):
    page = visit("stayer")
    table = stage(site, "rival", "stayer")
    page.add_init_script(SPOIL_THE_FIRST_PASS)
    with page.expect_websocket(lambda socket: "pass=old" not in socket.url):
        page.goto(table)
    site.python(f"from tests.helpers import *; move(Game.objects.get(pk={table.split('/')[2]!r}))")
    expect(page.locator("#live")).not_to_have_attribute("data-ply", "0")


def test_a_live_game_starts_when_its_host_comes_back(visit, site):
    host, guest = visit("livehost"), visit("liveguest")
    link = make_table(host, pace="live")
    host.goto("/rules/")
    site.python("from games.play.models import Seat; Seat.objects.update(here_at=None)")
    guest.goto(link)
    guest.click("#join")
    expect(guest.locator("main")).to_contain_text("Not here")
    host.goto(link)
    for page in (host, guest):
        expect(page.locator(".held")).to_have_count(5)


def test_copy_works_where_the_clipboard_is_refused(visit):
    page = visit("copier")
    page.add_init_script("navigator.clipboard.writeText = () => Promise.reject(new Error('no'))")
    link = make_table(page)
    page.click("#copy")
    expect(page.locator("#copy")).to_have_text("Copied")
    page.click(".saved")
    page.focus("#give-free input[name=name]")
    page.keyboard.press("Control+V")
    expect(page.locator("#give-free input[name=name]")).to_have_value(link)


def test_a_replay_keeps_its_ply_through_a_language_and_a_sign_in(visit, site):
    table = stage(site, "watcher", "rival")
    site.python(f"from tests.helpers import *; play_out(Game(pk={table.split('/')[2]!r}))")
    page = visit()
    page.goto(f"{table}replay/")
    for ply, choice in ((1, ".menu [name=language][value=ko]"), (2, ".menu [href*=login]")):
        page.keyboard.press("ArrowRight")
        page.wait_for_url(re.compile(f"ply={ply}"))
        page.click(".menu summary")
        page.click("#languages summary")
        with page.expect_navigation():
            page.click(choice)
        page.wait_for_load_state()
    page.fill("[name=login]", "watcher")
    sign_in(page)
    expect(page.locator("#ply-shown")).to_have_text("2")


def test_a_download_arrives_after_sign_in(visit):
    visit("keeper")
    page = visit()
    page.goto("/export/results.csv")
    page.fill("[name=login]", "keeper")
    with page.expect_download() as download:
        sign_in(page)
    assert download.value.suggested_filename == "sleeping-queens-results.csv"
    expect(page.locator("h1")).to_have_text("Your download is starting")


@pytest.mark.parametrize("can_inflate", [True, False])
def test_a_move_reaches_the_opponent_who_can_answer_it(site, visit, can_inflate):
    names = f"pushed{can_inflate:d}", f"pusher{can_inflate:d}"
    pages = [visit(name) for name in names]
    game = stage(site, *names, state='position("9 8", "7 6")')
    fetches = []
    for page in pages:
        page.add_init_script("" if can_inflate else "delete window.DecompressionStream")
        page.on("request", lambda request: "?version=" in request.url and fetches.append(request))
        with page.expect_websocket() as opened:
            page.goto(game)
        page.wait_for_timeout(1000)
        assert not opened.value.is_closed()
    for ply, (mover, other) in enumerate([pages, pages[::-1], pages], 1):
        assert play_a_move(mover, mover.click)
        expect(other.locator("#live")).to_have_attribute("data-ply", str(ply))
    assert bool(fetches) != can_inflate
