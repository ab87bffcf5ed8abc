"""A second tap, a session that ended, and a player who is not there."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.staging import stage
from tests.push_service import PushService
from tools.clicking import choose, play_a_move
from tools.visitor import PASSWORD

pytestmark = [pytest.mark.stack, pytest.mark.browser, pytest.mark.notifies]
expect.set_options(timeout=20_000)

SUBSCRIBED = """
const key = new Uint8Array(65).buffer, toJSON = () => (%s);
PushManager.prototype.getSubscription = async () => ({ toJSON, options: { applicationServerKey: key } });
"""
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


def test_a_notification_goes_when_its_game_is_opened(visit, site):
    page = visit("notified", permissions=["notifications"])
    tables = [stage(site, "notified", "rival") for _ in range(2)]
    tags = [table.split("/")[2] for table in tables]
    page.goto("/rules/")
    show = "async tag => (await navigator.serviceWorker.ready).showNotification('turn', { tag })"
    shown = "async () => (await (await navigator.serviceWorker.ready).getNotifications()).map(n => n.tag)"
    for tag in tags:
        page.evaluate(show, tag)
    page.goto(tables[0])
    for _ in range(50):
        if page.evaluate(shown) != tags[1:]:
            page.wait_for_timeout(100)
    assert page.evaluate(shown) == tags[1:]


def test_a_changed_subscription_is_sent_again(visit, site):
    with PushService() as service:
        given = service.subscription()
    page = visit("renewer")
    for name in ("first", "second"):
        endpoint = f"https://fcm.googleapis.com/{name}"  # stored only: pushes are switched off
        keys = {"p256dh": given["p256dh"], "auth": given["auth"]}
        page.add_init_script(
            "{" + SUBSCRIBED % json.dumps({"endpoint": endpoint, "keys": keys}) + "}"
        )
        with page.expect_response("**/settings/push/"):
            page.goto("/rules/")
        stored = "print(*PushSubscription.objects.values_list('endpoint', flat=True))"
        assert site.python(stored) == endpoint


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
