"""Every card has its moment, and every tap gets an answer."""

import pytest
from playwright.sync_api import expect

from games.engine import Queen
from tests.browser.staging import play, stage
from tools import strips
from tools.clicking import PHONE, sign_in

pytestmark = [pytest.mark.stack, pytest.mark.browser]
expect.set_options(timeout=20_000)

# Notes each drawing, sign and count that joins the show, and what bots say, in order.
WATCH = """
window.joined = []; window.remarks = [];
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) for (const node of addedNodes) {
    if (node.matches?.(".speech")) remarks.push(node.textContent);
    if (!target.closest?.("#flights")) continue;
    if (target.matches(".token") || node.matches?.(".sign")) joined.push(node.textContent);
    else for (const use of node.querySelectorAll?.("use") ?? []) joined.push(use.href.baseVal.split("#")[1]);
  }
}).observe(document, { childList: true, subtree: true });
"""
STORIES = {
    "wake": "asleep-peacock prop-z peeking-peacock glad-peacock prop-feather",
    "rose": "asleep-rose prop-rose asleep-peacock prop-feather",
    "quarrel": "asleep-dog cross-cat cross-dog prop-dust",
    "knight": "startled-moon prop-horse glad-moon",
    "dragon": "prop-horse dragon prop-flame",
    "potion": "startled-moon prop-drop yawning-moon asleep-moon prop-z",
    "wand": "potion wand prop-glint prop-drop",
    "jester": "jester number-5 1 2 3 4 5",
    "pair": "number-6 number-6 =",
    "sum": "2 + 5 + 9 = 9 prop-star",
}
AT_REST = "body:not(.opening) #live:not(.showing, .sending)"


@pytest.fixture(scope="module")
def moments(site):
    return strips.stage(site)


def watching(visit, name=None, **options):
    page = visit(name, **options)
    page.add_init_script(WATCH)
    return page


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_each_move_tells_its_story_in_motion_or_in_stills(visit, moments, motion):
    page = watching(visit, device=PHONE, reduced_motion=motion)
    sign_in(page, "Mia")
    page.add_init_script(strips.SEEN_THE_DEAL)
    for name, story in STORIES.items():
        page.goto(moments[name])
        page.wait_for_selector(AT_REST)
        joined = page.evaluate("joined")
        rest = iter(joined)
        assert all(part in rest for part in story.split()), (name, joined)
        assert page.locator("#flights > *").count() == 0, name


def test_each_queen_answers_a_tap_in_her_own_way_and_no_request_names_her(visit, site):
    page = watching(visit, "tapper")
    names, props = [str(queen) for queen in Queen], []
    for some in (names[start::4] for start in range(4)):
        state = f"position('', awake={[' '.join(some[:2]), ' '.join(some[2:])]}, rules=Rules(edition='deluxe'))"
        page.goto(stage(site, "tapper", "other", state=state, edition="deluxe"))
        page.wait_for_selector("#moments", state="attached")
        page.wait_for_load_state("networkidle")
        page.keyboard.press("Escape")
        fetched = page.evaluate("performance.getEntriesByType('resource').length")
        for name in some:
            page.evaluate("joined.length = 0")
            page.click(f"#queen-{name}")
            page.wait_for_function(f"() => joined.includes('glad-{name}')")
            props += {part for part in page.evaluate("joined") if part.startswith("prop-")}
        since = page.evaluate(f"performance.getEntriesByType('resource').slice({fetched})")
        assert [entry["name"] for entry in since if entry["name"].endswith((".svg", ".js"))] == []
    assert len(props) == len(set(props)) == 16
    sprite = page.request.get(page.get_attribute("#words", "data-moments")).text()
    assert all(f'id="{prop}"' in sprite for prop in props)


