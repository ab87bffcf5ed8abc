"""Moves are acted out from the old position to the new, and never hold a player up."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.staging import play, stage
from tools.clicking import PHONE, play_to_the_end

pytestmark = [pytest.mark.stack, pytest.mark.browser]
expect.set_options(timeout=20_000)

# Notes each different thing that the eye is shown, and every property that is animated.
WATCH = """
window.sights = []; window.animated = new Set();
const isSeen = (e) => e.checkVisibility({ opacityProperty: true });
const art = (selector) => [...document.querySelectorAll(selector)].filter(isSeen)
  .map((e) => e.querySelector("use")?.href.baseVal.split("#")[1]);
(function look() {
  requestAnimationFrame(look);
  const words = [...document.querySelectorAll("#prompt, #narration, #result-headline")].find(isSeen);
  if (!words) return;
  const sight = { words: words.textContent, thrones: art(".queen"), flying: art(".ghost") };
  if (JSON.stringify(sight) !== JSON.stringify(sights.at(-1))) sights.push(sight);
  for (const { effect } of document.getAnimations())
    for (const frame of effect.getKeyframes()) Object.keys(frame).forEach((key) => animated.add(key));
})();
"""
VOICE = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
const speak = (utterance) => { said.push(`${utterance.lang}: ${utterance.text}`); setTimeout(utterance.onend); };
const voices = [{ lang: "ko-KR", localService: true }, { lang: "en-US", localService: false }];
Object.defineProperty(window, "speechSynthesis", { value: { getVoices: () => voices, speak, cancel() {} } });
"""


def watching(visit, name, **options):
    page = visit(name, **options)
    page.add_init_script(WATCH)
    return page


def settle(page):
    page.wait_for_selector("body:not(.opening) #live:not(.showing)")
    page.wait_for_timeout(50)


def words(page):
    return list(dict.fromkeys(sight["words"] for sight in page.evaluate("sights")))


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_queen_turns_over_before_she_is_named_or_on_her_throne(visit, site, motion):
    page = watching(visit, motion, reduced_motion=motion)
    game = stage(site, "waker", motion, state="position('king', beds={3: 'heart'})")
    page.goto(game)
    settle(page)
    play(site, game, "king 3")
    page.wait_for_selector("#queen-heart", state="attached")
    settle(page)
    sights = page.evaluate("sights")

    def first(where):
        return next(n for n, sight in enumerate(sights) if "heart" in str(sight[where]).lower())

    assert first("flying") <= first("words") < first("thrones")
    assert words(page)[0] == "The cards are dealt." and words(page)[-1] == "Your turn! Pick a card."
    moved = set(page.evaluate("[...animated]")) - {
        "offset",
        "computedOffset",
        "easing",
        "composite",
    }
    assert moved == (set() if motion == "reduce" else {"transform", "opacity"})


def test_every_kind_of_move_plays_through_to_the_real_position(visit, site):
    page = watching(visit, "audience", device=PHONE)
    state = """position('knight knight potion jester 9', 'dragon king king 2 2', awake=['', 'cat moon'],
        beds={1: 'dog', 2: 'rose', 3: 'cake'}, draw='8 8 8 8 7 7 7 7 3')"""
    game = stage(site, "audience", "actor", state=state.replace("\n", " "))
    page.goto(game)
    settle(page)
    moves = [
        "knight moon",
        "king 1",
        "knight moon",
        "king 2",
        "wake 3",
        "potion cat 12",
        "discard 2 2",
    ]
    play(site, game, *moves, "jester")
    expect(page.locator("#live")).to_have_attribute("data-ply", "11")
    settle(page)
    told = page.locator("#story li").all_text_contents()[::-1]
    assert [line for line in words(page) if line in told] == list(dict.fromkeys(told))
    acted = page.inner_text("#felt")
    page.reload()
    settle(page)
    assert acted == page.inner_text("#felt")


def test_coming_back_shows_what_happened_once_and_a_tap_skips_it(visit, site):
    page = watching(visit, "returner")
    game = stage(site, "returner", "other", state="position('9', 'king', beds={3: 'heart'})")
    play(site, game, "discard 9", "king 3")
    page.goto(game)
    expect(page.locator("#narration")).to_contain_text("asleep in this bed")
    assert page.evaluate("sights")[0]["thrones"] == []
    page.locator(".held").first.click()
    assert page.locator(".showing").count() == 0
    expect(page.locator(".held[aria-pressed=true]")).to_have_count(1)
    page.reload()
    settle(page)
    assert words(page) == ["Your turn! Pick a card."]


def test_the_result_waits_for_the_winning_move_and_a_loser_gets_no_confetti(visit, site):
    winner, loser = watching(visit, "winner"), watching(visit, "loser")
    state = "position('king', awake=['heart pancake moon'], beds={1: 'cake'})"
    game = stage(site, "winner", "loser", state=state)
    for page in (winner, loser):
        page.goto(game)
        settle(page)
    for step in ("#card-king-0", "#bed-1"):
        winner.click(step)
    winner.wait_for_selector(".confetti", state="attached")
    loser.wait_for_selector("#result", state="attached")
    settle(loser)
    assert words(loser)[-2:] == [
        "winner played a King and woke the Cake Queen (5).",
        "winner wins!",
    ]
    assert loser.locator(".confetti").count() == 0


@pytest.mark.parametrize(
    ("steps", "line"),
    [
        (["#card-king-0", "#bed-2"], "played a King"),
        (["#card-knight-0", "#queen-cat"], "sent a Knight"),
        (["#card-9-0", "#discard-pile"], "discarded 9"),
        (["#card-jester-0", "#bed-6"], "Jester turned up"),
    ],
)
def test_a_card_can_be_dragged_to_its_target(visit, site, steps, line):
    name = f"drags{steps[0][5:]}"
    page = visit(name)
    state = "position('king knight jester 9', awake=['', 'cat'])"
    page.goto(stage(site, name, "other", state=state))
    settle(page)
    page.drag_and_drop(*steps, steps=5)
    expect(page.locator("#story")).to_contain_text(line)


def test_reading_aloud_speaks_the_pages_language_and_points(visit, site):
    page = visit("아이", locale="ko-KR")
    page.add_init_script(VOICE)
    page.goto(stage(site, "아이", "other", state="position('king 9')"))
    settle(page)
    page.click("#read-aloud")
    for thing in ("#card-king-0", "#bed-1"):
        expect(page.locator(f"{thing} .finger")).to_be_visible()
        page.click(thing)
    page.wait_for_selector("#queen-rose", state="attached")
    settle(page)
    page.click("#explain")
    page.click("#card-9-0")
    said = page.evaluate("said")
    assert all(line.startswith("ko-KR: ") for line in said)
    for text in (page.text_content("#story li"), page.text_content("#explanation-text")):
        assert f"ko-KR: {text}" in said
    page.keyboard.press("Escape")
    page.click(".menu summary")
    page.click("#languages summary")
    page.click("[name=language][value=en]")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    settle(page)
    expect(page.locator("#read-aloud")).to_be_hidden()  # the English voice is on a server


def test_skipping_at_any_moment_leaves_the_real_table(visit, site):
    page = visit("hasty")
    page.goto(stage(site, "hasty", bots=["baseline"] * 2, seed=5))
    random = Random(0)

    def hurry(selector):
        page.wait_for_timeout(random.choice([0, 40, 150, 400]))
        page.click(selector)

    play_to_the_end([(page, hurry)])
    page.keyboard.press("Escape")
    page.wait_for_timeout(1500)
    assert page.locator(".showing, .ghost, .stand-ins, .unseen").count() == 0
