from pathlib import Path

from .animals import ANIMALS
from .deck import DECK
from .icons import ICONS
from .kings import KINGS
from .pen import INK
from .queens import QUEENS
from .scenery import TROPHIES

STATIC = Path(__file__).parents[2] / "games/static/games"
CARDS = (
    {name: draw() for name, draw in QUEENS.items()}
    | {f"king-{n}": k for n, k in enumerate(KINGS)}
    | DECK
    | ANIMALS
)


def sprite() -> str:
    pen = f'stroke="{INK}" stroke-width="1.4" stroke-linejoin="round" stroke-linecap="round"'
    drawings = "\n".join(
        f'<g id="{name}" {pen}>{art}</g>' for name, art in (CARDS | TROPHIES | ICONS).items()
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg"><defs>\n{drawings}\n</defs></svg>\n'
