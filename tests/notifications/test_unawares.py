"""No game is stuck, and nobody loses a game or a seat unawares."""

import re
from datetime import timedelta
from unittest import mock

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.core import mail
from django.utils import timezone

from accounts import services as accounts
from accounts.models import Block
from games.moderation.services import blocks
from games.notifications.models import Nudge
from games.people.services import deletion
from games.play.selectors import lists
from games.play.services import hints, invitations, tables, vacations
from tests.helpers import HTMX, OLD_SHAPES, client_of, fresh, make_user, open_table, start_game, url
from tests.positions import position


@pytest.fixture
def gran(clock):
    return make_user("gran", mail=True)


@pytest.fixture
def pop(clock):
    return make_user("pop", mail=True)


def mails(clock, **span):
    clock.run(**span or {"minutes": 2})
    found = [(message.to[0].split("@")[0], message.subject) for message in mail.outbox]
    mail.outbox.clear()
    return found


def page(user, path):
    return client_of(user).get(path).text


def grans_turn(gran, other, clock, **options):
    game = start_game(gran, other, state=position("9", "8"), **options)
    mails(clock)
    return game


def test_an_address_confirmed_during_a_turn_gets_its_warning(ada, bo, clock):
    start_game(ada, bo, pace="1d")
    accounts.confirm(EmailAddress.objects.create(user=ada, email="ada@example.org"))
    assert mails(clock, hours=17) == []
    assert mails(clock, hours=1) == [("ada", "Time is running out in your game with bo")]


def test_saving_the_settings_again_repeats_no_warning(gran, bo, clock):
    grans_turn(gran, bo, clock, pace="1d")
    assert len(mails(clock, hours=19)) == 1
    accounts.confirm(EmailAddress.objects.get(user=gran))
    assert mails(clock) == []


@pytest.mark.parametrize(
    ("hours_used", "subject"),
    [
        (1, "Your vacation is over, and it is your turn against bo"),
        (20, "Time is running out in your game with bo"),
    ],
)
def test_the_end_of_a_vacation_is_told(gran, bo, clock, hours_used, subject):
    grans_turn(gran, bo, clock, pace="1d")
    mails(clock, hours=hours_used)
    vacations.start(gran)
    assert (mails(clock, days=30) + mails(clock))[0] == ("gran", subject)


def test_whoever_times_out_is_told_and_finds_the_game(gran, bo, cy, clock):
    game = start_game(gran, bo, cy, pace="1d", is_public=True)
    mails(clock, hours=23)
    told = mails(clock, hours=1) + mails(clock)
    assert told == [("gran", "You ran out of time in your game with bo, cy")]
    assert [listed.summary.id for listed in lists.inbox(gran).left] == [game.id]
    assert lists.inbox(gran).count == 0
    for path in ("/", url(game)):
        assert "You ran out of time, so a bot took your seat." in page(gran, path)


def test_after_14_silent_days_the_others_may_seat_a_bot(gran, bo, clock):
    game = grans_turn(gran, bo, clock)
    clock.run(days=5)
    vacations.start(gran)
    clock.run(days=20)
    assert client_of(bo).post(url(game, "replace/")).status_code == 409
    vacations.end(gran.pk)
    clock.run(days=8, hours=23)
    assert "do-replace" not in page(bo, url(game))
    assert "Move soon, or the others may" in page(gran, url(game))
    assert client_of(bo).post(url(game, "replace/")).status_code == 409
    mails(clock, hours=1)
    assert "do-replace" in page(bo, url(game)) and "do-replace" not in page(gran, url(game))
    card = re.search(r'name="plan"\s+value="([^"]+)"', page(bo, url(game)))[1]
    client_of(bo).post(url(game, "plan/"), {"ply": fresh(game).ply, "plan": card})
    assert all(words in page(bo, url(game)) for words in ("Planned:", "Hand gran’s seat to a bot"))
    client_of(bo).post(url(game, "plan/"), {"ply": fresh(game).ply})
    assert client_of(bo).post(url(game, "replace/")).status_code == 302
    assert fresh(game).bot_to_move and fresh(game).seated[0].timed_out
    assert mails(clock) == [("gran", "You ran out of time in your game with bo")]


def test_a_live_game_waits_for_its_absent_host(gran, pop, clock):
    game = open_table(gran, pace="live", wants_rating=True)
    clock.run(days=2)
    client_of(pop).post(url(game, "join/"))
    assert fresh(game).status == "waiting" and "Not here" in page(pop, url(game))
    assert lists.inbox(gran).count == 1 and lists.next_game(gran, other_than="") == game.id
    assert mails(clock, hours=3) == [("gran", "Your live game with pop is ready to start")]

    client_of(gran).get(url(game), **HTMX)  # a tab that updates itself is nobody
    assert mails(clock) == []
    page(gran, url(game))
    assert fresh(game).status == "waiting"
    assert mails(clock, seconds=30) == [("pop", "Your live game with gran is ready to start")]
    client_of(pop).post(url(game, "seen/"))
    assert fresh(game).due_at == timezone.now() + timedelta(minutes=1)


