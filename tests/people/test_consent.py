import pytest

from accounts.models import Consent, User
from games.circles.services import joining, keeping
from games.moderation.services import blocks
from games.play.models import Game
from tests.circles.helpers import at, make_circle, member, standings
from tests.helpers import client_of, fresh, make_user, open_table, play_out, start_game, url
from tests.people.helpers import a_class, agree, now, own_sign_in, remove
from tests.positions import position

pytestmark = pytest.mark.django_db


def deal(owner, *names):
    return client_of(owner).post("/games/new/", {"together": "on", "here": names})


def test_a_keeper_seats_their_children_by_name_or_by_tick_and_the_game_counts(ada):
    circle, _mina, otto = a_class(ada)
    assert f'value="{otto.username}"' in client_of(ada).get("/games/together/").text
    deal(ada, "mina", otto.username)
    play_out(Game.objects.get())
    assert User.objects.count() == 3
    assert [games for games, _wins in standings(circle, ada).values()] == [1, 1, 1]


@pytest.mark.parametrize("typed", ["bo", "BO", "Mina"])
def test_anyone_else_in_the_circle_is_neither_seated_nor_made_twice(ada, bo, cy, typed):
    a_class(ada, bo, cy)
    for refusal in (
        deal(cy, typed),
        client_of(cy).post(url(open_table(cy), "local/"), {"here": typed}),
    ):
        assert refusal.status_code == 409 and "has not agreed" in refusal.text
        assert "Ask bo" in refusal.text
    assert not cy.people_here.exists() and not cy.held_seats.exists()


def test_a_member_who_allows_it_is_seated(ada, bo):
    make_circle(ada, bo)
    for _tap in range(2):
        client_of(ada).post("/people/bo/ask/")
    assert client_of(ada).post("/people/bo/allow/", {"owner": "ada"}).status_code == 404
    assert deal(ada, "bo").status_code == 409
    assert "May ada seat you on their device?" in client_of(bo).get("/").text
    client_of(bo).post("/people/bo/allow/", {"owner": "ada"})
    deal(ada, "bo")
    game = Game.objects.get()
    assert game.seat_of(bo.pk).holder == ada and not game.is_rated


def test_whoever_looks_after_someone_answers_for_them(ada, bo, cy):
    circle, mina, _otto = a_class(ada, bo, cy)
    joining.bring(circle_id=circle.id, user=ada, name="Kit")
    for person in (mina, kit := ada.people_here.get()):
        agree(person, bo, by=cy)
        assert deal(bo, person.name).status_code == 409
        assert f"May bo seat {person.name}" in client_of(ada).get("/").text
        assert "May bo seat" not in client_of(cy).get("/").text + client_of(mina).get("/").text
        agree(person, bo, by=ada)
        assert deal(bo, person.name).status_code == 302
    client_of(ada).post(f"/people/{kit.username}/forget/", {"owner": "bo"})
    assert kit.seats.get().holder == ada


def test_nobody_outside_the_circle_can_be_asked(ada, bo):
    _circle, mina, _otto = a_class(ada)
    asked = [
        client_of(bo).post(f"/people/{name}/ask/") for name in ("ada", mina.username, "nobody")
    ]
    assert [response.status_code for response in asked] == [404] * 3
    assert deal(bo, mina.username).status_code == 409 and not Consent.objects.exists()


def test_the_page_says_beforehand_what_will_not_count(ada, bo):
    assert "will not count" not in client_of(ada).get("/games/together/").text
    circle = make_circle(ada, bo)
    start_game(ada, here=["Mia"])
    page = client_of(ada).get("/games/together/").text
    assert "will not count" in page and "in none of your circles" in page
    assert "will not count" in client_of(ada).get(url(open_table(ada))).text
    assert client_of(ada).post(at(circle, "bring/"), {"here": "Bo"}).status_code == 409


def test_two_members_of_one_name_are_not_guessed_between(ada):
    make_circle(ada, kids=["Mina"]), make_circle(ada, kids=["Mina"])
    assert "more than one" in deal(ada, "Mina").text


ENDINGS = {
    "stop that": lambda owner, person: client_of(person).post(f"/people/{person.username}/forget/"),
    "forget": lambda owner, person: client_of(owner).post(f"/people/{person.username}/forget/"),
    "block": lambda owner, person: blocks.block(user=person, other=owner),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_once_it_ends_the_old_tablet_has_neither_hand_nor_moves(ada, ending):
    game = start_game(ada, here=["Mia"], state=position("9", "jester 8"))
    room, mia, tablet = open_table(ada, 3, here=["Mia"]), ada.people_here.get(), client_of(ada)
    phone = own_sign_in(ada, mia)
    for action, sent in (
        ("ready/", {}),
        ("move/", {"ply": 0, "move": "discard 9"}),
        ("ready/", {}),
    ):
        tablet.post(url(game, action), sent)
    assert "card-jester" in tablet.get(url(game)).text
    ENDINGS[ending](ada, now(mia))
    assert "data-card=" not in tablet.get(url(game)).text  # Mia may still be holding it
    assert 'id="card-jester' not in tablet.post(url(game, "ready/"), follow=True).text
    assert tablet.post(url(game, "move/"), {"ply": 1, "move": "discard 8"}).status_code == 409
    assert phone.post(url(game, "move/"), {"ply": 1, "move": "discard 8"}).status_code == 302
    assert not fresh(room).seat_of(mia.pk) and deal(ada, mia.username).status_code == 409


@pytest.mark.parametrize("how", ["removed", "no longer a keeper", "circle handed over"])
def test_a_former_keeper_holds_no_childs_seat(ada, bo, how):
    circle, mina, _otto = a_class(ada, bo)
    about = {"circle_id": circle.id, "member_id": member(circle, bo).pk}
    keeping.set_keeper(user=ada, is_keeper=True, **about)
    game = start_game(bo, here=["Mina"])
    if how == "removed":
        remove(circle, ada, bo)
    elif how == "no longer a keeper":
        keeping.set_keeper(user=ada, is_keeper=False, **about)
    else:
        keeping.hand_over(circle_id=circle.id, user=bo, member_id=member(circle, ada).pk)
    seat = fresh(game).seat_of(mina.pk)
    assert seat.holder is None and not seat.has_left


def test_a_child_is_seated_at_no_table_with_an_outsider(ada):
    a_class(ada)
    assert "only with the members of their circle" in deal(ada, "Mina", "Visitor").text
    table = open_table(ada, 3)
    client_of(make_user("eve")).post(url(table, "join/"))
    assert client_of(ada).post(url(table, "local/"), {"here": "Mina"}).status_code == 409
    assert client_of(ada).post("/games/new/", {"here": "Mina", "public": "on"}).status_code == 409


def test_running_out_of_time_on_a_shared_device_draws_the_curtain_too(ada, bo, clock):
    game = start_game(ada, bo, here=["Mia"], pace="1d")
    game.seats.update(missed=2)
    clock.run(days=1, minutes=1)
    page = client_of(ada).get(url(game)).text
    assert fresh(game).seated[0].timed_out and "I am Mia" in page and "data-card=" not in page
