import json
import re

import pytest

from accounts.models import User
from games.circles import limits
from games.circles.models import Circle
from games.circles.services import children
from games.people.services import deletion
from games.play.services import invitations, tables
from tests.circles.helpers import at, kids_of, make_circle, member, standings
from tests.helpers import (
    browser,
    client_of,
    fresh,
    make_user,
    open_table,
    play_out,
    start_game,
    url,
    user_of,
)
from tools.visitor import PASSWORD


@pytest.fixture
def circle(ada, bo):
    return make_circle(ada, bo, kids=["Mia", "Noah"])


@pytest.fixture
def mia(circle):
    return kids_of(circle)[0]


def open_sign_in(circle, keeper):
    client_of(keeper).post(at(circle, "children/sign-in/"))
    return Circle.objects.get().sign_in_code


def tap(client, code, child, pictures):
    return client.post(f"/who/{code}/{child.pk}/", {"picture": pictures})


def care(keeper, child, action):
    return client_of(keeper).post(at(child.circle, f"children/{child.pk}/"), {"do": action})


@pytest.mark.parametrize(
    ("pasted", "status", "why"),
    [
        ("1, 2", 422, "no name in that"),
        ("Ann " * 5001, 422, "over 20,000"),
        (
            ", ".join(f"Kim {a}{b}" for a in "ABCDEFGHIJKLMNOPQRST" for b in "abcdefghij"),
            429,
            "room for 200",
        ),
    ],
    ids=["no names", "too long", "too many"],
)
def test_a_bad_paste_is_refused_and_kept(ada, circle, pasted, status, why):
    response = client_of(ada).post(at(circle, "children/"), {"names": pasted})
    assert response.status_code == status and why in response.text and pasted in response.text


def test_a_card_signs_in_by_a_post_and_a_new_one_voids_it_and_its_sessions(ada, circle, mia):
    tablet, card = browser(), f"/card/{mia.card}/"
    assert tablet.get(card).status_code == 200 and user_of(tablet) is None
    assert tablet.post(card).url == at(circle) and user_of(tablet) == mia.user
    care(ada, mia, "reprint")
    assert tablet.get(at(circle)).status_code == 404 and tablet.post(card).status_code == 404
    assert tablet.post(f"/card/{kids_of(circle)[0].card}/").url == at(circle)


def test_a_child_signs_in_by_code_face_and_pictures_for_fifteen_minutes(ada, circle, mia, clock):
    code, tablet = open_sign_in(circle, ada), browser()
    faces = tablet.get(f"/join/{code.lower()}/", follow=True).text
    assert "Mia" in faces and not re.search(rf"\bbo\b|{mia.card}|{circle.id}", faces)
    assert tap(tablet, code, mia, mia.pictures.split()[:2]).status_code == 200
    assert tap(tablet, code, mia, mia.pictures.split()).url == at(circle)
    noah = kids_of(circle)[1]
    assert tap(tablet, code, noah, noah.pictures.split()).url == at(circle)  # the next child
    assert user_of(tablet) == noah.user and "games along" not in tablet.get("/").text
    clock.wait(minutes=15)
    assert tap(browser(), code, mia, mia.pictures.split()).status_code == 404
    assert open_sign_in(circle, ada) != code
    clock.wait(hours=12)
    assert tablet.get(at(circle)).status_code == 404


def test_wrong_tries_are_limited_for_each_child(ada, circle, mia):
    code, right, noah = open_sign_in(circle, ada), mia.pictures.split(), kids_of(circle)[1]
    tries = [tap(browser(), code, mia, right[::-1]).status_code for _ in range(limits.WRONG_TRIES)]
    assert tries == [422] * 4 + [429] and tap(browser(), code, mia, right).status_code == 429
    assert tap(browser(), code, noah, noah.pictures.split()).status_code == 302
    client_of(ada).post(at(circle, "children/sign-in/"), {"unlock": mia.pk})
    assert tap(browser(), code, mia, right).status_code == 302


def test_a_child_plays_only_members_and_bots(ada, bo, cy, mia):
    child = client_of(mia.user)

    def joins(game):
        return child.post(url(game, "join/")).status_code

    assert child.post("/games/quick/").status_code == 302 and joins(open_table(bo)) == 302
    with_outsider = tables.join(game_id=open_table(bo, 3).id, user=cy)
    with_local = open_table(bo, 3, here=["Cousin"])
    refused = [open_table(cy), open_table(bo, is_public=True), with_outsider, with_local]
    assert [joins(game) for game in refused] == [403] * 4
    for options in ({"public": "on"}, {"here": "Jo"}):
        assert child.post("/games/new/", options).status_code == 403
    assert child.post(f"/join/{make_circle(cy).code}/").status_code == 403
    assert refused[1].id not in child.get("/lobby/").text


def test_nobody_from_outside_can_follow_a_child_to_a_table(bo, cy, mia):
    game = open_table(bo, 4)
    invitations.invite(game_id=game.id, host=bo, name=mia.user.username)
    for _moment in ("invited", "seated"):
        for outsider in (cy, None):
            for door in (url(game, "join/"), f"/join/{game.code}/"):
                assert client_of(outsider).post(door).status_code == 404
        for page, data in (("invite", {"name": "cy"}), ("terms", {"public": "on"}), ("local", {})):
            assert client_of(bo).post(url(game, f"{page}/"), data).status_code == 409
        tables.join(game_id=game.id, user=mia.user)
    client_of(bo).post(at(mia.circle, "leave/"))
    assert fresh(game).status == "cancelled"


