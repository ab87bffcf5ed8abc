import re
from datetime import UTC, datetime, time

import pytest
from django.core import mail
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.notifications.channels import mail as mail_channel
from games.notifications.models import Nudge
from games.notifications.services import delivery
from games.play.refusals import OverLimit
from games.play.services import attention, invitations, leaving, vacations
from tests.helpers import HTMX, client_of, make_user, move, open_table, start_game, url
from tests.positions import position
from tools.mail_server import MailServer


@pytest.fixture
def gran(clock):
    return make_user("gran", mail=True)


def grans_turn(ada, gran, **options):
    game = start_game(ada, gran, state=position("9", "8"), **options)
    Nudge.objects.filter(kind="started").delete()
    return move(game, "discard 9")


def subjects():
    found = [message.subject for message in mail.outbox]
    mail.outbox.clear()
    return found


def prefer(user, **preferences):
    User.objects.filter(pk=user.pk).update(**preferences)


def test_a_mail_has_both_parts_a_link_a_recap_and_one_click_unsubscribe(ada, gran, clock, settings):
    with MailServer() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        game = grans_turn(ada, gran, pace="1d")
        clock.run(minutes=1)
        clock.run(minutes=5)
    (sent,) = server.mails
    assert (sent["To"], sent["Subject"]) == ("gran@example.org", "Your turn against ada")
    for kind in ("plain", "html"):
        body = sent.get_body([kind]).get_content()
        assert settings.BASE_URL + url(game) in body and "ada discarded 9." in body
        assert "Move by March 2, 2027, noon (UTC)." in body
    assert sent["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    raw_header = dict(sent.raw_items())["List-Unsubscribe"].strip()
    path = re.fullmatch(rf"<{settings.BASE_URL}(\S+)>", raw_header)[1]
    mail_program = Client(enforce_csrf_checks=True)
    mail_program.get(path)
    assert User.objects.get(pk=gran.pk).mail_nudges
    assert mail_program.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert not User.objects.get(pk=gran.pk).mail_nudges
    assert mail_program.post(path[:-3] + "/").status_code == 404


def test_each_kind_of_nudge_arrives(ada, gran, clock):
    game = open_table(ada, pace="1d")
    invitations.invite(game_id=game.id, host=ada, name="gran")
    clock.run()
    assert subjects() == ["ada invites you to a game"]
    game = start_game(ada, gran, pace="1d", is_public=True, state=position("9"))
    clock.run(minutes=1)
    assert subjects() == ["Your game with ada has started"]
    move(game, "discard 9")
    clock.run(minutes=1)
    assert subjects() == ["Your turn against ada"]
    attention.poke(game_id=game.id, user=ada)
    clock.run()
    assert subjects() == ["ada is waiting for your move"]
    clock.run(hours=18)
    assert subjects() == ["Time is running out in your game with ada"]
    clock.run(hours=6)
    leaving.claim_win(game_id=game.id, user_id=ada.pk)
    clock.run(minutes=1)
    assert "ada wins!" in mail.outbox[0].body
    assert subjects() == ["Your game with ada is over"]


def test_a_nudge_that_is_no_longer_true_is_dropped(ada, gran, clock):
    move(grans_turn(ada, gran, pace="7d"), "discard 8")
    table = open_table(ada)
    invitations.invite(game_id=table.id, host=ada, name="gran")
    invitations.decline(game_id=table.id, user_id=gran.pk)
    clock.run(days=6, hours=1)
    assert subjects() == []
    assert set(Nudge.objects.values_list("state", flat=True)) == {"dropped"}


@pytest.mark.parametrize(
    ("look", "mails"),
    [
        (lambda client, game: client.get(url(game)), 0),
        (lambda client, game: client.post(url(game, "seen/"), {"ply": 1}), 0),
        (lambda client, game: client.post(url(game, "seen/"), {"ply": 0}), 1),
        (lambda client, game: client.get(url(game), **HTMX), 1),
        (lambda client, game: client.get(url(game), headers={"Sec-Fetch-Mode": "navigate"}), 1),
        (lambda client, game: client.get("/"), 1),
    ],
    ids=["opened", "touched", "touched earlier", "tab updated", "tab restored", "inbox"],
)
def test_a_nudge_is_held_back_only_if_the_player_really_saw_that_turn(
    ada, gran, clock, look, mails
):
    look(client_of(gran), grans_turn(ada, gran))
    clock.run(minutes=2)
    assert len(subjects()) == mails


def test_several_games_make_one_mail(ada, bo, gran, clock):
    first = grans_turn(ada, gran)
    clock.run(seconds=40)
    second = grans_turn(bo, gran)
    clock.run(seconds=20)
    assert first.id in mail.outbox[0].body and second.id in mail.outbox[0].body
    clock.run(minutes=5)
    assert subjects() == ["News from 2 of your games"]


def test_mail_goes_only_to_a_verified_address(ada, gran, clock):
    gran.emailaddress_set.update(verified=False)
    grans_turn(ada, gran)
    clock.run(minutes=2)
    assert subjects() == []


def test_mail_is_in_the_recipients_language(gran, clock):
    prefer(gran, language="ko")
    grans_turn(make_user("지민"), gran)
    clock.run(minutes=2)
    assert "지민이 9를 버렸어요." in mail.outbox[0].body
    assert subjects() == ["지민과 하는 게임에서 내 차례예요"]


def test_quiet_hours_are_in_the_players_own_zone(ada, gran, clock):
    prefer(
        gran, time_zone="Asia/Seoul", quiet_from=time(20), quiet_until=time(7)
    )  # it is 21:00 there
    grans_turn(ada, gran)
    clock.run(hours=9, minutes=59)
    assert subjects() == []
    clock.run(minutes=1)
    assert len(subjects()) == 1


def test_quiet_hours_end_by_the_wall_clock_when_summer_time_starts(ada, gran, clock):
    prefer(gran, time_zone="America/New_York", quiet_from=time(22), quiet_until=time(7))
    clock.wait(days=12, hours=16)  # 23:00 on the night that loses an hour
    grans_turn(ada, gran)
    assert Nudge.objects.get(kind="turn").due_at == datetime(2027, 3, 14, 11, tzinfo=UTC)


def test_a_warning_comes_before_quiet_hours_if_the_deadline_falls_in_them(ada, gran, clock):
    prefer(gran, quiet_from=time(20), quiet_until=time(7))
    grans_turn(ada, gran, pace="12h")
    clock.run(minutes=5)
    subjects()
    clock.run(hours=7, minutes=25)
    assert subjects() == ["Time is running out in your game with ada"]


def test_a_digest_is_one_mail_a_day(ada, bo, gran, clock):
    prefer(gran, digest_at=time(18))
    grans_turn(ada, gran)
    clock.run(hours=3)
    grans_turn(bo, gran)
    clock.run(hours=2)
    assert subjects() == []
    clock.run(hours=1)
    assert subjects() == ["News from 2 of your games"]


def test_nudges_wait_for_the_end_of_a_vacation(ada, gran, clock):
    vacations.start(gran)
    grans_turn(ada, gran, pace="1d")
    clock.run(days=3)
    assert subjects() == []
    vacations.end(gran.pk)
    clock.run(seconds=2)
    assert subjects() == ["Your turn against ada"]
    clock.run(hours=18)
    assert subjects() == ["Time is running out in your game with ada"]


def test_a_failed_send_is_retried_with_back_off_and_then_given_up(ada, gran, clock, settings):
    with MailServer() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT, server.refusing = "127.0.0.1", server.port, True
        grans_turn(ada, gran)
        waits = []
        while due_at := Nudge.objects.get(kind="turn").due_at:
            waits.append((due_at - timezone.now()).total_seconds())
            clock.run(seconds=waits[-1])
    assert waits == [60, 10, 30, 120, 600, 1800, 7200, 21600]
    assert Nudge.objects.get(kind="turn").state == "failed"


def test_a_crash_in_mid_send_repeats_the_mail_under_the_same_id(ada, gran, clock, monkeypatch):
    def send_and_die(user, notices):
        real_send(user, notices)
        raise SystemExit

    real_send = mail_channel.send
    grans_turn(ada, gran)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setitem(delivery.SEND, "mail", send_and_die)
        clock.run(minutes=1)
    delivery.deliver_due()
    assert len(mail.outbox) == 1
    clock.run(minutes=2)
    first, second = (message.message()["Message-ID"] for message in mail.outbox)
    assert first == second


def test_a_poke_is_once_a_day(ada, gran, clock):
    game = grans_turn(ada, gran)
    attention.poke(game_id=game.id, user=ada)
    with pytest.raises(OverLimit, match="one reminder a day"):
        attention.poke(game_id=game.id, user=ada)
    clock.wait(days=1, seconds=1)
    attention.poke(game_id=game.id, user=ada)
    assert Nudge.objects.filter(kind="poke").count() == 2
