"""An update never changes what the player is about to do, and the table says only what is so."""

import pytest
from playwright.sync_api import expect

from tests.browser.staging import play, stage
from tools.clicking import DESKTOP, PHONE, play_a_move

pytestmark = [pytest.mark.stack, pytest.mark.browser]
expect.set_options(timeout=20_000)
ATTACK = "position('knight', 'dragon king', awake=['', 'cat'])"


def seated(visit, site, name, *, first=True, device=PHONE, **options):
    page = visit(name, device, reduced_motion="reduce", service_workers="block")
    game = stage(site, *[name, "rival"][:: 1 if first else -1], **options)
    site.python("from games.play.models import Seat; Seat.objects.update(defence='ask')")
    page.goto(game)
    page.wait_for_selector("body:not(.opening)")
    return page, game


def remark(site, page, game):
    count = page.locator("#remarks li").count()
    site.python(
        "from tests.helpers import *; from games.play.services import talk\n"
        f"talk.say(game_id={game.split('/')[2]!r}, user_id=User.objects.get(username='rival').pk, phrase='wow')"
    )
    expect(page.locator("#remarks li")).to_have_count(count + 1)


def focused(page):
    return page.evaluate("document.activeElement.id")


def test_an_attack_and_a_remark_leave_the_focus_and_the_list_alone(visit, site):
    page, game = seated(visit, site, "steady", first=False, state=ATTACK)
    page.keyboard.press("Tab")
    page.focus("#card-king-0")
    play(site, game, "knight cat")
    expect(page.locator("#do-allow")).to_be_visible()
    assert focused(page) == "card-king-0"
    page.focus("#do-allow")
    remark(site, page, game)
    assert focused(page) == "do-allow"
    page.keyboard.press("Enter")
    expect(page.locator("#live")).to_have_attribute("data-phase", "turn")
    page.select_option("#move", "king 7")
    page.click("#close-drawer")
    page.focus("#card-king-0")
    page.keyboard.press("Enter")
    page.focus("#bed-7")
    remark(site, page, game)
    assert (focused(page), page.input_value("#move")) == ("bed-7", "king 7")


def test_the_whole_story_is_not_told_again_and_keeps_its_scroll(visit, site):
    page, game = seated(visit, site, "reader", seed=4)
    play(site, game, *[None] * 34)
    page.click("#open-drawer")
    page.click("#whole-story")
    page.wait_for_selector(".drawer-open:not(.opening)")
    page.evaluate("document.getElementById('drawer').scrollTop = 300")
    remark(site, page, game)
    assert page.evaluate("document.getElementById('drawer').scrollTop") >= 300
    page.keyboard.press("Escape")
    if not play_a_move(page, page.click):
        play(site, game, None)
    remark(site, page, game)
    assert page.locator("#story li").count() > 34
    assert page.text_content("#announcer").count(".") < 12  # a move or two, and two remarks


def test_the_drawer_is_closed_until_the_keyboard_reaches_it(visit, site):
    page, _game = seated(visit, site, "typist")
    expect(page.locator("#move")).not_to_be_in_viewport()
    page.locator(".held").last.focus()
    page.keyboard.press("Tab")
    expect(page.locator("#move")).to_be_in_viewport()


def test_a_second_tap_on_discard_does_nothing(visit, site):
    page, game = seated(visit, site, "twice", state="position('9')")
    stage(site, "twice", "rival")
    page.tap("#card-9-0")
    box = page.locator("#do-discard").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] - 20, box["y"] + 20)
        page.wait_for_timeout(800)
    expect(page.locator("#next-game")).to_be_visible()
    expect(page.locator("#do-poke")).to_be_visible()
    assert page.url.endswith(game) and "They will hear" not in page.content()


def test_options_and_remarks_that_were_not_taken_do_not_look_as_if_they_were(visit, site, console):
    page, _game = seated(visit, site, "options")
    ask, block = (page.locator(f"[name=defence][value={value}]") for value in ("ask", "block"))
    page.click("#open-orders")
    block.check()
    page.keyboard.press("Escape")
    page.click("#open-orders")
    expect(ask).to_be_checked()
    page.context.set_offline(True)
    block.check()
    page.click("#orders >> text=Save")
    expect(page.locator("#orders")).to_contain_text("did not get through")
    expect(ask).to_be_checked()
    page.keyboard.press("Escape")
    page.click("#open-talk")
    page.click("[name=phrase][value=wow]")
    expect(page.locator("#talk")).to_contain_text("did not get through")
    banner, seat = (page.locator(each).bounding_box() for each in ("#connection", ".seat.top"))
    assert banner["y"] + banner["height"] <= seat["y"]
    page.context.set_offline(False)
    page.click("[name=phrase][value=wow]")
    expect(page.locator("#remarks li")).to_have_count(1)
    page.click("#open-orders")
    block.check()
    page.click("#orders >> text=Save")
    expect(page.locator("#orders")).to_be_hidden()
    page.click("#open-orders")
    expect(block).to_be_checked()
    console.clear()


