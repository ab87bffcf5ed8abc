"""“Who’s playing?”: a child's own side of a shared device."""

import re
from html import unescape

import pytest
from django.urls import resolve
from django.utils import timezone

from accounts import sessions
from games.badges.models import Award
from games.people.services import consents, merging
from games.play.models import Game
from games.play.selectors import access
from games.play.selectors.audit import stranded_seats
from games.play.views.pushes import table_for
from games.puzzles import shelves
from games.puzzles.models import Solver
from sleepingqueens.runtime.live.topics import Watcher
from tests.circles.helpers import make_circle
from tests.forms import fields_of
from tests.helpers import browser, client_of, fresh, move, play_out, start_game, url, user_of
from tests.people.helpers import a_class, a_guest, agree, now, own_sign_in
from tests.positions import position
from tests.site.test_routes import ROUTES, world  # noqa: F401

DIGITS = dict(
    zip(["two", "three", "four", "five", "six", "seven", "eight", "nine"], "23456789", strict=True)
)


def side_of(owner, name="Mia"):
    """The owner's browser once that child has tapped their face, and the child."""
    tablet = client_of(owner)
    tablet.post("/who/", {"nickname": name, "avatar": "cat"})
    child = owner.people_here.get(nickname=name)
    assert tablet.post("/who/", {"player": child.username}).url == "/"
    return tablet, child


def answer(page):
    return "".join(
        DIGITS[word] for word in re.search(r'id="asked">([^<]+)', page.text)[1].split(", ")
    )


def test_a_child_has_games_a_path_and_badges_of_their_own(ada):
    tablet, mia = side_of(ada)
    home = tablet.get("/")
    assert "Hello, Mia!" in home.text
    sent = fields_of(home, "play-now")
    assert tablet.post("/games/quick/", sent).url == tablet.post("/games/quick/", sent).url
    game = Game.objects.get()
    assert [(seat.user, seat.holder) for seat in game.people] == [
        (mia, ada)
    ] and not stranded_seats()
    assert "data-card=" in tablet.get(url(game)).text
    assert game.id in tablet.get("/").text and game.id not in client_of(ada).get("/").text
    assert client_of(ada).get("/games/next/").url == "/"
    while not Award.objects.filter(name="step:1"):
        play_out(Game(pk=tablet.post("/path/", {"step": 1}).url.split("/")[2]))
    assert set(Award.objects.values_list("user", flat=True)) == {mia.pk}
    assert (
        "Play step 2" in tablet.get("/alone/").text
        and "Play step 1" in client_of(ada).get("/alone/").text
    )
    won = Award.objects.get(name="step:1").game
    assert (
        tablet.post(url(won, "rematch/")).url == tablet.post(url(won, "rematch/")).url != url(won)
    )
    assert tablet.post(url(won, "review/")).status_code == 302


def test_puzzles_and_the_helper_are_each_childs_own(ada, clock):
    tablet, mia = side_of(ada)
    solution = str(shelves.of_the_day(timezone.localdate()).answers[0])
    tablet.post("/daily/", fields_of(tablet.get("/daily/"), "move-form") | {"move": solution})
    assert [solver.user for solver in Solver.objects.all()] == [mia]
    tablet.post("/wardrobe/", {"switches": "on", "helper": "on"})
    game = start_game(ada, here=["Mia"], state=position("4 4 8 9 10", "6 6 7 9 10"))
    parent = client_of(ada)
    assert "match!" not in parent.post(url(game, "ready/"), follow=True).text
    move(game, "discard 8")
    assert "Mia: Two sixes match!" in parent.post(url(game, "ready/"), follow=True).text


def test_in_a_family_game_the_side_has_that_childs_hand_and_no_other(ada, bo):
    tablet, mia = side_of(ada)
    game = start_game(ada, bo, here=["Mia"], state=position("king", "jester", "wand"))
    game.seats.update(open_hands=True)
    page = tablet.get(url(game)).text
    assert (
        'data-card="jester"' in page and 'data-card="king"' not in page and "open-hand" not in page
    )
    assert tablet.post(url(game, "move/"), {"ply": 0, "move": "king 1"}).status_code == 409
    tablet.post(url(game, "plan/"), {"ply": 0, "move": "jester"})
    assert fresh(game).seated[1].plan == "jester"
    pushed = table_for(Watcher(game.id, str(mia.pk), tablet.session.session_key, "en", False))
    assert 'data-card="jester"' in pushed[1]
    assert not sessions.opens(client_of(ada).session.session_key, mia)


def test_every_page_of_a_side_says_whose_it_is_and_offers_nothing_that_is_shut(ada, bo):
    tablet, mia = side_of(ada)
    circle = make_circle(ada, bo)
    client_of(ada).post(f"/circles/{circle.id}/bring/", {"here": "Mia"})
    play_out(start_game(ada, bo, here=["Mia"])), start_game(ada, bo, here=["Mia"])
    play_out(Game(pk=tablet.post("/games/quick/").url.split("/")[2]))
    with_strangers = start_game(ada, bo, here=["Mia"], is_public=True)
    seen, waiting = set(), ["/"]
    while waiting:
        if (path := waiting.pop()) in seen or path.endswith(".json"):
            continue
        seen.add(path)
        page = tablet.get(path, follow=True).text
        assert 'id="whose"' in page and "<b>Mia</b>" in page and with_strangers.id not in page, path
        for how, to in re.findall(r'\b(href|action|formaction)="(/(?!static)[^"?#]*)', page):
            found = resolve(unescape(to))
            assert access.is_on_their_side(mia, found.url_name, found.kwargs), (path, to)
            waiting += [unescape(to)] * (how == "href" and found.url_name != "manifest")
    assert len(seen) > 15


