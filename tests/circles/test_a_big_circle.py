"""A whole school harms only itself. Its timings are in the benchmarks."""

import asyncio
from unittest import mock

import pytest

from accounts.models import User
from games.circles.models import Circle
from games.circles.services import ending
from games.people.services import deletion
from games.play import jobs
from games.play.selectors.listening import may_listen
from games.play.services import sweep
from sleepingqueens.runtime.live import hub
from tests.circles.helpers import at, kids_of, make_circle, member, start_day
from tests.helpers import browser, client_of, new_hub
from tests.people.helpers import a_class, browser_of, hand_over_link
from tools.visitor import Page

pytestmark = pytest.mark.django_db


def test_only_keepers_hear_of_a_sign_in(ada, django_capture_on_commit_callbacks):
    circle, mina, otto = a_class(ada)
    keepers, others = (
        Page(client_of(user).get(at(circle)).text).socket_query.split("&")[0][5:]
        for user in (ada, otto)
    )
    with (
        mock.patch.object(jobs, "_signal") as signal,
        django_capture_on_commit_callbacks(execute=True),
    ):
        browser().post(f"/card/{member(circle, mina).card}/")
    assert [call.args[0] for call in signal.call_args_list] == [f"game:{keepers}"]
    asked = [(ada.pk, keepers), (otto.pk, others), (otto.pk, keepers)]
    assert list(may_listen(asked).values()) == [True, True, False]


@pytest.mark.parametrize(("browsers", "at_once"), [(4, 4), (198, 0)])
def test_a_crowd_on_one_page_is_told_once_and_a_few_at_a_time(browsers, at_once):
    async def story():
        crowd, told = (
            new_hub(),
            [hub._Listener(None, "circle-1", "", None) for _ in range(browsers)],
        )
        for listener in told:
            listener.has_changed = False
        crowd._waiting["game:circle-1"] = set(told)
        with mock.patch.object(asyncio.get_running_loop(), "call_later") as later:
            for _change in range(3):
                crowd.deliver("game:circle-1")
        assert sum(listener.has_changed for listener in told) == at_once
        assert later.call_count == browsers - at_once
        for call in later.call_args_list:
            call.args[1]()
        assert all(listener.has_changed for listener in told)

    asyncio.run(story())


@pytest.mark.parametrize("how", ["ended", "its keeper is deleted"])
def test_it_is_shut_at_once_and_the_sweep_erases_the_rest(ada, bo, monkeypatch, how):
    circle = make_circle(ada, bo, kids=[f"Kim {letter}" for letter in "ABCDEFG"])
    last = kids_of(circle)[-1]
    tablet, link = browser_of(last.user), hand_over_link(circle, ada, last.user)
    start_day(circle, ada)
    for budget in ("SECONDS_IN_A_REQUEST", "SECONDS_IN_A_SWEEP"):
        monkeypatch.setattr(ending, budget, 0)
    if how == "ended":
        client_of(ada).post(at(circle, "keep/end/"), {"with_children": "on"})
    else:
        deletion.delete_account(ada)
    assert User.objects.filter(kind="child").count() == 4
    for client, page in (
        (tablet, at(circle)),
        (client_of(bo), at(circle)),
        (browser(), link),
        (browser(), f"/card/{last.card}/"),
        (browser(), f"/join/{circle.code}/"),
    ):
        assert client.get(page).status_code == 404
    for _sweep in range(4):
        sweep.sweep()
    assert not User.objects.filter(kind="child").exists() and not Circle.objects.exists()
