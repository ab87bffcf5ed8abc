from random import Random

from games.engine import GUIDE, Record, view_of

from . import table as tb
from .playouts import Situation


def warm_up() -> None:
    """Call every compiled function once, so that no real decision waits for the compiler."""
    start = Record.shuffled(GUIDE, ("", ""), Random(0)).start()
    situation = Situation.seen_by(view_of(start, 0), [], ["hard", "baseline"])
    situation.instinct()
    situation.play_out([tb.NO_MOVE], samples=1, seed=0)
