from collections.abc import Mapping
from pathlib import Path

from .animals import ANIMALS
from .deck import DECK
from .deluxe import DELUXE
from .icons import ICONS
from .kings import KINGS
from .moments import SLEEPERS
from .numbers import NUMBERS, THINGS
from .pen import GOLD, OUTLINE, sparkle, use
from .queens import QUEENS
from .scenery import TROPHIES

STATIC = Path(__file__).parents[2] / "games/static/games"
CARDS = (
    {name: draw() for name, draw in (QUEENS | DELUXE).items()}
    | {f"king-{n}": k for n, k in enumerate(KINGS)}
    | DECK
    | NUMBERS
    | ANIMALS
)


_GLINTS = sparkle(21, 27, 8) + sparkle(81, 34, 6) + sparkle(74, 74, 5)
_RING = f'<circle cx="50" cy="50" r="39" fill="#ffd84d" fill-opacity=".2" stroke="{GOLD}" stroke-width="9"/>'
GILDED = {"gilding": _RING + _GLINTS} | {
    f"g-{name}": use(name) + use("gilding") for name in QUEENS | DELUXE
}


def sprite(
    drawings: Mapping[str, str] = CARDS | THINGS | GILDED | SLEEPERS | TROPHIES | ICONS,
) -> str:
    groups = "\n".join(f'<g id="{name}" {OUTLINE}>{art}</g>' for name, art in drawings.items())
    return f'<svg xmlns="http://www.w3.org/2000/svg"><defs>\n{groups}\n</defs></svg>\n'
