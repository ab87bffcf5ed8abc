"""The drill's check that each plan was played once: not lost, not repeated, and not another."""

import json
from typing import NamedTuple

from tools.stack import Stack


class Plan(NamedTuple):
    game: str
    player: str
    ply: int
    move: str
    is_acknowledged: bool = False


_AUDIT = """
import json
from games.engine import Move as Played
from games.engine.moves import ANSWERS
from games.play.plans import why_dropped
from games.play.selectors.logs import record_of

sent, faults, played = json.load(open({path!r})), [], 0
for game in Game.objects.filter(status="finished"):
    steps, sources = list(record_of(game).steps()), dict(game.moves.values_list("ply", "source"))
    for seat in game.people:
        own = [p[2:] for p in sent if p[:2] == [f"/games/{{game.id}}/", seat.user.username]]
        turns = [n for n, s in enumerate(steps) if s.event.seat == seat.number and s.event.move.action not in ANSWERS]
        for before, turn in zip([-1, *turns], turns):
            made = str(steps[turn].event.move) if sources[turn] == "plan" else None
            played += bool(made)
            plans = [plan for plan in own if before < plan[0] <= turn]
            if made and made not in [move for _, move, _ in plans]:
                faults.append(f"{{game.id}} move {{turn}} was not planned for that turn")
            for ply, move, is_acknowledged in plans:
                dropped = any(why_dropped(Played.parse(move), seat.number, [s.event], s.after) for s in steps[ply:turn])
                if is_acknowledged and not dropped and made != move:
                    faults.append(f"{{game.id}} lost the plan for move {{turn}}")
print(json.dumps(faults if played else ["No plan was played"]))
"""


def audit(site: Stack, sent: list[Plan]) -> list[str]:
    (path := site.folder / "plans.json").write_text(json.dumps(sent))
    return list(json.loads(site.python(_AUDIT.format(path=str(path)))))