@pytest.mark.parametrize("is_muted", [False, True])
def test_a_bot_answers_a_tap_and_seldom_remarks_on_a_move(visit, site, is_muted):
    name = f"pokes{is_muted}"
    page = watching(visit, name)
    site.python(f"User.objects.filter(username={name!r}).update(mute_talk={is_muted})")
    state = "position('knight knight', '9 9 9 9 10', awake=['', 'moon cake'], draw='8 8 8 8 7 7 7')"
    game = stage(site, name, bots=["baseline"], state=state)
    page.goto(game)
    page.wait_for_selector(AT_REST)
    for queen, ply in (("moon", 3), ("cake", 6)):
        play(site, game, f"knight {queen}")
        page.wait_for_selector(f"{AT_REST}[data-ply='{ply}']")
    assert page.evaluate("remarks") == ["Hmph. I liked her."] * (not is_muted)
    page.click("[data-bot] .who")
    expect(page.locator(".speech")).to_have_text("Is it snack time?")


def test_a_wrong_tap_in_the_guided_game_keeps_the_instruction(visit):
    page = visit(device=PHONE)
    page.goto("/learn/")
    for wrong in ("#card-jester-0", "#bed-7", "#draw-pile"):
        page.tap(wrong)
        expect(page.locator("#prompt")).to_have_text(
            "Not that one. Wake queens to win! Tap your King, then the glowing bed."
        )


def test_the_seats_of_a_shared_device_turn_round_once_the_move_is_shown(visit, site):
    page = visit("sofa")
    page.goto(stage(site, "sofa", here=["Mia"], state="position('king', beds={3: 'heart'})"))
    page.click("#ready")
    page.evaluate("""window.below = new Set(); new MutationObserver(() => {
        if (document.querySelector("#flights .mood")) below.add(document.querySelector(".bottom").id);
      }).observe(flights, { childList: true, subtree: true })""")
    for step in ("#card-king-0", "#bed-3"):
        page.click(step)
    page.wait_for_selector(f"{AT_REST} #seat-1.bottom")
    assert page.evaluate("[...below]") == ["seat-0"]


def test_the_hand_comes_before_discard_and_a_second_tap_on_a_phrase_plays_nothing(visit, site):
    page = visit("keys", device=PHONE)
    page.goto(stage(site, "keys", "other", state="position('king 2 3 5 9')"))
    page.wait_for_selector(AT_REST)
    page.press("#card-9-0", "Enter")
    page.locator(".held").last.press("Tab")
    expect(page.locator("#do-discard")).to_be_focused()
    page.tap("#open-talk")
    page.evaluate("""new MutationObserver(() => {
        window.isReached ??= getComputedStyle(document.getElementById("bed-1")).pointerEvents !== "none";
      }).observe(talk, { attributes: true })""")
    page.tap("[value=luck]")
    expect(page.locator("#talk")).to_be_hidden()
    assert page.evaluate("isReached") is False


def test_paper_is_white_in_the_dark_theme(visit):
    page = visit(color_scheme="dark")
    page.goto("/rules/")
    page.emulate_media(media="print")
    expect(page.locator("html")).to_have_css("color-scheme", "light")
    expect(page.locator("h1")).to_have_css("color", "rgb(43, 29, 79)")


def test_a_device_that_changes_hands_in_mid_show_ends_on_the_real_table(visit, site):
    page = visit("passes")
    state = "position('king', 'king', beds={3: 'heart', 4: 'moon'})"
    game = stage(site, "passes", "far", here=["Mia"], state=state)
    site.python("from games.play.models import Seat; Seat.objects.update(open_hands=True)")
    page.goto(game)
    page.wait_for_selector(AT_REST)
    page.evaluate(
        "HTMLElement.prototype.animate = () => ({ finished: new Promise(() => {}), cancel() {} })"
    )
    play(site, game, "king 3")
    page.wait_for_selector(".showing[data-ply='1']")
    play(site, game, "king 4")
    page.wait_for_selector("[data-ply='2']")
    page.keyboard.press("Escape")
    expect(page.locator("#seat-0.bottom, .bed.vacant")).to_have_count(3)
