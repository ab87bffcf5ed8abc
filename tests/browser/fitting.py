"""Whether a table fits ten sizes of screen."""

from pathlib import Path

MISFITS = Path(__file__).with_name("fitting.js").read_text()
SIZES = [(320, 568), (360, 640), (375, 553), (390, 664), (740, 360), (844, 390),
         (768, 1024), (1024, 768), (1366, 820), (1920, 1080)]  # fmt: skip
# A queen in a crowded seat is reached through the seat's own button.
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, select, summary, input, textarea")]
    .filter((e) => e.checkVisibility() && !e.matches(".skip, .crowded .queen") && getComputedStyle(e).display !== "inline")
    .filter((e) => { const box = e.closest("label") ?? e; return Math.min(box.offsetWidth, box.offsetHeight) < 43.5 })
    .map((e) => e.outerHTML.slice(0, 90))"""


def misfits(page, *, whole_names):
    found = {}
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
        found[f"{width}x{height}"] = page.evaluate(MISFITS, whole_names) + page.evaluate(
            SMALL_TARGETS
        )
    return {size: problems for size, problems in found.items() if problems}
