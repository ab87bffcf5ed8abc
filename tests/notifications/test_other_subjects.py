"""A nudge need not be about a game. This one is written as docs/contributing.md says."""

from importlib import import_module
from unittest import mock

import pytest
from django.core import mail

from games.circles.models import Circle
from games.notifications.kinds import KINDS, Kind, Notice
from games.notifications.services import nudging
from tests.circles.helpers import at, make_circle
from tests.helpers import make_user
from tools.stack import ROOT, Stack


@pytest.fixture
def let_in():
    with mock.patch.dict(KINDS):

        class LetIn(Kind):
            name = "let_in"

            def notice(self):
                return Notice(f"Welcome to {Circle.objects.get(pk=self.nudge.subject).name}", [])

            def path(self):
                return f"/circles/{self.nudge.subject}/"

            def is_still_true(self):
                return self.user.memberships.filter(circle=self.nudge.subject).exists()

        yield LetIn


@pytest.mark.parametrize("circles", [1, 2])
def test_it_is_mailed_with_its_link_and_no_word_of_games(ada, clock, let_in, circles):
    di = make_user("di", mail=True)
    made = [make_circle(ada, di) for _ in range(circles)]
    for circle in made:
        nudging.tell(let_in, [di], subject=circle.pk)
    clock.run(minutes=2)
    (sent,) = mail.outbox
    assert sent.subject == f"Welcome to {made[0].name}" + ", and more news" * (circles > 1)
    assert all(at(circle) in sent.body for circle in made)


def test_it_is_dropped_once_it_is_untrue(ada, clock, let_in):
    di = make_user("di", mail=True)
    nudging.tell(let_in, [di], subject=make_circle(ada, di).pk)
    di.memberships.all().delete()
    clock.run(minutes=2)
    assert mail.outbox == []


@pytest.mark.slow
def test_a_worker_knows_every_kind_though_it_loads_no_view(tmp_path):
    import_module("sleepingqueens.urls")
    for file in ROOT.glob("games/*/nudges.py"):
        import_module(f"games.{file.parent.name}.nudges")
    ours = {str(name) for name, kind in KINDS.items() if not kind.__module__.startswith("tests.")}
    known = Stack(tmp_path).python("from games.notifications.kinds import KINDS; print(*KINDS)")
    assert set(known.split()) == ours