def test_a_child_and_their_games_do_not_exist_to_outsiders(ada, bo, cy, mia):
    name = mia.user.username
    running, finished = start_game(bo, mia.user), play_out(start_game(bo, mia.user))
    paths = [url(running), url(running, "report/"), url(finished, "review/")]
    paths += [url(finished, page) for page in ("", "replay/", "record.json", f"?for={name}")]
    for path in paths:
        assert client_of(cy).get(path).status_code == 404, path
        assert client_of(ada).get(path).status_code in (200, 302), path
    assert client_of(None).get(url(finished)).status_code == 404
    outsider = client_of(cy)
    assert outsider.get(f"/players/{name}/").status_code == 404
    assert outsider.post(f"/players/{name}/report/", {"reason": "name"}).status_code == 404
    for path in (url(open_table(cy), "invite/"), "/settings/block/"):
        assert "Nobody here is called" in outsider.post(path, {"name": name}).text
    for path in ("/players/bo/", "/players/bo/games/", "/leaderboard/?board=bots", "/lobby/"):
        assert not re.search(f"Mia|{name}|{finished.id}", outsider.get(path).text)


def test_a_child_cannot_take_their_account_out_of_care(circle, mia):
    child, sent = client_of(mia.user), {"email": "a@example.org", "action_add": ""}
    sent |= {"username": "mia", "password1": PASSWORD, "nickname": "Other", "avatar": "dog"}
    paths = ["/accounts/email/", "/accounts/device/", "/accounts/signup/", "/settings/delete/"]
    paths += [f"/people/{mia.user.username}/{page}" for page in ("", "sign-in/")]
    for path in [*paths, at(circle, "leave/"), "/circles/new/"]:
        assert child.post(path, sent | {"name": "Mine"}).status_code == 403, path
    assert child.post("/settings/", sent | {"defence": "ask"}).status_code == 302
    assert User.objects.get(pk=mia.user_id).name == "Mia"


def test_with_children_a_joiner_sees_nothing_until_a_keeper_approves(ada, cy, circle, mia):
    game, joiner = start_game(mia.user, bots=["easy"]), client_of(cy)
    page = joiner.post(f"/join/{circle.code}/", follow=True).text
    assert "A keeper must let you in" in page and "Mia" not in page
    for path in (at(circle), at(circle, "standings.csv"), url(game)):
        assert joiner.get(path).status_code == 404
    assert "At the door: 1" in client_of(ada).get("/").text
    client_of(ada).post(
        at(circle, "keep/member/"), {"do": "approve", "member": member(circle, cy).pk}
    )
    assert joiner.get(url(game)).status_code == 200 and "Mia" in standings(circle, cy)


def test_a_keeper_exports_or_erases_a_child(ada, bo, circle, mia):
    game = play_out(start_game(mia.user, bo))
    sent = client_of(ada).get(at(circle, f"children/{mia.pk}/account.json"))
    data = json.loads(sent.getvalue())
    assert data["account"][0]["nickname"] == "Mia" and len(data["finished_games"]) == 1
    assert [care(ada, mia, "erase").status_code for _tap in range(2)] == [302, 302]
    assert "Mia" not in client_of(bo).get(url(game)).text + str(standings(circle, bo))


def test_a_handed_over_account_is_out_of_the_keepers_reach(ada, circle, mia, clock):
    old_tablet, parent = client_of(mia.user), browser()
    link = re.search(r"/accounts/device/\w+/", care(ada, mia, "hand_over").text)[0]
    clock.wait(days=6)
    assert parent.post(link).url == "/accounts/signup/"
    parent.post("/accounts/signup/", {"username": "mia", "password1": PASSWORD})
    assert user_of(parent).pk == mia.user_id and parent.get(at(circle)).status_code == 200
    assert old_tablet.get(at(circle)).status_code == 404
    assert browser().post(f"/card/{mia.card}/").status_code == 404
    assert care(ada, mia, "erase").status_code == 403


def test_a_keeper_has_no_power_over_a_members_own_account(ada, bo, circle):
    own = member(circle, bo)
    assert {care(ada, own, do).status_code for do in ("erase", "reprint", "hand_over", "")} == {403}
    assert client_of(ada).get(at(circle, f"children/{own.pk}/account.json")).status_code == 403
    other = make_circle(make_user("di"), kids=["Zoe"])
    assert client_of(ada).post(at(circle, f"children/{kids_of(other)[0].pk}/")).status_code == 409


def test_children_are_never_left_without_a_keeper(ada, bo, circle):
    assert client_of(ada).post(at(circle, "keep/end/")).status_code == 422
    deletion.delete_account(ada)
    assert not Circle.objects.exists() and list(User.objects.filter(is_deleted=False)) == [bo]


def test_a_child_is_not_erased_as_an_idle_guest(mia, clock):
    client_of(mia.user).get("/")
    clock.wait(days=400)
    assert not deletion.idle_guests().exists()


def test_pictures_are_three_different_ones(mia):
    assert len(set(mia.pictures.split()) & set(children.PICTURES)) == 3