@pytest.mark.parametrize("arrives", [True, False])
def test_a_move_responds_at_once_and_its_fate_is_told_truly(visit, site, console, arrives):
    page, _game = seated(visit, site, f"sender{arrives:d}", state="position('9')")
    held = []
    page.route("**/move/", lambda route: held.append(route))
    page.tap("#card-9-0")
    page.tap("#do-discard")
    assert page.locator(".ghost").count() == page.locator(".held.unseen").count() == 1
    expect(page.locator("#prompt")).to_have_text("Sending your move…")
    if arrives:
        held[0].fetch()
    held[0].abort()
    if arrives:
        expect(page.locator("#live")).to_have_attribute("data-ply", "1")
        assert "did not get through" not in page.text_content("#announcer")
    else:
        expect(page.locator("#prompt")).to_contain_text("did not get through")
        expect(page.locator("#card-9-0[aria-pressed=true]:not(.unseen)")).to_be_visible()
    console.clear()


def test_a_move_made_offline_is_sent_when_the_line_is_back(visit, site, console):
    page, _game = seated(visit, site, "tunnel", state="position('9')")
    page.context.set_offline(True)
    page.tap("#card-9-0")
    page.tap("#do-discard")
    expect(page.locator("#prompt")).to_contain_text("We cannot tell yet")
    page.context.set_offline(False)
    expect(page.locator("#live")).to_have_attribute("data-ply", "1")
    expect(page.locator("#prompt")).not_to_contain_text("We cannot tell yet")
    console.clear()


def test_a_browser_that_refuses_sockets_polls(visit, site):
    page = visit("safari", PHONE, reduced_motion="reduce")
    page.add_init_script("window.WebSocket = class { constructor() { throw Error('refused'); } }")
    game = stage(site, "rival", "safari", state="position('9')")
    page.goto(game)
    play(site, game, "discard 9")
    expect(page.locator("#live")).to_have_attribute("data-ply", "1")
    expect(page.locator("#connection")).to_have_text("")


def test_a_hint_is_there_in_an_attack_and_marks_its_target(visit, site):
    page = visit("helped", PHONE, reduced_motion="reduce")
    state = "position('9 dragon king', 'knight 1 1 1 1', awake=['heart pancake moon'])"
    page.goto(stage(site, "helped", bots=["baseline"], state=state))
    site.python("from games.play.models import Seat; Seat.objects.update(defence='ask')")
    page.tap("#do-hint")
    expect(page.locator(".bed .advised")).to_be_visible(timeout=120_000)
    for step in ("#card-9-0", "#do-discard", "#do-hint"):
        page.tap(step)
    expect(page.locator("#do-block .advised")).to_be_visible()


def test_the_guided_game_answers_a_wrong_card_and_keeps_its_place(visit):
    page = visit(device=PHONE, reduced_motion="reduce")
    page.goto("/learn/")
    page.tap("#card-jester-0")
    expect(page.locator("#prompt")).to_contain_text("Not that one.")
    play_a_move(page, page.tap)
    page.click(".menu summary")
    page.click("#languages summary")
    page.click("[name=language][value=ko]")
    expect(page.locator("html[lang=ko] #live")).to_have_attribute("data-ply", "2")
    page.goto("/learn/?ply=16")
    expect(page.locator("#prompt")).to_contain_text("왕을 누른")
    page.tap("#bed-9")
    expect(page.locator("#result")).to_be_attached()


def test_sound_is_resumed_by_the_next_tap(visit, site):
    page, _game = seated(visit, site, "listener")
    page.evaluate(
        "() => { window.AudioContext = class extends AudioContext { constructor() { super(); window.audio = this; } } }"
    )
    page.locator(".held").first.tap()
    page.evaluate("audio.suspend()")
    page.locator(".held").first.tap()
    page.wait_for_function("() => audio.state === 'running'")


def test_a_zone_is_found_by_its_city_or_its_korean_name(visit):
    page = visit("zoned", locale="ko-KR")
    page.goto("/settings/")
    for typed, zone in (
        ("sao p", "America/Sao_Paulo"),
        ("일본", "Asia/Tokyo"),
        ("서울", "Asia/Seoul"),
    ):
        page.fill("#zone-search", typed)
        expect(page.locator("[name=time_zone]")).to_have_value(zone)


def test_a_slip_costs_nothing(visit, site):
    state = "position('king 9', beds={3: 'rose'})"
    page, _game = seated(visit, site, "slips", device=DESKTOP, state=state)
    page.drag_and_drop("#card-9-0", "#bed-1", steps=5)
    expect(page.locator("#prompt")).to_have_text("Tap your King first, and then a bed.")
    page.drag_and_drop("#card-king-0", "#discard-pile", steps=5)
    expect(page.locator("#prompt")).to_have_text("To throw this card away, press Discard.")
    page.dblclick("#bed-3", delay=150)
    expect(page.locator("#prompt")).to_have_text("The Rose Queen wakes a friend! Pick another bed.")
