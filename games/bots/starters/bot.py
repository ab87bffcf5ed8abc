"""A Sleeping Queens bot. It reads a view on each line, and answers with a move."""

import json
import random
import sys
from typing import Any


def choose(view: dict[str, Any]) -> str:
    """Wakes a queen if it can. What else would you do?"""
    legal: list[str] = view["legal"]
    kings = [move for move in legal if move.startswith("king")]
    return random.choice(kings or legal)


for line in sys.stdin:
    view = json.loads(line)
    if view["legal"]:  # at the end of a game there is no move to make
        print(choose(view), flush=True)
