"""A month's leader gets a crown that stays."""

from importlib import import_module

import pytest
from django.apps import apps

from games.circles.models import Crown, Crowning
from games.circles.services import crowns, joining, keeping
from games.people.services import deletion
from games.stats.services.rebuilding import rebuild
from tests.circles.helpers import at, kids_of, make_circle, member
from tests.helpers import client_of, make_user, race, start_game, url
from tests.people.helpers import a_guest, merge
from tests.stats.test_ledger import win


def crowned():
    return sorted((crown.month, crown.user.name, crown.wins) for crown in Crown.objects.all())


def wins(winner, loser):
    win(winner, loser, wants_rating=False)


def wears_one(reader, game):
    return client_of(reader).get(url(game)).text.count('class="crowned"')


@pytest.fixture
def circle(ada, bo, cy, clock):
    return make_circle(ada, bo, cy)


@pytest.mark.parametrize(("zone", "hours"), [("Asia/Seoul", 3), ("America/Los_Angeles", 19)])
def test_the_month_ends_in_the_circles_time_zone(circle, ada, bo, clock, zone, hours):
    wins(bo, ada)
    keeping.change(circle_id=circle.id, user=ada, time_zone=zone)
    clock.run(days=30, hours=hours, minutes=-1)
    assert crowned() == []
    clock.run(minutes=1)
    assert crowned() == [("2027-03", "bo", 1)] and not Crowning.objects.exists()


def test_ties_share_it_and_months_that_passed_unseen_each_get_theirs(circle, ada, bo, cy, clock):
    wins(ada, bo)
    wins(bo, cy)
    clock.wait(days=31)
    wins(cy, ada)
    clock.wait(days=31)
    wins(ada, bo)
    clock.run()
    assert crowned() == [("2027-03", "ada", 1), ("2027-03", "bo", 1), ("2027-04", "cy", 1)]
    hall = client_of(cy).get(at(circle)).text.partition('id="hall-of-fame"')[2]
    assert hall.index("April 2027") < hall.index("March 2027")
    clock.run(days=31)
    assert crowned()[-1] == ("2027-05", "ada", 1)


def test_it_is_worn_at_the_circles_tables_for_the_next_month(circle, ada, bo, cy, clock):
    wins(bo, ada)
    running = start_game(ada, bo)
    clock.run(days=31)
    tables = [running, start_game(bo, cy, bots=["easy"]), start_game(bo, make_user("di"))]
    tables += [start_game(bo, bots=["easy"]), start_game(ada, cy)]
    assert [wears_one(bo, game) for game in tables] == [1, 1, 0, 0, 0]
    clock.run(days=30)
    assert wears_one(bo, running) == wears_one(bo, start_game(ada, bo)) == 0


def test_it_is_awarded_once_whatever_happens_afterwards(circle, ada, bo, cy, clock):
    for winner in (bo, bo, cy):
        wins(winner, ada)
    clock.run(days=31)
    deletion.erase_alone(bo)
    rebuild()
    keeping.change(circle_id=circle.id, user=ada, time_zone="Asia/Seoul")
    crowns.award(circle.id)
    assert list(Crown.objects.values_list("user", "wins")) == [(bo.pk, 2)]
    assert "Former player" in client_of(ada).get(at(circle)).text.partition("hall-of-fame")[2]


@pytest.mark.django_db(transaction=True)
def test_two_workers_award_it_once(circle, ada, bo, clock):
    wins(bo, ada)
    clock.wait(days=31)
    race(*[lambda: crowns.award(circle.id)] * 2)
    assert crowned() == [("2027-03", "bo", 1)]


def test_someone_who_has_left_is_passed_over_and_a_child_or_a_guest_can_win(ada, bo, cy, clock):
    circle = make_circle(ada, bo, guest := a_guest(), kids=["Leo"])
    for winner in (bo, bo, guest, kids_of(circle)[0].user):
        wins(winner, ada)
    joining.part(circle, member(circle, bo), is_removed=True)
    clock.run(days=31)
    merge(guest, cy)
    assert crowned() == [("2027-03", "Leo", 1), ("2027-03", "cy", 1)]


def test_an_upgrade_crowns_the_leaders_of_past_months(circle, ada, bo, clock):
    wins(bo, ada)
    Crowning.objects.all().delete()
    clock.run(days=70)
    import_module("games.circles.migrations.0007_past_months").ask(apps, None)
    clock.run()
    assert crowned() == [("2027-03", "bo", 1)]
