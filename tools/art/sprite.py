from collections.abc import Mapping
from pathlib import Path

from .animals import ANIMALS
from .deck import DECK
from .deluxe import DELUXE
from .icons import ICONS
from .kings import KINGS
from .pen import OUTLINE
from .queens import QUEENS
from .scenery import TROPHIES

STATIC = Path(__file__).parents[2] / "games/static/games"
CARDS = (
    {name: draw() for name, draw in (QUEENS | DELUXE).items()}
    | {f"king-{n}": k for n, k in enumerate(KINGS)}
    | DECK
    | ANIMALS
)


def sprite(drawings: Mapping[str, str] = CARDS | TROPHIES | ICONS) -> str:
    groups = "\n".join(f'<g id="{name}" {OUTLINE}>{art}</g>' for name, art in drawings.items())
    return f'<svg xmlns="http://www.w3.org/2000/svg"><defs>\n{groups}\n</defs></svg>\n'
