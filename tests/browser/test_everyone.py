import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.staging import stage
from tools.clicking import DESKTOP, PHONE

pytestmark = [pytest.mark.stack, pytest.mark.browser]
WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}
CROWDED = """position('king knight potion 2 dragon', '', '', '', '',
    awake=['rose cake', 'moon rainbow starfish', 'cat sunflower', 'dog', 'ladybug peacock'])"""
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, select, summary, input, textarea")]
    .filter((e) => e.checkVisibility() && !e.matches(".skip") && getComputedStyle(e).display !== "inline")
    .filter((e) => { const box = (e.closest("label") ?? e).getBoundingClientRect(); return Math.min(box.width, box.height) < 43.5 })
    .map((e) => e.outerHTML.slice(0, 90))"""


@pytest.fixture(scope="module")
def pages(site):
    site.manage("demo", "--games", "150", "--players", "5")
    return site.python(
        "from tests.helpers import *; from games.services import invitations, reviews\n"
        "me, friend = make_user('everyone', mail=True), make_user('friend')\n"
        "over = play_out(start_game(me, friend, wants_rating=True)); reviews.ask(game=over, user=me); reviews.run_due()\n"
        "invitations.invite(game_id=open_table(friend, is_public=True).id, host=friend, name='everyone')\n"
        "print(url(open_table(me, 4, ['easy'])), url(over), url(over, 'replay/?ply=9'))"
    ).split()


def signed_in(visit, device, **options):
    page = visit(device=device, reduced_motion="reduce", **options)
    page.goto("/accounts/login/")
    page.fill("[name=login]", "everyone")
    page.fill("[name=password]", "twelve sleepy queens")
    with page.expect_navigation():
        page.press("[name=password]", "Enter")
    return page


def faults(page):
    found = [
        (v["id"], v["nodes"][0]["html"][:120])
        for v in Axe().run(page, options=WCAG).response["violations"]
    ]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        found.append("scrolls sideways")
    return found + page.evaluate(SMALL_TARGETS)


@pytest.mark.parametrize(
    ("theme", "device"), [("light", PHONE), ("dark", DESKTOP)], ids=["light phone", "dark desktop"]
)
def test_no_page_breaks_wcag_or_has_a_small_target(visit, site, pages, console, theme, device):
    table = stage(site, "everyone", "friend", "a", "b", "c", state=CROWDED, pace="live")
    public = [
        "/",
        "/rules/",
        "/learn/",
        "/accounts/signup/",
        "/accounts/login/",
        "/accounts/password/reset/",
        pages[0],
        table,
    ]
    private = ["/", "/games/new/", "/lobby/", "/leaderboard/", "/stats/", "/players/sim-001/", "/players/everyone/",
               "/players/sim-001/games/", "/records/", "/settings/", "/settings/delete/", "/accounts/email/",
               "/accounts/password/change/", "/accounts/logout/", "/offline/", "/nowhere/", *pages, table]  # fmt: skip
    found = {}
    for page, paths in (
        (visit(device=device, color_scheme=theme), public),
        (signed_in(visit, device, color_scheme=theme), private),
    ):
        for path in paths:
            page.goto(path)
            found[path] = found.get(path, []) + faults(page)
    for opener in (
        "#card-potion-0",
        ".tool[popovertarget=talk]",
        ".tool[popovertarget=orders]",
        ".menu summary",
    ):
        page.click(opener)
        found[opener] = faults(page)
        page.keyboard.press("Escape")
    assert {path: problems for path, problems in found.items() if problems} == {}
    console[:] = [error for error in console if "404" not in error]


@pytest.mark.parametrize("locale", ["en", "ko"])
def test_five_players_fit_a_small_phone_with_no_scrolling(visit, site, pages, locale):
    page = signed_in(visit, PHONE, locale=locale)
    page.goto(
        stage(
            site,
            "everyone",
            "Wilhelmina-the-Magnificent",
            "a",
            "b",
            "c",
            state=CROWDED,
            pace="live",
        )
    )
    for card in ("#card-potion-0", "#card-dragon-0"):
        page.tap(card)
        boxes = [
            element.bounding_box() for element in page.locator(".bed, .queen, #prompt, .held").all()
        ]
        assert len(boxes) == 12 + 10 + 1 + 5
        assert all(
            b["x"] >= 0 and b["x"] + b["width"] <= 360 and b["y"] + b["height"] <= 740
            for b in boxes
        )
