"""Who is spoken to in which language."""

import re
from datetime import UTC, datetime

import pytest
from django.conf import settings
from django.core import mail
from django.utils import translation

from accounts.models import User
from games.engine import Card, Move, Queen
from games.play.characters import level_called
from games.play.presenters.times import date_and_time
from games.play.presenters.words import move_label
from games.play.views.pushes import table_for
from sleepingqueens.runtime.live.topics import Watcher
from tests.circles.helpers import at, kids_of, make_circle
from tests.helpers import client_of, make_user, move, open_table, play_out, start_game, url, user_of
from tests.positions import position

pytestmark = pytest.mark.django_db
CODES = [code for code, _name in settings.LANGUAGES]


def language_of(response):
    return re.search(r'<html lang="([\w-]+)"', response.text)[1]


def from_a_page_in(language):
    return {"headers": {"HX-Request": "true", "X-Language": language}}


def said(language, message):
    with translation.override(language):
        return translation.gettext(message)


@pytest.mark.parametrize(
    ("asked", "nearest"),
    [
        *[("pt-PT", "pt-br"), ("pt", "pt-br"), ("es-MX", "es"), ("es-419", "es"), ("de-CH", "de")],
        *[("zh-CN", "zh-hans"), ("zh", "zh-hans"), ("zh-TW", "zh-hans"), ("fr-CA", "fr")],
        *[("it,ja;q=0.8", "ja"), ("it", "en")],
    ],
)
def test_an_invitation_comes_in_the_nearest_language_and_the_guest_keeps_it(ada, asked, nearest):
    table, client = open_table(ada, 3), client_of(None, headers={"Accept-Language": asked})
    assert language_of(client.get(url(table))) == nearest
    client.post(url(table, "join/"), {"avatar": "rose"})
    guest = user_of(client)
    assert guest.mail_language == nearest
    assert (nearest == "en") == bool(
        re.fullmatch(r"\w+ Rose", guest.name)
        and guest.name.split()[0] in "Sleepy Brave Cosy Clever Dreamy Shiny Tiny Singing"
    )


def test_invitations_and_the_landing_page_offer_each_language_by_its_own_name(ada):
    client = client_of(None, headers={"Accept-Language": "es"})
    for path in ("/", url(open_table(ada)), f"/join/{make_circle(ada).code}/"):
        page = client.get(path, follow=True).text.partition("<main")[2]
        assert all(f">{name}</button>" in page for _code, name in settings.LANGUAGES), path
    client.post("/accounts/language/", {"language": "pt-br"})
    assert language_of(client.get("/")) == "pt-br"


def test_each_person_on_a_shared_device_has_their_own(ada):
    game = start_game(ada, here=["Abuela"], state=position("1", "2"))
    client, abuela = client_of(ada), ada.people_here.get()
    move(game, "discard 1")
    assert f'name="speaker" value="{abuela.username}"' in client.get(url(game)).text
    client.post("/accounts/language/", {"language": "es", "speaker": abuela.username})
    assert (language_of(client.get(url(game))), language_of(client.get("/"))) == ("es", "en")
    assert table_for(Watcher(game.id, str(ada.pk), client.session.session_key, "es", False)) is None

    assert "HX-Refresh" not in client.post(url(game, "ready/"), **from_a_page_in("es"))
    passed = client.post(
        url(game, "move/"), {"ply": 1, "move": "discard 2"}, **from_a_page_in("es")
    )
    assert said("es", "Pass the device to %(name)s.") % {"name": "ada"} in passed.text
    assert "HX-Refresh" not in passed  # so the move is acted out first
    assert client.post(url(game, "ready/"), **from_a_page_in("es"))["HX-Refresh"] == "true"
    assert language_of(client.get(url(game))) == "en"


def test_only_the_devices_owner_sets_the_language_of_someone_on_it(ada, bo):
    start_game(ada, here=["Opa"])
    opa, looks = ada.people_here.get(), {"nickname": "Opa", "avatar": "cat"}
    client_of(bo).post("/accounts/language/", {"language": "fr", "speaker": opa.username})
    assert User.objects.get(pk=opa.pk).language == ""
    for sent in (looks | {"language": "de"}, looks):
        client_of(ada).post(f"/people/{opa.username}/", sent)
        assert User.objects.get(pk=opa.pk).language == "de"


@pytest.mark.parametrize("code", CODES[1:])
def test_reminders_printed_cards_dates_and_moves_are_translated(ada, clock, code):
    reader = make_user("bo", mail=True, language=code)
    move(start_game(ada, reader, state=position("1", "2"), pace="1d"), "discard 1")
    clock.run(minutes=30)
    assert mail.outbox[-1].subject == said(code, "Your turn against %(others)s").replace(
        "이(가)", ""
    ).replace("과(와)", "와") % {"others": "ada"}
    circle = make_circle(reader, kids=["Mia"])
    cards = client_of(reader).get(at(circle, "children/cards/"))
    assert language_of(cards) == code and kids_of(circle)[0].card in cards.text
    with translation.override(code):
        moment = date_and_time(datetime(2027, 3, 14, 15, 9, tzinfo=UTC))
        assert all(part in moment for part in ("2027", "14", "9")) and "March" not in moment
        assert level_called(translation.gettext("Bramble")) == "baseline"
        assert "Discard" not in move_label(Move.parse(f"discard {Card.WAND}"))
        assert "Queen" not in move_label(Move.parse(f"knight {Queen.CAT}"))


def test_numbers_that_a_browser_reads_are_never_written_with_a_comma(ada, bo):
    game = [play_out(start_game(ada, bo, seed=n, wants_rating=True)) for n in range(2)][-1]
    client = client_of(ada, headers={"Accept-Language": "de"})
    for path in (
        "/players/ada/",
        "/stats/",
        "/leaderboard/",
        url(game),
        url(game, "replay/?ply=9"),
    ):
        assert not re.findall(r'[\w-]+="-?\d+,\d+%?"', client.get(path).text), path
