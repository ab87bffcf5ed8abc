"""Notes, stickers and warm phrases, which wait for the people of one table."""

import json

import pytest
from django.core import mail
from django.db import transaction

from accounts.models import Block, User
from games.people.services import deletion
from games.play.models import Note
from games.play.services import leaving
from tests.circles.helpers import at, make_circle
from tests.helpers import (
    HTMX,
    client_of,
    fresh,
    make_user,
    move,
    open_table,
    play_out,
    start_game,
    url,
)
from tests.people.helpers import a_class, a_guest, merge, remove
from tests.play.test_secrets import everything_for
from tests.positions import position

WORDS = "Sleep well, little one"


def say(game, user, **sent):
    return client_of(user).post(url(game, "say/"), sent or {"text": WORDS})


def page(game, user, end=""):
    return client_of(user).get(url(game, end)).text


def waits(game, user):
    return 'id="waiting-notes"' in client_of(user).get(url(game), **HTMX).text


@pytest.fixture
def game(ada, bo):
    make_circle(ada, bo)
    return move(start_game(ada, bo, state=position("9", "8")), "discard 9")


def test_a_note_waits_until_it_is_tapped_and_then_stays_in_the_list(game, ada, bo):
    assert [say(game, ada, text=WORDS, repeat_token="x").status_code for _ in range(2)] == [302] * 2
    assert waits(game, bo) and waits(game, bo) and not waits(game, ada)
    first = Note.objects.get().pk
    say(game, ada, sticker="cake")
    client_of(bo).post(url(game, "read/"), {"note": first})
    assert waits(game, bo)
    move(game, "discard 8")
    assert not waits(game, bo) and WORDS in page(game, bo) and "Cake Queen" in page(game, bo)


def test_the_replay_shows_a_note_at_its_move_to_the_tables_people_alone(ada, bo, cy):
    make_circle(ada, bo, cy)
    game = move(start_game(ada, bo))
    say(game, ada)
    play_out(game)
    for ply in (0, 1, 2):
        table = client_of(bo).get(url(game, f"replay/?ply={ply}"), **HTMX).text
        assert (WORDS in table) == (ply == 1)
    assert WORDS in page(game, bo, "replay/")
    assert all(WORDS not in page(game, reader, "replay/?ply=1") for reader in (cy, None))
    assert WORDS not in page(game, bo, "record.json")


@pytest.mark.parametrize("reader", ["in the circle", "administrator", "signed out"])
def test_nothing_that_an_outsider_gets_depends_on_a_note(ada, bo, cy, clock, reader):
    make_circle(ada, bo, cy)
    game = start_game(ada, bo, is_public=True)
    say(game, ada)
    admin = make_user("di", is_staff=True, is_superuser=True)
    client = client_of({"in the circle": cy, "administrator": admin}.get(reader))
    before = everything_for(client, fresh(game), "ada")
    with transaction.atomic():
        assert Note.objects.all().delete()[0]
        assert everything_for(client, fresh(game), "ada") == before


def test_without_a_circle_friends_have_warm_phrases_and_strangers_do_not(ada, bo):
    friends, strangers = start_game(ada, bo), start_game(ada, bo, is_public=True)
    assert "Good night!" in page(friends, ada) and "Good night!" not in page(strangers, ada)
    assert [say(game, ada, phrase="night").status_code for game in (friends, strangers)] == [
        302,
        403,
    ]
    assert waits(friends, bo)
    for game in (friends, strangers):
        assert 'name="text"' not in page(game, ada)
        assert say(game, ada).status_code == say(game, ada, sticker="cat").status_code == 403


def test_one_player_from_outside_the_circle_ends_free_text(ada, bo, cy):
    make_circle(ada, bo), make_circle(bo, cy), make_circle(ada, cy)
    assert say(start_game(ada, bo, cy), ada).status_code == 403


def test_after_a_removal_there_are_no_new_notes(game, ada, bo):
    remove(ada.memberships.get().circle, ada, bo)
    assert say(game, ada).status_code == say(game, bo).status_code == 403


def test_a_room_fetches_the_form_once_the_cards_are_dealt(ada, bo):
    make_circle(ada, bo)
    table = open_table(ada)
    assert url(table, "note/") in page(table, ada)
    client_of(bo).post(url(table, "join/"))
    assert 'name="text"' in client_of(ada).get(url(table, "note/"), **HTMX).text


def test_where_a_child_sits_a_keeper_turns_notes_on_and_reads_them(ada, bo):
    circle, mina, _otto = a_class(ada, bo)
    game, private, notes = start_game(bo, mina), start_game(bo, ada), at(circle, "keep/notes/")
    assert say(game, bo).status_code == say(game, mina).status_code == 409
    assert say(game, mina, sticker="dragon").status_code == 302
    assert client_of(bo).post(notes, {"do": "on"}).status_code == 403
    client_of(ada).post(notes, {"do": "on"})
    say(game, bo), say(game, mina, text="Thank you!"), say(private, bo, text="Between us")
    assert WORDS in page(game, mina) and "The keepers can read" in page(game, bo)
    shown = client_of(ada).get(notes).text
    assert WORDS in shown and "Thank you!" in shown and "Between us" not in shown
    for text in (WORDS, "Between us"):
        client_of(ada).post(notes, {"do": "remove", "note": Note.objects.get(text=text).pk})
    assert WORDS not in page(game, mina) and "Between us" in page(private, ada)
    client_of(ada).post(notes, {"do": "off"})
    assert say(game, bo).status_code == 409


