import re

import pytest
from playwright.sync_api import expect

from tests.browser.staging import stage
from tools.clicking import PHONE, is_over, play_a_move, play_to_the_end
from tools.stack import wait_for

pytestmark = [pytest.mark.stack, pytest.mark.browser]
expect.set_options(timeout=20_000)


@pytest.mark.quick
def test_two_browsers_and_a_bot_finish_a_game_by_clicking(visit):
    ada, bo = visit("ada"), visit()
    for step in ("#with-friends", ".spare", "#give-new [name=level][value=baseline]"):
        ada.click(step)
    ada.wait_for_selector("[id^=remove-]")
    bo.goto(ada.input_value("#link"))
    ada.evaluate("window.neverReloaded = true")
    bo.click("#join")
    play_to_the_end([(ada, ada.click), (bo, bo.click)])
    assert ada.evaluate("window.neverReloaded")
    assert ada.text_content("#result-reason") == bo.text_content("#result-reason") != ""
    bo.click("#do-rematch")
    ada.click("text=Join the rematch")
    expect(bo.locator(".held")).to_have_count(5)


def test_a_game_by_touch_on_a_phone_in_korean(visit):
    page = visit("민지", PHONE, locale="ko-KR")
    page.tap("#alone")
    page.check("[name=bots][value='4']")
    page.tap("[name=level][value=hard]")
    play_to_the_end([(page, page.tap)])
    assert "이겼어요" in page.inner_text("#result-headline")


def test_a_game_by_keyboard_in_which_each_move_is_heard_once(visit):
    page = visit("keys", reduced_motion="reduce")

    def press(selector):
        for _ in range(120):
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError(f"The keyboard cannot reach {selector}")

    with page.expect_navigation():
        press("#alone")
    press("[name=level][value=easy]")
    page.wait_for_selector("#move")
    heard_before = page.locator("#story li").count()
    page.evaluate("""() => { window.heard = [];
        new MutationObserver((changes) => changes.forEach((c) => c.addedNodes.forEach((n) => heard.push(n.textContent))))
        .observe(document.getElementById("announcer"), {childList: true}) }""")

    def take_a_turn():
        if play_a_move(page, press):
            assert page.evaluate("Boolean(document.activeElement.closest('#felt, #result'))")
        return is_over(page)

    wait_for(take_a_turn, seconds=120)
    assert page.evaluate("document.activeElement.id") == "result"
    heard = " ".join(page.evaluate("heard"))
    page.goto(page.url + "?story")
    story = page.locator("#story li").all_inner_texts()[::-1][heard_before:]
    assert all(heard.count(line) == story.count(line) for line in story)
    assert "Your turn! Pick a card." in heard


def test_the_guided_game_by_tapping_and_then_one_tap_to_a_real_one(visit):
    page = visit(device=PHONE)
    page.goto("/learn/")
    play_to_the_end([(page, page.tap)])
    assert page.inner_text("#result-headline") == "You win!"
    page.tap("#play-now")
    page.wait_for_url(re.compile("/games/"))
    expect(page.locator(".held")).to_have_count(5)


def test_a_game_without_javascript(visit):
    page = visit("plain", java_script_enabled=False)
    page.click("#alone")
    with page.expect_navigation():
        page.click("[name=level][value=easy]")

    def take_a_turn():
        with page.expect_navigation():
            page.locator("#send-move").or_(page.locator("a:text('Refresh')")).first.click()
        return is_over(page)

    wait_for(take_a_turn, seconds=120)
    assert "win" in page.inner_text("#result-headline")


def test_an_update_leaves_the_selection_alone_and_the_sum_shows_as_it_forms(visit, site):
    first, second = visit("first"), visit("second")
    game = stage(site, "first", "second", state="position('9', '2 3 5 9 dragon')")
    for page in (first, second):
        page.goto(game)
    second.click("#card-2-0")
    second.click("#card-3-0")
    play_a_move(first, first.click)
    expect(second.locator("#prompt")).to_have_text("2 + 3 = 5. Add that number to make a sum.")
    assert second.evaluate("document.activeElement.id") == "card-3-0"
    second.click("#card-5-0")
    expect(second.locator("#prompt")).to_have_text("2 + 3 = 5 ✓")
    second.click("#card-dragon-0")
    expect(second.locator("#prompt")).to_contain_text("Keep it until you are attacked")
    second.click("#bed-1")
    expect(second.locator("#prompt")).to_have_text("You need a King to wake a queen now.")
    second.click("#explain")
    second.click("#card-9-0")
    expect(second.locator("#explanation")).to_contain_text("Swap numbers for new cards")


