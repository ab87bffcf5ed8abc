"""The tables of bots on the way to the castle. Each is harder than the last: see docs/bots.md."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from games.bots.readiness import hard_can_run


class Step(NamedTuple):
    number: int
    place: StrOrPromise
    bots: tuple[str, ...]  # sorted

    @property
    def award(self) -> str:
        return f"step:{self.number}"

    @property
    def is_playable(self) -> bool:
        return "hard" not in self.bots or hard_can_run()


STEPS = [
    Step(number, place, tuple(sorted(bots.split())))
    for number, (place, bots) in enumerate(
        [
            (gettext_lazy("The meadow"), "easy"),
            (gettext_lazy("The bear’s den"), "baseline"),
            (gettext_lazy("The duck pond"), "easy easy"),
            (gettext_lazy("The hollow oak"), "hard"),
            (gettext_lazy("The old mill"), "easy baseline"),
            (gettext_lazy("The berry wood"), "baseline baseline"),
            (gettext_lazy("The stone bridge"), "baseline baseline baseline"),
            (gettext_lazy("The village fair"), "easy baseline hard"),
            (gettext_lazy("The castle gate"), "hard hard hard"),
            (gettext_lazy("The castle"), "hard hard hard hard"),
        ],
        1,
    )
]


def step_against(bots: Iterable[str]) -> Step | None:
    table = tuple(sorted(bots))
    return next((step for step in STEPS if step.bots == table), None)


def next_step(earned: Container[str], *, after: int = 0) -> Step | None:
    """The first that is still open from there on, or else one that was skipped."""
    steps = STEPS[after:] + STEPS[:after]
    return next((step for step in steps if step.is_playable and step.award not in earned), None)