def test_a_live_game_is_not_started_early_without_its_guest(ada, bo, clock):
    game = tables.join(game_id=open_table(ada, 3, pace="live").id, user=bo)
    clock.run(minutes=5)
    assert "Not here: bo" in client_of(ada).post(url(game, "start/")).text
    client_of(ada).post(url(game, "bot/"))
    assert fresh(game).status == "waiting"
    client_of(bo).post(url(game, "here/"))
    assert fresh(game).status == "playing"


ENDS_OF_AN_INVITATION = {
    "decline": ("pop", {}, "gran", "pop is not coming to your table"),
    "cancel": ("gran", {}, "pop", "gran’s table closed before its game began"),
    "withdraw": ("gran", {"name": "pop"}, "pop", "You no longer have a seat at gran’s table"),
    "start": ("gran", {}, "pop", "You no longer have a seat at gran’s table"),
}


@pytest.mark.parametrize("action", ENDS_OF_AN_INVITATION)
def test_the_end_of_an_invitation_is_told_by_mail_and_in_the_inbox(gran, pop, clock, action):
    people, (actor, data, told, said) = {"gran": gran, "pop": pop}, ENDS_OF_AN_INVITATION[action]
    game = open_table(gran, 3, bots=["easy"])
    invitations.invite(game_id=game.id, host=gran, name="pop")
    mails(clock)
    client_of(people[actor]).post(url(game, f"{action}/"), data)
    assert mails(clock) == [(told, said)] and said in page(people[told], "/")
    client_of(people[told]).post("/news/")
    assert said not in page(people[told], "/")


def test_an_invitation_that_was_never_sent_is_not_called_off_by_mail(gran, pop, clock):
    game = open_table(gran)
    invitations.invite(game_id=game.id, host=gran, name="pop")
    tables.cancel(game_id=game.id, user_id=gran.pk)
    assert mails(clock) == []


def test_coming_and_going_sends_one_mail(gran, bo, clock):
    game, told = open_table(gran, 3), []
    for _ in range(3):
        tables.join(game_id=game.id, user=bo)
        assert not lists.inbox(gran).news
        tables.stand_up(game_id=game.id, user_id=bo.pk)
        told += mails(clock)
    assert told == [("gran", "bo is not coming to your table")] and lists.inbox(gran).news


def test_a_deleted_hosts_guests_are_told_without_the_name(gran, pop, clock):
    tables.join(game_id=open_table(gran, 3).id, user=pop)
    deletion.delete_account(gran)
    assert mails(clock) == [("pop", "Former player’s table closed before its game began")]
    assert "gran" not in page(pop, "/")


@pytest.mark.parametrize("by_an_older_release", [False, True])
def test_two_invited_players_who_block_each_other_free_a_seat(
    gran, bo, cy, clock, by_an_older_release
):
    game = open_table(gran, 3)
    for name in ("bo", "cy"):
        invitations.invite(game_id=game.id, host=gran, name=name)
    if by_an_older_release:
        Block.objects.create(user=cy, blocked=bo)
        OLD_SHAPES.keep_invitees_apart(apps, None)
    else:
        blocks.block(user=cy, other=bo)
    tables.join(game_id=game.id, user=bo)
    assert "cy is not coming to your table" in page(gran, "/")
    mailed = [] if by_an_older_release else [("gran", "cy is not coming to your table")]
    assert mails(clock) == mailed  # an upgrade sends no mail
    assert "Not coming: cy" in page(gran, url(game)) and "For a friend" in page(gran, url(game))


def test_a_host_who_blocks_a_guest_is_not_told_that_they_declined(gran, pop, clock):
    game = tables.join(game_id=open_table(gran, 3).id, user=pop)
    blocks.block(user=gran, other=pop)
    assert mails(clock) == [] and not lists.inbox(gran).news and not fresh(game).seat_of(pop.pk)
    assert not Nudge.objects.exclude(due_at=None)


def test_a_lost_hint_is_asked_for_again_and_then_given_up(ada, clock):
    game = start_game(ada, bots=["easy"])
    with mock.patch("games.play.jobs.hint") as asked:
        hints.ask_for_hint(game_id=game.id, user_id=ada.pk)
        clock.run(seconds=10)
        assert asked.call_count == 2 and "Finding a hint" in page(ada, url(game))
        for _ in range(6):
            clock.run(minutes=1)
    assert asked.call_count == hints.HINT_TRIES and "Finding a hint" not in page(ada, url(game))