def test_all_else_takes_the_grown_up(world):  # noqa: F811
    readers, places = world
    tablet = client_of(readers[-1])
    tablet.post("/who/", {"player": places["local"]})
    for route in [*ROUTES, "GET /admin/", "GET /circles/new/"]:
        path = route.format(**places).split()[1]
        if (
            resolve(path).view_name not in access.SIDE_ROUTES
            or "{running}" in route
            or "owner/" in route
        ):
            assert tablet.get(path).url.startswith("/grown-up/?next="), route
            assert tablet.post(path).status_code == 403, route
    assert tablet.post("/who/", {"nickname": "Teddy"}).status_code == 403


def test_the_way_back_takes_reading_and_leads_where_the_grown_up_was_going(ada, bo):
    tablet, _mia = side_of(ada)
    link = url(start_game(ada, bo)) + "?for=ada"
    gate = tablet.get(link, follow=True)
    form = fields_of(gate, "digits")
    for wrong in ("", "111"):
        gate = tablet.post("/grown-up/", form | {"digits": wrong})
        assert gate.status_code == 422
    typed = form | {"digits": " ".join(answer(gate))}
    assert [tablet.post("/grown-up/", typed).url for _ in range(2)] == [link] * 2
    assert "data-card=" in tablet.get(link).text and tablet.get("/settings/").status_code == 200


def test_the_way_back_asks_in_the_grown_ups_language(ada):
    tablet, _mia = side_of(ada)
    tablet.post("/accounts/language/", {"language": "fr"})
    page = tablet.get("/grown-up/").text
    assert "Type these as digits" in page and "Back to my games" not in page


def test_a_page_that_was_open_for_the_grown_up_does_nothing_on_a_side(ada):
    tablet, _mia = side_of(ada)
    assert (
        tablet.post("/games/quick/", {"reader": "ada"}).status_code == 302
        and not Game.objects.exists()
    )


def test_only_those_whom_the_owner_looks_after_have_a_side(ada, bo, cy):
    _circle, mina, _otto = a_class(ada, bo)
    agree(bo, ada)
    _tablet, anothers = side_of(cy)
    tablet = client_of(ada)
    for person in (bo, mina, anothers):
        assert tablet.post("/who/", {"player": person.username}).url == "/who/"
    assert client_of(mina).get("/who/").status_code == 403


@pytest.mark.parametrize("how", ["forgotten", "signs in elsewhere"])
def test_a_side_whose_child_has_gone_does_not_open_the_grown_ups(ada, how):
    tablet, mia = side_of(ada)
    consents.forget_local(owner=ada, person=mia) if how == "forgotten" else own_sign_in(ada, mia)
    assert tablet.get("/settings/").url == tablet.get("/").url == "/who/"
    assert 'href="/settings/"' not in tablet.get("/who/").text
    assert not sessions.opens(tablet.session.session_key, now(mia))
    tablet.post("/grown-up/", {"digits": answer(tablet.get("/grown-up/"))})
    assert tablet.get("/settings/").status_code == 200


def test_a_guests_child_keeps_their_games_through_a_merge(ada):
    tablet, mia = side_of(guest := a_guest())
    game = tablet.post("/games/quick/").url
    merging.bring_along(guest=guest, user=ada)
    tablet = client_of(ada)
    tablet.post("/who/", {"player": mia.username})
    assert (
        game in tablet.get("/").text
        and "data-card=" in tablet.get(game).text
        and not stranded_seats()
    )


def test_a_child_is_added_once_and_a_name_that_is_taken_is_refused(ada):
    tablet = client_of(ada)
    sent = fields_of(tablet.get("/who/"), "add") | {"nickname": "Mia", "avatar": "dog"}
    assert [tablet.post("/who/", sent).status_code for _ in range(2)] == [302, 302]
    assert tablet.post("/who/", {"nickname": "MIA"}).status_code == 422
    assert [(one.name, one.avatar) for one in ada.people_here.all()] == [("Mia", "dog")]


def test_a_visitor_adds_a_child_and_the_gate_speaks_their_language(db):
    client = browser()
    assert 'href="/who/"' in client.get("/").text
    for _ in range(2):
        client.post("/who/", {"nickname": "Mia", "repeat_token": "a" * 16})
    mia = user_of(client).people_here.get()
    assert not mia.avatar.startswith("king")
    client.post("/who/", {"player": mia.username})
    gate = client.get("/grown-up/", headers={"Accept-Language": "ko"}).text
    assert not re.search(rf"\b({'|'.join(DIGITS)}),", gate)


def test_a_child_whose_only_game_is_against_bots_can_be_forgotten(ada):
    client = client_of(ada)
    client.post("/who/", {"nickname": "Mia"})
    mia = ada.people_here.get()
    client.post("/who/", {"player": mia.username})
    client.post("/games/quick/", {"bots": 1})
    consents.forget_local(owner=ada, person=mia)
    assert now(mia).is_deleted and Game.objects.get().status == "finished"
