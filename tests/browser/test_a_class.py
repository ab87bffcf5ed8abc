"""A teacher's first lesson: 24 children, two of them in a browser and the rest over HTTP."""

import csv
import io
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tools.clicking import PHONE, sign_up
from tools.visitor import Visitor

pytestmark = [pytest.mark.stack, pytest.mark.browser]
expect.set_options(timeout=20_000)

NAMES = [f"{first} {initial}" for first in ("Mia", "Noah", "Zoë", "민지") for initial in "ABCDEF"]
MANY = [f"{name}{letter}" for letter in "aeiou" for name in NAMES]
PASTE = "No.\tName\r\n" + "".join(f"{n}\t{name}\r\n" for n, name in enumerate(NAMES, 1)) + "\r\n"
CARDS = """(cards) => Object.fromEntries(cards.map((card) => [card.querySelector("h2").innerText,
    [...card.querySelectorAll("[data-picture]")].map((picture) => picture.dataset.picture)]))"""
PLAY_THE_ROUND = """
from tests.helpers import *; from django.db import transaction
for game in Game.objects.filter(pk__in={ids}):
    with transaction.atomic(): play_out(game)
"""


def rows_at(page, selector):
    text = page.request.get(page.get_attribute(selector, "href")).body().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def test_from_the_landing_page_to_six_tables_in_ten_taps_and_one_paste(visit, site):
    keeper, taps = visit(), []

    def tap(selector):
        taps.append(selector)
        with keeper.expect_navigation():
            keeper.click(selector)

    keeper.goto("/")
    tap("#new-circle")
    sign_up(keeper, "teacher")
    expect(keeper.locator("[name=name]")).to_be_focused()
    keeper.keyboard.type("Class 2B")
    tap("#create")
    circle = keeper.url
    tap("#add-children")
    expect(keeper.locator("#names")).to_be_focused()
    keeper.keyboard.insert_text(PASTE)
    tap("#check")
    tap("#add")
    cards = keeper.locator(".sign-in-cards > li").evaluate_all(CARDS)
    assert sorted(cards) == sorted(NAMES)
    tap("#open-sign-in")
    code = keeper.inner_text("#code")

    tablets = [visit(device=PHONE, reduced_motion="reduce") for _ in range(2)]
    for tablet, name in zip(tablets, NAMES, strict=False):
        tablet.goto("/")
        tablet.tap("#have-a-code")
        tablet.fill("#code", code)
        tablet.press("#code", "Enter")
        tablet.tap(f"text={name}")
        tablet.wait_for_url(re.compile(r"/\d+/$"))
        for picture in cards[name]:
            tablet.tap(f"button[value={picture}]")
        tablet.wait_for_url(circle)
    with tablets[0].expect_websocket():
        tablets[0].goto("/rules/")
    tablets[1].goto("/alone/")
    with tablets[1].expect_websocket(lambda socket: "game=" in socket.url):
        tablets[1].tap("[name=level][value=easy]")  # something to do while waiting
    faces = Visitor(site.url).get(f"/join/{code}/").text
    others = [Visitor(site.url) for _ in NAMES[2:]]
    for child, name in zip(others, NAMES[2:], strict=True):
        own = re.search(rf'href="([^"]+)">(?:(?!</a>).)*>{name}<', faces)[1]
        assert child.post(own, picture=cards[name]).url == circle
    expect(keeper.locator(".arrived")).to_have_count(24)
    tap("#new-day")
    tap("#start")
    assert len(taps) <= 10

    with keeper.expect_popup() as opened:
        keeper.click("#screen")
    screen, games = opened.value, []
    for round_ in (1, 2):
        expect(screen.locator("#round")).to_have_text(f"Round {round_} of 2")
        expect(screen.locator(".day-tables > li")).to_have_count(6)
        expect(screen.locator(".progress")).to_have_count(24)
        ids = screen.locator(".day-tables > li").evaluate_all(
            "(all) => all.map((t) => t.id.slice(6))"
        )
        for tablet in tablets:
            tablet.wait_for_url(re.compile("|".join(ids)))
            expect(tablet.locator(".held")).to_have_count(5)
        games += ids
        site.python(PLAY_THE_ROUND.format(ids=ids))
        expect(tablets[0].locator("#game-day")).to_be_attached()
        if round_ == 1:
            keeper.click("#next-round")
    expect(screen.locator("#round")).to_have_text("Final standings")
    expect(screen.locator(".podium .place-1")).to_be_visible()

    wins, points, met = Counter(), Counter(), Counter()
    for game in games:
        record = keeper.request.get(f"/games/{game}/record.json").json()
        for name, rank in zip(record["nicknames"], record["ranks"], strict=True):
            wins[name] += rank == 1
            points[name] += 2 * (sum((r > rank) + (r >= rank) for r in record["ranks"]) - 1)
            met.update((name, other) for other in record["nicknames"] if other != name)
    assert set(met.values()) == {1}
    assert {row["player"]: float(row["points"]) for row in rows_at(keeper, "#csv")} == points
    keeper.goto(circle)
    standings = {
        row["player"]: (int(row["games"]), int(row["wins"])) for row in rows_at(keeper, "#csv")
    }
    assert standings == {name: (2, wins[name]) for name in NAMES} | {"teacher": (0, 0)}

    newcomer = visit()
    newcomer.goto(keeper.input_value("#link"))
    newcomer.click("#join")
    keeper.click("[value=approve]")
    newcomer.wait_for_url(circle)


