"""What people who do not know each other can see of, and do to, one another."""

import csv
import io
import re

import pytest
from django.core import mail

from accounts.guests import make_guest
from accounts.models import User
from games.moderation.models import Report
from games.play import limits
from games.play.services import tables
from tests.helpers import client_of, fresh, make_user, open_table, play_out, start_game, url

MESSAGE = "call me 555 0100"


def everything_for(reader, *games):
    paths = ["/", "/lobby/", "/leaderboard/", "/settings/", "/games/new/", "/people/"]
    paths += [f"/players/{reader.username}/{end}" for end in ("", "games/")]
    paths += [f"/export/{name}" for name in ("account.json", "games.jsonl", "results.csv")]
    ends = ("", "replay/", "record.json", "report/")
    paths += [url(game, end) for game in games for end in ends]
    client = client_of(reader)
    return "\n".join(f"{path}: {client.get(path).getvalue().decode()}" for path in paths)


def around(words, text):
    return re.findall(f".{{0,150}}{words}.{{0,50}}", text)


def invite(host, name):
    return client_of(host).post(url(open_table(host), "invite/"), {"name": name}).status_code


@pytest.mark.parametrize("is_member", [True, False])
def test_someone_met_in_the_lobby_never_shows_a_chosen_nickname(clock, is_member):
    child = make_user("child", mail=True)
    other = make_user("other", nickname=MESSAGE) if is_member else make_guest(nickname=MESSAGE)
    waiting = open_table(other, 3, is_public=True, here=[MESSAGE + "!"])
    finished = play_out(start_game(other, child, is_public=True))
    client_of(other).post(url(finished, "rematch/"))
    private = tables.join(game_id=open_table(other).id, user=child)
    clock.run(minutes=2)
    seen = everything_for(child, waiting, finished, fresh(finished).rematch, private)
    seen += " ".join(sent.subject + sent.body for sent in mail.outbox)
    assert mail.outbox and other.public_name in seen and not around(MESSAGE, seen)


def test_an_invitation_from_a_stranger_carries_no_nickname(clock):
    child, other = make_user("child", mail=True), make_user("other", nickname=MESSAGE)
    invite(other, "child")
    clock.run(minutes=2)
    seen = everything_for(child, other.hosted.get()) + mail.outbox[0].subject + mail.outbox[0].body
    assert "other" in seen
    assert not around(MESSAGE, seen)


def test_friends_see_nicknames_and_released_fields_keep_usernames(db):
    gran, jo = make_user("gran", nickname="=Granny 할머니"), make_guest(nickname="Jo Jo")
    game, client = play_out(start_game(gran, jo)), client_of(gran)
    assert "=Granny 할머니" in client_of(jo).get(url(game)).text
    record = client.get(url(game, "record.json")).json()
    assert record["players"] == ["gran", jo.username]
    assert record["nicknames"] == ["=Granny 할머니", "Jo Jo"]
    text = client.get("/export/results.csv").getvalue().decode("utf-8-sig")
    (row,) = csv.DictReader(io.StringIO(text))
    assert (row["opponents"], row["opponent_nicknames"]) == (jo.username, "Jo Jo")
    assert row["nickname"] == "'=Granny 할머니"


def test_namesakes_are_told_apart_at_a_table(db):
    first, second = make_guest(nickname="Mum"), make_guest(nickname="Mum")
    page = client_of(first).get(url(start_game(first, second))).text
    assert "Mum 1" in page and "Mum 2" in page


def test_an_obscene_name_from_an_old_release_is_shown_to_no_stranger(ada, bo):
    table = open_table(bo, is_public=True)
    invite(bo, "ada")
    User.objects.filter(pk=bo.pk).update(username="fuckface")
    seen = everything_for(ada, table)
    assert table.id in seen
    assert not around('(?<![/"])fuckface', seen)  # addresses and released fields keep it


def test_a_member_can_take_invitations_only_from_people_they_have_played(ada, bo):
    User.objects.filter(pk=ada.pk).update(invited_by="played")
    assert invite(bo, "ada") == 409
    start_game(bo, ada, is_public=True)
    assert invite(bo, "ada") == 302


def test_only_a_friend_invites_a_guest_by_name(ada, bo):
    guest = make_guest()
    start_game(ada, guest)
    start_game(bo, guest, is_public=True)
    assert (invite(ada, guest.username), invite(bo, guest.username)) == (302, 409)


def test_a_report_reaches_the_queue_that_staff_open_from_the_menu(ada):
    guest, staff = make_guest(nickname="Rude One"), client_of(make_user("di", is_staff=True))
    game = start_game(ada, guest)
    for _tap in range(2):
        client_of(ada).post(url(game, "report/"), {"seat": 1, "reason": "name"})
    User.objects.filter(pk=guest.pk).update(nickname="Innocent")
    queue = "/admin/games/report/"
    assert queue in staff.get("/").text and queue not in client_of(ada).get("/").text
    assert "Rude One" in staff.get(queue).text
    staff.post(queue, {"action": "close", "_selected_action": Report.objects.get().pk})
    assert not Report.objects.get().is_open


def test_a_report_made_by_mistake_is_taken_back(ada, bo):
    page, client = url(start_game(ada, bo), "report/"), client_of(ada)
    assert "a mistake" in client.post(page, {"seat": 1, "reason": "name"}, follow=True).text
    client.post(page, {"take_back": ""})
    assert not Report.objects.exists()


def test_reports_have_preset_reasons_and_a_daily_limit(ada, bo, monkeypatch):
    monkeypatch.setattr(limits, "REPORTS_A_DAY", 1)
    statuses = [
        client_of(ada).post("/players/bo/report/", {"reason": reason}).status_code
        for reason in ("my own words", "name", "cheating")
    ]
    assert statuses == [422, 302, 429]
