import json
from datetime import time

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.models import Group, Permission
from django.utils import timezone

from accounts import tickets
from accounts.models import Block, Letter
from games.circles.services import joining
from games.matchmaking import services as matchmaking
from games.moderation.services import reports
from games.notifications.models import Nudge, PushSubscription
from games.people.ownership import Fate, Section, belongings
from games.people.services import deletion, merging
from games.play.models import News
from games.play.services import attention, invitations, notes, terms, vacations
from games.puzzles.models import Solver
from games.replays.models import Review, Upload
from tests.circles.helpers import make_circle, start_day
from tests.helpers import client_of, make_user, move, open_table, play_out, start_game
from tests.people.helpers import a_guest, agree, links_to_a_player, now

KEPT = (Fate.STAYS, Fate.IS_RECOUNTED)
NO_GUEST_HAS = {"Rating", "Recount", "LogEntry", "Token", "User"}  # the last, as a bot's maker


@pytest.fixture
def guest(bo, cy):
    """One who has a row of every sort, as far as a guest can."""
    guest, other = a_guest(), make_user("dee")
    circle = make_circle(guest, bo, cy, late := make_user("late"))
    for pair in ((guest, bo), (guest, late)):
        finished = play_out(start_game(*pair))
    while not guest.awards.exists():
        play_out(start_game(guest, late, seed=guest.seats.count()))
    running = move(start_game(guest, bo, here=["Mia"]))
    notes.leave(game_id=running.id, user=guest, text="Good luck, Mia!")
    start_day(circle, guest, [guest, bo])
    agree(guest, bo), agree(cy, guest)
    Block.objects.bulk_create([Block(user=guest, blocked=other), Block(user=other, blocked=guest)])
    invitations.invite(game_id=open_table(bo).id, host=bo, name=guest.username)
    invitations.invite(game_id=(table := open_table(guest)).id, host=guest, name="cy")
    terms.remember(table)
    attention.poke(game_id=move(start_game(guest, cy)).id, user=guest)
    for user, about in ((guest, bo), (bo, guest)):
        News.objects.create(user=user, about=about, game=running, kind="closed")
        Nudge.objects.create(
            user=user, sender=about, game=running, ply=0, created_at=timezone.now()
        )
        reports.report(user=user, player=about, reason="name")
    PushSubscription.objects.create(user=guest, endpoint="https://fcm.googleapis.com/1")
    Review.objects.create(game=finished, asked_by=guest)
    Upload.objects.create(user=guest, record="{}")
    Solver.objects.create(user=guest)
    EmailAddress.objects.create(user=guest, email="jo@example.org", verified=True)
    Letter.objects.create(user=guest, address="jo@example.org")
    tickets.issue_link(guest), tickets.issue_link(guest.people_here.get(), issuer=guest)
    guest.groups.add(Group.objects.create(name="helpers"))
    guest.user_permissions.add(Permission.objects.first())
    matchmaking.ask(user=guest, is_live=False)
    vacations.start(guest)
    circle.crowns.create(month="2027-01", user=guest, wins=1)
    return guest


def name_of(one):
    return f"{one.model.__name__}.{one.field}"


def test_every_model_that_points_at_a_player_is_listed_once():
    listed = [(one.model, one.field) for one in belongings()]
    assert set(listed) == links_to_a_player() and len(listed) == len(set(listed))


def test_these_tests_try_each_of_them(guest):
    assert {one.model.__name__ for one in belongings() if not one.of(guest)} == NO_GUEST_HAS


def test_a_merge_moves_all_that_the_guest_has(guest, ada):
    had = {name_of(one): one.of(guest).count() for one in belongings()}
    merging.bring_along(guest=guest, user=ada)
    for one in belongings():
        if one.merged is not Fate.STAYS:
            assert not one.of(guest), name_of(one)
        if one.merged not in (Fate.STAYS, Fate.GOES) and one.model is not Nudge:
            assert one.of(ada).count() == had[name_of(one)] or one.model.__name__ == "Meeting", (
                name_of(one)
            )
    assert not ada.groups.exists() and not now(ada).away_until


def test_a_merge_into_an_account_that_has_the_same_keeps_one_of_each(guest, ada, bo):
    Block.objects.create(user=ada, blocked=guest.blocks.get().blocked)
    Block.objects.create(user=ada, blocked=guest)
    circle = guest.memberships.get().circle
    joining.join(circle_id=circle.id, code=circle.code, user=ada)
    agree(ada, bo)
    terms.remember(open_table(ada))
    matchmaking.ask(user=ada, is_live=True)
    merging.bring_along(guest=guest, user=ada)
    assert [block.blocked.username for block in ada.blocks.all()] == ["dee"]
    assert ada.memberships.get().is_keeper and now(guest).is_deleted


def test_an_erasure_leaves_only_what_is_listed_to_stay(guest):
    deletion.delete_account(guest)
    left = {name_of(one) for one in belongings() if one.of(guest)}
    assert left <= {name_of(one) for one in belongings() if one.erased in KEPT}


def test_the_download_has_a_list_for_each_or_a_reason(guest):
    data = json.loads(b"".join(client_of(guest).get("/export/account.json").streaming_content))
    for one in belongings():
        if isinstance(one.exported, Section):
            assert data[one.exported.name] or one.model.__name__ in NO_GUEST_HAS, name_of(one)
        else:
            assert len(one.exported.split()) > 2


def test_a_guests_choices_fill_in_only_where_the_account_made_none(ada):
    guest = a_guest()
    guest.language, guest.time_zone, guest.quiet_from = "ko", "Asia/Seoul", time(21)
    guest.save()
    ada.time_zone = "Europe/Paris"
    ada.save()
    merging.bring_along(guest=guest, user=ada)
    ada = now(ada)
    assert (ada.language, ada.time_zone, ada.quiet_from) == ("ko", "Europe/Paris", time(21))


@pytest.mark.parametrize("has_one", [False, True])
def test_a_guests_address_opens_only_an_account_that_had_none(db, has_one):
    guest, user = a_guest(), make_user("eve", mail=has_one)
    EmailAddress.objects.create(user=guest, email="jo@example.org", verified=True, primary=True)
    merging.bring_along(guest=guest, user=user)
    assert EmailAddress.objects.get(user=user, email="jo@example.org").verified != has_one
    assert now(user).email == ("eve@example.org" if has_one else "jo@example.org")