def test_confirming_being_asked_talking_and_the_clock(visit, site):
    attacker, defender = visit("careful"), visit("asked")
    attacker.goto("/settings/")
    attacker.check("[name=confirm_moves]")
    attacker.click("button:text('Save')")
    game = stage(
        site,
        "careful",
        "asked",
        state="position('knight', 'dragon', awake=['', 'cat'])",
        pace="live",
    )
    for page in (attacker, defender):
        page.goto(game)
    defender.click("#open-orders")
    defender.check("[name=defence][value=ask]")
    with defender.expect_response(re.compile("orders")):
        defender.click("#orders >> text=Save")
    defender.click("#open-talk")
    defender.click("[name=phrase][value=luck]")
    expect(attacker.locator("#remarks")).to_have_text("asked: Good luck!")
    expect(attacker.locator("#clock")).not_to_have_text(attacker.inner_text("#clock"))
    for step in ("#card-knight-0", "#queen-cat"):
        attacker.click(step)
    expect(attacker.locator("#prompt")).to_have_text("Knight: take the Cat Queen?")
    attacker.click("#do-confirm")
    defender.click("#do-block")
    expect(attacker.locator("#recap")).to_contain_text("Dragon chased the Knight away")


def test_ten_tabs_and_the_inbox_all_stay_live(visit, site):
    busy, mover = (visit(name, reduced_motion="reduce") for name in ("busy", "mover"))
    games = site.python(
        "from tests.helpers import *; from tests.positions import *\n"
        "pair = [User.objects.get(username=name) for name in ('mover', 'busy')]\n"
        "print(*(url(start_game(*pair, state=position('9'))) for _ in range(10)))"
    ).split()
    tabs = [busy.context.new_page() for _ in games]
    for tab, game in zip(tabs, games, strict=True):
        tab.goto(game)
    for game in games:
        mover.goto(game)
        play_a_move(mover, mover.click)
    for tab in tabs:
        expect(tab.locator("#prompt")).to_have_text("Your turn! Pick a card.")
    expect(busy).to_have_title(re.compile(r"^\(10\) "))


def test_a_lost_connection_shows_and_heals(visit, site, console):
    flaky, steady = visit("flaky"), visit("steady")
    game = stage(site, "steady", "flaky", state="position('9')")
    for page in (flaky, steady):
        page.goto(game)
    flaky.wait_for_function("() => navigator.serviceWorker.controller")
    flaky.context.set_offline(True)
    expect(flaky.locator("#connection")).to_contain_text("Connection lost")
    play_a_move(steady, steady.click)
    flaky.context.set_offline(False)
    expect(flaky.locator("#prompt")).to_have_text("Your turn! Pick a card.")
    expect(flaky.locator("#connection")).to_be_empty()
    site.stop()
    flaky.reload()
    expect(flaky.locator("main")).to_contain_text("You are offline")
    kept = flaky.evaluate(
        "async () => (await (await caches.open((await caches.keys())[0])).keys()).map((r) => r.url)"
    )
    assert all(re.search("/offline/|/static/", address) for address in kept)
    site.serve()
    expect(flaky.locator(".held")).to_have_count(5)
    console[:] = [error for error in console if not re.search("net::|WebSocket|^htmx:", error)]


def test_a_replay_steps_scrubs_plays_and_is_reviewed(visit, site):
    page = visit("watcher")
    page.goto(stage(site, "watcher", bots=["easy"]))
    page.click("#do-hint")
    expect(page.locator(".held .advised").first).to_be_visible()
    play_to_the_end([(page, page.click)])
    page.click("#watch-replay")
    page.wait_for_selector("#prompt[data-given]")
    for key, ply in (("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1)):
        page.keyboard.press(key)
        expect(page).to_have_url(re.compile(f"ply={ply}$"))
    page.fill("#scrubber", "6")
    page.select_option("#perspective", "1")
    expect(page).to_have_url(re.compile("ply=6&seat=1$"))
    page.focus("#perspective")
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("ply=7&seat=1$"))
    page.click("#autoplay")
    expect(page.locator("#live")).to_have_attribute("data-ply", "9")
    chart = page.locator("[data-seekable]").first
    chart.click(position={"x": chart.bounding_box()["width"] - 2, "y": 50})
    expect(page.locator("#prompt")).to_contain_text("win")
    page.click("#ask-review")
    expect(page.locator("#review")).to_contain_text("Luck or choices?", timeout=120_000)


def test_house_rules_are_chosen_by_chips_and_a_product_shows_as_it_forms(visit, site):
    page = visit("times", PHONE, reduced_motion="reduce")
    page.tap("#alone")
    page.tap("#more summary")
    expect(page.locator("[name=equations][value=products]")).to_be_hidden()
    for chip in ("#preset-house", "[value=deluxe]", "[value=products]"):
        page.check(chip)
    page.tap("[name=level][value=easy]")
    expect(page.locator(".bed")).to_have_count(16)
    rules = "rules=Rules(edition='deluxe', equations='products')"
    state = f"position('2 3 6 9 knight', awake=['', 'strawberry book'], {rules})"
    page.goto(
        stage(site, "times", bots=["easy"], state=state, edition="deluxe", equations="products")
    )
    for taps, said in (
        (["#card-knight-0", "#queen-strawberry"], "She has a shield"),
        (["#card-2-0", "#card-9-0"], "2 + 9 = 11, 2 × 9 = 18."),
        (["#card-9-0", "#card-3-0"], "2 × 3 = 6. Add the answer"),
        (["#card-6-0"], "2 × 3 = 6 ✓"),
    ):
        for thing in taps:
            page.tap(thing)
        expect(page.locator("#prompt")).to_contain_text(said)