def a_circle_of(site, keeper, count):
    """Its path, and the first child's card."""
    return site.python(
        "from tests.circles.helpers import *\n"
        "from accounts.models import User\n"
        f"circle = make_circle(User.objects.get(username={keeper!r}), kids={MANY[:count]!r})\n"
        "print(at(circle), kids_of(circle)[0].card)"
    ).split()


def begin_a_day(site, circle):
    return site.python(
        "from tests.circles.helpers import *; from games.circles.models import Circle\n"
        f"circle = Circle.objects.get(pk={circle.split('/')[2]!r})\n"
        "keeper = circle.members.get(is_keeper=True).user\n"
        "day = start_day(circle, keeper, [kid.user for kid in kids_of(circle)])\n"
        "play_round(day, 1) if day.tables.count() > 2 else None\n"
        "print(day.pk)"
    )


def test_a_tablet_that_slept_on_a_puzzle_is_called_when_it_wakes(visit, site, console):
    visit("waker")
    circle, card = a_circle_of(site, "waker", 3)
    tablet = visit(device=PHONE)
    tablet.goto(f"/card/{card}/")
    tablet.tap("main button")
    tablet.wait_for_url(re.compile(circle))
    lines = []
    tablet.route_web_socket(re.compile("/live/"), lambda line: lines.append(line))  # never answers
    tablet.goto("/daily/")
    tablet.wait_for_selector("#prompt[data-given]")
    begin_a_day(site, circle)
    assert lines and tablet.url.endswith("/daily/")
    tablet.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    tablet.wait_for_url(re.compile("/games/"))


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_the_projector_shows_a_whole_class_with_its_scores(visit, site, size):
    name = f"beamer{size[0]}"
    screen = visit(name, {"viewport": {"width": size[0], "height": size[1]}})
    circle, _card = a_circle_of(site, name, 28)
    day = f"{circle}days/{begin_a_day(site, circle)}/"
    screen.goto(day)
    screen.click("#next-round")
    expect(screen.locator("#round")).to_have_text("Round 2 of 2")
    screen.goto(screen.get_attribute("#screen", "href"))
    expect(screen.locator(".scores li")).to_have_count(28)
    for row in screen.locator(".scores li, .day-tables > li").all():
        expect(row).to_be_in_viewport(ratio=1)


def test_a_long_korean_register_is_ticked_and_added(visit, site):
    keeper = visit("seonsaeng", PHONE)
    circle, _card = a_circle_of(site, "seonsaeng", 1)
    names = [family + given for family in "김이박최" for given in ("민지", "서준", "하윤")]
    rows = [f"{n}\t{name}\t{'가나다 ' * 400}" for n, name in enumerate(names, 1)]
    keeper.goto(f"{circle}children/")
    keeper.fill("#names", "\n".join(["번호\t이름\t비고", *rows]))
    keeper.tap("#check")
    expect(keeper.locator("[data-child]")).to_have_count(12)
    keeper.get_by_label("Line 13", exact=True).uncheck()
    expect(keeper.locator("[data-child]")).to_have_count(11)
    keeper.tap("#add")
    expect(keeper.locator(".sign-in-cards h2")).to_have_text(["Mia Aa", *sorted(names[:-1])])