def test_an_adult_who_is_removed_no_longer_reads_a_childs_notes(ada, bo):
    circle, mina, otto = a_class(ada, bo)
    client_of(ada).post(at(circle, "keep/notes/"), {"do": "on"})
    game = start_game(mina, otto, bo)
    say(game, mina)
    remove(circle, ada, bo)
    assert say(game, otto, text="Who was that?").status_code == 302
    replay = page(play_out(game), bo, "replay/")
    assert "Replay" in replay and WORDS not in replay and "Who was that?" not in replay


def test_a_shared_device_says_whom_a_note_is_from_and_keeps_it_for_the_next_player(ada, bo):
    make_circle(ada, bo)
    game = start_game(ada, bo, here=["Mia"])
    say(game, ada, text="Hello", name=ada.people_here.get().username)
    say(game, ada, text="Hi", name="bo")
    assert [note.author.name for note in Note.objects.order_by("pk")] == ["Mia", "ada"]
    say(game, bo)
    assert waits(move(game), ada)


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_hides_notes_both_ways_and_none_is_kept_for_later(game, ada, bo, blocker):
    say(game, ada)
    pair = (ada, bo)
    block = Block.objects.create(user=pair[blocker], blocked=pair[1 - blocker])
    say(game, ada, text="Are you there?")
    assert WORDS not in page(game, bo)
    block.delete()
    assert WORDS in page(game, bo) and "Are you there?" not in page(game, bo)


def test_muting_hides_the_others_notes(game, ada, bo):
    say(game, ada), say(game, bo, text="My own")
    User.objects.filter(pk=bo.pk).update(mute_talk=True)
    assert WORDS not in page(game, bo) and "My own" in page(game, bo)


def test_notes_follow_a_merge_an_export_and_an_erasure(ada, bo):
    make_circle(ada, guest := a_guest())
    game = start_game(ada, guest)
    say(game, guest), say(game, ada, text="And you")
    merge(guest, bo)
    assert waits(game, bo)
    download = b"".join(client_of(bo).get("/export/account.json").streaming_content)
    assert [note["text"] for note in json.loads(download)["notes"]] == [WORDS]
    deletion.delete_account(bo)
    assert [note.text for note in Note.objects.all()] == ["And you"]


def test_whoever_is_given_a_seat_later_reads_no_earlier_note(game, ada, cy):
    say(game, ada)
    game.seats.filter(number=1).update(user=cy)
    assert WORDS not in page(game, cy)


def test_someone_who_resigned_neither_writes_nor_gets_notes(ada, bo, cy):
    make_circle(ada, bo, cy)
    game = start_game(ada, bo, cy)
    leaving.resign(game_id=game.id, user_id=cy.pk)
    assert (say(game, cy).status_code, say(game, ada).status_code) == (403, 302)
    assert WORDS not in page(game, cy)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("  two\r\nlines\u202e ", "two lines"), ("가" * 140, "가" * 140), ("👨‍👩‍👧 ❤️", "👨‍👩‍👧 ❤️")],
)
def test_a_note_is_one_clean_line(game, ada, typed, kept):
    say(game, ada, text=typed)
    assert Note.objects.get().text == kept


@pytest.mark.parametrize(
    "sent", [{"text": " "}, {"text": "x" * 141}, {"sticker": "rose"}, {"text": "a", "phrase": "gg"}]
)
def test_a_bad_note_is_refused(game, ada, sent):
    assert say(game, ada, **sent).status_code == 422 and not Note.objects.exists()


def test_there_is_a_limit_for_each_day(game, ada, clock, monkeypatch):
    monkeypatch.setattr("games.play.limits.NOTES_A_DAY", 2)
    assert [say(game, ada).status_code for _ in range(3)] == [302, 302, 429]
    clock.wait(days=1)
    assert say(game, ada).status_code == 302


def test_a_note_rides_in_the_turns_reminder_or_gets_its_own_and_stays_text(ada, clock):
    make_circle(ada, gran := make_user("gran", mail=True))
    game = move(start_game(ada, gran, state=position("9")), "discard 9")
    clock.run(seconds=59)
    say(game, ada, text="<b>Hi</b> & bye")
    clock.run(seconds=1), clock.run(minutes=5)
    (first,) = mail.outbox
    assert "ada: “<b>Hi</b> & bye”" in first.body and "<b>Hi" not in first.alternatives[0].content
    assert "<b>Hi" not in page(game, gran)
    say(game, ada, phrase="night")
    clock.run(minutes=1)
    assert mail.outbox[1].subject == "ada left you a note, and it is your turn"
    assert "Good night!" in mail.outbox[1].body
