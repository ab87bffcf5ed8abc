"""The embedded default with nobody else on it: memory, bytes and delays, in real Chromium."""

import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from tools import chromium, strips
from tools.clicking import PHONE, is_over, open_page, play_a_move, sign_in, sign_up
from tools.stack import Stack, wait_for
from tools.visitor import Visitor

from .memory import footprint, resident
from .report import figure, p95

# Notes on the wall clock when each move was sent, and when each ply was first on the page.
_STOPWATCH = """
window.sent = {}; window.shown = {};
document.addEventListener("submit", () => (sent[Number(live.dataset.ply) + 1] = Date.now()), true);
document.addEventListener("htmx:afterSettle", () => (shown[live.dataset.ply] ??= Date.now()));
"""
# The time from frame to frame, from the sending of a move until the last scene has ended.
_FRAMES = """() => {
  window.frameTimes = [];
  let before = performance.now();
  requestAnimationFrame(function note(now) {
    if (live.matches(".sending, .showing")) frameTimes.push(now - before);
    before = now;
    requestAnimationFrame(note);
  });
}"""
_SHOW_LENGTH = """new MutationObserver(() => {
  if (document.querySelector(".showing")) window.showBegan ??= performance.now();
  else if (window.showBegan) window.showTook ??= performance.now() - showBegan;
}).observe(document, { subtree: true, attributeFilter: ["class"] });"""
_FIRST_VISIT_KB = dict.fromkeys(("ko", "ja", "zh-hans"), 350) | dict.fromkeys(
    ("es", "fr", "de", "pt-br", "en"), 200
)
_SHOW_IS_OVER = """() => live.matches(":not(.showing):is(.yours, .over)")"""


def run() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Stack(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        site.serve()
        time.sleep(8)
        figure("idle stack, resident memory added up", resident(site.family()), "MB", most=400)
        browser = chromium.launch(playwright)
        pages = [open_page(browser, site.url, PHONE) for _ in range(2)]
        for page, name in zip(pages, ("ada", "bo"), strict=True):
            page.add_init_script(_STOPWATCH)
            sign_up(page, name)
        ada = Visitor(site.url)
        ada.session.cookies.update({c["name"]: c["value"] for c in pages[0].context.cookies()})
        to_opponent = [ms for _ in range(5) for ms in _against_each_other(ada, pages)]
        figure(
            f"move to the opponent's screen, 95th percentile of {len(to_opponent)}",
            p95(to_opponent),
            "ms",
            most=300,
        )
        answers = [ms for _ in range(5) for ms in _against_a_bot(ada, pages[0])]
        figure(
            f"move to a bot's answer on screen, 95th percentile of {len(answers)}",
            p95(answers),
            "ms",
            most=300,
        )
        _bytes(browser, ada, pages[0])
        _play(pages[:1], ada.make_game("quick", bots=1, level="hard"))
        worker = site.member("worker")
        figure(
            "the bots' worker after a game with hard, resident",
            resident([worker]),
            "MB",
            most=300,
        )
        figure("the stack after that, resident memory added up", resident(site.family()), "MB")
        figure("the same, with shared pages counted once", footprint(site.family()), "MB", most=400)


def _play(pages: list[Page], game: str) -> list[Any]:
    for page in pages:
        page.goto(game)
    wait_for(
        lambda: [play_a_move(page, page.tap) for page in pages] and all(map(is_over, pages)),
        seconds=300,
    )
    return [page.evaluate("[sent, shown]") for page in pages]


def _delays(sent: dict[str, int], shown: dict[str, int], *, later: int) -> list[float]:
    """From each move's sending until the page showed at least `later` more moves."""
    arrivals = {
        ply: [at for seen, at in shown.items() if int(seen) >= int(ply) + later] for ply in sent
    }
    return [min(times) - sent[ply] for ply, times in arrivals.items() if times]


def _against_each_other(ada: Visitor, pages: list[Page]) -> list[float]:
    game = ada.make_game(seats=2)
    pages[1].goto(game)
    pages[1].tap("#join")
    pages[1].wait_for_selector(".felt")
    (sent_a, shown_a), (sent_b, shown_b) = _play(pages, game)
    return _delays(sent_a, shown_b, later=0) + _delays(sent_b, shown_a, later=0)


def _against_a_bot(ada: Visitor, page: Page) -> list[float]:
    ((sent, shown),) = _play([page], ada.make_game("quick", bots=1, level="baseline"))
    answered_by_bot = {ply: at for ply, at in sent.items() if str(int(ply) + 1) not in sent}
    return _delays(answered_by_bot, shown, later=1)


def _bytes(browser: Browser, ada: Visitor, signed_in: Page) -> None:
    for language, most in _FIRST_VISIT_KB.items():
        state = signed_in.context.storage_state()
        page = open_page(browser, ada.url, PHONE, storage_state=state, locale=language)
        requests: list[Any] = []
        page.context.on("requestfinished", partial(_note, requests))
        page.goto(ada.make_game("quick", bots=4, level="baseline"), wait_until="networkidle")
        assert page.get_attribute("html", "lang") == language
        fetched = [request for request in requests if not request.response().from_service_worker]
        name = f"first visit to a five-player table in {language}, headers included"
        figure(name, sum(map(_kilobytes, fetched)), "KB", most=most)
    requests.clear()
    largest = 0.0
    while not is_over(page):
        play_a_move(page, page.tap)
        finished = list(requests)
        largest = max([largest, *(_kilobytes(r) for r in finished if "/static/" not in r.url)])
        del requests[: len(finished)]
    figure("largest move or update in that game, headers included", largest, "KB", most=10)


def _note(requests: list[Any], request: Any) -> None:
    requests.append(request)


def _kilobytes(request: Any) -> float:
    return float(sum(request.sizes().values()) / 1000)


def frames() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Stack(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        page = open_page(chromium.launch(playwright), site.serve().url, PHONE)
        sign_up(page, "ada")
        page.tap("#alone")
        page.check("[name=bots][value='4']")
        page.tap("[name=level][value=baseline]")
        page.wait_for_selector("#prompt[data-given]")
        _time_frames(page)


def _time_frames(page: Page) -> None:
    """A whole five-player game on a slowed phone, with every move acted out to its end."""
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.evaluate(_FRAMES)
    while True:
        # Waiting for a selector would search the page in every frame that is being measured.
        page.wait_for_function(_SHOW_IS_OVER, polling=250, timeout=120_000)
        if is_over(page):
            break
        play_a_move(page, page.tap)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    times = page.evaluate("frameTimes")
    name = f"frame in a move, processor slowed four times, 95th percentile of {len(times)}"
    figure(name, p95(times), "ms", most=32)
    figure("frames of 32 ms or more", 100 * sum(ms >= 32 for ms in times) / len(times), "%", most=5)


def shows() -> None:
    """Each kind of turn on a slowed phone, from the start of its show to the end."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Stack(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        tables, browser = strips.stage(site.serve()), chromium.launch(playwright)
        for motion in ("no-preference", "reduce"):
            page = open_page(browser, site.url, PHONE, reduced_motion=motion)
            sign_in(page, "Mia")
            page.add_init_script(strips.SEEN_THE_DEAL + _SHOW_LENGTH)
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
            lengths = []
            for name in strips.MOMENTS:
                page.goto(tables[name])
                lengths.append(
                    page.wait_for_function("() => window.showTook", polling=250).json_value()
                )
            name = f"longest show of {len(lengths)} kinds of turn, reduced motion: {motion}"
            figure(name, max(lengths), "ms", most=2000)
