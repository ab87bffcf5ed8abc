"""Plays in a real browser as a person does: by cards and targets, never through the list."""

import time
from collections.abc import Callable

from playwright.sync_api import Browser, Page

from .visitor import PASSWORD

PHONE = {
    "viewport": {"width": 360, "height": 740},
    "has_touch": True,
    "is_mobile": True,
    "device_scale_factor": 2,
}
DESKTOP = {"viewport": {"width": 1366, "height": 820}}
Press = Callable[[str], None]


def open_page(browser: Browser, url: str, device: object = DESKTOP, **options: object) -> Page:
    assert isinstance(device, dict)
    return browser.new_context(base_url=url, **device, **options).new_page()  # type: ignore[arg-type]


def sign_up(page: Page, name: str) -> None:
    if "/signup/" not in page.url:
        page.goto("/accounts/signup/")
    for field, value in (("username", name), ("password1", PASSWORD)):
        page.fill(f"[name={field}]", value)
    with page.expect_navigation():
        page.press("[name=password1]", "Enter")


def sign_in(page: Page, name: str) -> None:
    page.goto("/accounts/login/")
    page.fill("[name=login]", name)
    page.fill("[name=password]", PASSWORD)
    with page.expect_navigation():
        page.press("[name=password]", "Enter")
    if "/accounts/login/" in page.url:  # or the caller would go on with a stranger's pages
        raise RuntimeError(f"{name} could not sign in: {page.inner_text('main')}")


def forget(page: Page) -> None:
    """An open page could be given new cookies while the next one loads, so it is left first."""
    page.goto("about:blank")
    page.context.clear_cookies()


def choose(page: Page, **chosen: str) -> None:
    for name, value in chosen.items():
        page.check(f"[name={name}][value='{value}']")


def steps_for(move: str) -> list[str]:
    """What to press, in order, to make a move."""
    action, *rest = move.split()
    if action == "discard":
        cards = [f"#card-{card}-{rest[:i].count(card)}" for i, card in enumerate(rest)]
        return [*cards, "#do-discard"]
    if action in ("block", "allow"):
        return [f"#do-{action}"]
    targets = [f"#bed-{word}" if word.isdigit() else f"#queen-{word}" for word in rest]
    return ([] if action == "wake" else [f"#card-{action}-0"]) + (targets or ["#do-play"])


def play_a_move(page: Page, press: Press) -> str | None:
    """Make the first move on offer, if it is this page's turn."""
    page.wait_for_selector("#prompt[data-given]", state="attached")  # the scripts have started
    if page.locator("#ready").count():
        press("#ready")
        page.wait_for_selector("#move", state="attached")
    ply, move = page.evaluate(
        "[document.getElementById('live').dataset.ply, document.getElementById('move')?.value]"
    )
    if not move:
        return None
    for step in steps_for(move):
        if step.startswith("#queen-") and page.locator(f".crowded {step}").count():
            press(f".crowded:has({step}) .peek")
            step = f"[data-close-up={step.removeprefix('#queen-')}]"
        press(step)
    page.wait_for_selector(f'#live:not([data-ply="{ply}"], .sending)')
    return str(move)


def is_over(page: Page) -> bool:
    return page.locator("#result").count() > 0


def play_to_the_end(players: list[tuple[Page, Press]]) -> None:
    deadline = time.monotonic() + 150
    while not all(is_over(page) for page, _ in players):
        if time.monotonic() > deadline:
            raise TimeoutError("The game did not end")
        made = [play_a_move(page, press) for page, press in players]
        if not any(made):
            players[0][0].wait_for_timeout(20)
