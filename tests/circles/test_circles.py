import re

import pytest

from accounts.guests import make_guest
from accounts.models import User
from games.circles import limits
from games.circles.models import Circle, Meeting, Wins
from games.circles.services import keeping
from games.people.services import deletion, merging
from games.play.models import Game
from games.play.services import leaving
from games.stats.services.rebuilding import rebuild
from tests.circles.helpers import at, make_circle, member, rows_of, standings
from tests.forms import fields_of
from tests.helpers import (
    claim,
    client_of,
    fresh,
    make_user,
    move,
    play_out,
    start_game,
    url,
    user_of,
)
from tests.positions import position


def win(winner, *others, **options):
    hands = ["king", *[""] * (len(others) + len(options.get("here", ())))]
    state = position(*hands, awake=["cake rainbow starfish moon"], beds={1: "heart"})
    return move(start_game(winner, *others, state=state, **options), "king 1")


def keep(user, circle, page, **data):
    return client_of(user).post(at(circle, f"keep/{page}"), data).status_code


def stored():
    meetings = Meeting.objects.values_list(
        "first", "second", "games", "first_ahead", "second_ahead"
    )
    return set(Wins.objects.values_list("circle", "period", "user", "games", "wins")), set(meetings)


def test_a_name_makes_a_circle_and_a_second_tap_makes_no_other(ada):
    client = client_of(ada)
    form = fields_of(client.get("/circles/new/"), "create") | {"name": "The <b>Parks</b>"}
    first, second = (client.post("/circles/new/", form).url for _ in range(2))
    assert first == second == at(Circle.objects.get())
    page = client.get(first).text
    assert "The &lt;b&gt;Parks" in page and f'href="/join/{Circle.objects.get().code}/"' in page
    assert client.post("/circles/new/", {"name": " "}).status_code == 422


def test_a_guest_joins_by_the_code_and_learns_only_the_name_before(ada, bo, client):
    circle = make_circle(ada, bo)
    assert client.get(at(circle)).status_code == 404
    assert client.get(at(circle, "?code=AAAAAA")).status_code == 404
    door = client.get(f"/join/{circle.code.lower()}/", follow=True)
    assert circle.name in door.text and not re.search(r"\b(ada|bo)\b", door.text)
    assert client.post(f"/join/{circle.code}/", {"nickname": "Aunt Jo"}).url == at(circle)
    assert user_of(client).is_guest and "Aunt Jo" in standings(circle, ada)


def test_a_closed_door_or_a_new_code_keeps_newcomers_out(ada, bo, client):
    circle = make_circle(ada, bo)
    link = f"/join/{circle.code}/"
    keep(ada, circle, "door/", do="close")
    assert client.post(link).status_code == 404 and client_of(bo).get(link).url == at(circle)
    keep(ada, circle, "door/", do="open")
    keep(ada, circle, "door/", do="new_code")
    assert client.post(link).status_code == 404 and user_of(client) is None
    assert client.post(f"/join/{Circle.objects.get().code}/").url == at(circle)


def test_someone_removed_needs_approval_to_come_back(ada, bo):
    circle = make_circle(ada, bo)
    keep(ada, circle, "member/", do="remove", member=member(circle, bo).pk)
    client_of(bo).post(f"/join/{circle.code}/")
    assert client_of(bo).get(at(circle)).status_code == 404
    keep(ada, circle, "member/", do="approve", member=member(circle, bo).pk)
    assert client_of(bo).get(at(circle)).status_code == 200


def test_someone_at_the_door_keeps_their_place_and_does_not_learn_a_new_code(ada, bo):
    circle, joiner = make_circle(ada, kids=["Mia"]), client_of(bo)
    open_page = joiner.post(f"/join/{circle.code}/", follow=True).redirect_chain[-1][0]
    keeping.change_code(circle_id=circle.id, user=ada)
    home = joiner.get("/").text
    link = re.search(rf'href="({at(circle)}[^"]*)"', home)[1]
    for page in (home, joiner.get(link).text, joiner.get(open_page).text):
        assert "A keeper must let you in" in page and Circle.objects.get().code not in page
    assert client_of(None).get(link).status_code == 404
    keep(ada, circle, "member/", do="approve", member=member(circle, bo).pk)
    assert joiner.get(link, headers={"HX-Request": "true"})["HX-Redirect"] == at(circle)


def test_the_only_keeper_hands_over_before_leaving(ada, bo):
    circle = make_circle(ada, bo)
    assert client_of(ada).post(at(circle, "leave/")).status_code == 409
    keep(ada, circle, "member/", do="hand_over", member=member(circle, bo).pk)
    assert keep(ada, circle, "door/", do="close") == 403
    client_of(ada).post(at(circle, "leave/"))
    assert list(standings(circle, bo)) == ["bo"]


def test_games_outlive_a_circle(ada, bo):
    circle, game = make_circle(ada, bo), win(ada, bo)
    keep(ada, circle, "end/")
    assert (
        not Circle.objects.exists() and client_of(bo).get(url(game, "replay/")).status_code == 200
    )


def test_an_open_circle_lets_a_newcomer_into_a_closed_site(ada, client, settings):
    settings.SIGNUP, circle = "invited", make_circle(ada)
    assert client.get("/accounts/signup/").status_code == 403
    client.get(f"/join/{circle.code}/", follow=True)
    assert client.get("/accounts/signup/").status_code == 200
    assert client.post(f"/join/{circle.code}/").url == at(circle)


def test_the_limits_are_stated_when_they_refuse(ada, bo, cy, monkeypatch):
    monkeypatch.setattr(limits, "MEMBERS", 2)
    circles = [make_circle(ada, bo) for _ in range(limits.CIRCLES_A_PERSON)]
    full = client_of(cy).post(f"/join/{circles[0].code}/")
    many = client_of(bo).post("/circles/new/", {"name": "More"})
    assert (full.status_code, many.status_code) == (429, 429)
    assert "room for 2 members" in full.text and "in 20 circles" in many.text


def test_a_game_counts_if_two_of_its_players_were_members_when_it_ended(ada, bo, cy):
    before, running = win(ada, bo), start_game(bo, ada, seed=1)
    circle = make_circle(ada, bo)
    outside, mixed, ours = win(ada, cy), win(ada, bo, cy), win(ada, bo, wants_rating=True)
    leaving.resign(game_id=running.id, user_id=ada.pk)
    claim(running, bo)
    assert standings(circle, ada) == {"ada": (3, 2), "bo": (3, 1)}
    private, shared = start_game(ada, bo, cy), start_game(ada, bo, bots=["easy"])
    page = client_of(bo).get(at(circle)).text
    assert url(ours, "replay/") in page and url(shared) in page and "<b>2 : 1</b>" in page
    assert not any(game.id in page for game in (before, outside, mixed, private))


def test_someone_on_a_members_device_is_added_and_then_counts(ada):
    circle = make_circle(ada)
    win(ada, here=["Mia"])
    client_of(ada).post(at(circle, "bring/"), {"person": ada.people_here.get().username})
    win(ada, here=["Mia"])
    assert standings(circle, ada) == {"ada": (1, 1), "Mia": (1, 0)}


def test_a_shared_win_counts_one_each_and_ties_share_a_place(ada, bo, cy):
    circle = make_circle(ada, bo, cy, make_user("di"))
    game = start_game(ada, bo, cy, state=position("", "", "", awake=["moon", "ladybug", "cake"]))
    leaving.stop(game)
    rows = rows_of(client_of(ada).get(at(circle, "standings.csv")))
    assert [(row["place"], row["wins"]) for row in rows] == [
        ("1", "1"),
        ("1", "1"),
        ("3", "0"),
        ("", "0"),
    ]


def test_weeks_and_months_begin_in_the_circles_zone(ada, bo, clock):
    circle, spans = make_circle(ada, bo), ("wins", "month_wins", "week_wins")
    clock.wait(hours=-16)  # Sunday, 28 February in London, and Monday, 1 March in Seoul
    win(ada, bo)
    clock.wait(days=1)
    assert standings(circle, ada, spans)["ada"] == (1, 0, 0)
    keep(ada, circle, "", name="Ours", time_zone="Asia/Seoul")
    assert standings(circle, ada, spans)["ada"] == (1, 1, 1)
    clock.wait(days=7)
    assert standings(circle, ada, spans)["ada"] == (1, 1, 0)


def test_the_csv_is_safe_in_a_spreadsheet(ada):
    circle = make_circle(ada, make_guest(nickname='=HYPERLINK("x")'))
    assert '\'=HYPERLINK("x")' in standings(circle, ada)


def test_standings_agree_with_rebuild_and_survive_a_deletion(ada, bo, cy):
    circle = make_circle(ada, bo, cy)
    for seed in range(4):
        play_out(start_game(ada, bo, *[cy][: seed % 2], seed=seed))
    before = standings(circle, bo)
    deletion.delete_account(ada)
    assert standings(circle, bo) == {name: before[name] for name in ("bo", "cy")}
    assert member(circle, bo).is_keeper
    counted = stored()
    Wins.objects.update(wins=99)
    rebuild()
    assert stored() == counted


def test_a_guest_who_signs_in_brings_their_circle_and_wins(ada, bo):
    guest = make_guest()
    circle = make_circle(guest, bo)
    win(guest, bo)
    merging.bring_along(guest=guest, user=ada)
    assert standings(circle, ada) == {"ada": (1, 1), "bo": (1, 0)} and member(circle, ada).is_keeper


def test_members_are_tapped_into_a_table_even_by_a_guest(ada, bo):
    host = make_guest(nickname="Aunt Jo")
    circle = make_circle(ada, bo, host)
    chosen = {"member": [member(circle, user).pk for user in (ada, bo)], "repeat_token": "a"}
    tables = {client_of(host).post(at(circle, "play/"), chosen).url for _tap in range(2)}
    game = Game.objects.get()
    assert tables == {url(game)} and "Aunt Jo" in client_of(ada).get(url(game)).text
    for user in (ada, bo):
        assert f"accept-{game.id}" in client_of(user).get(at(circle)).text
        client_of(user).post(url(game, "join/"))
    assert fresh(game).status == "playing"
    assert client_of(host).post(at(circle, "play/")).status_code == 422


@pytest.mark.parametrize("games", [1, 8])
def test_the_page_makes_as_many_queries_however_many_games(
    ada, bo, django_assert_num_queries, games
):
    circle, client = make_circle(ada, bo), client_of(ada)
    for _ in range(games):
        win(ada, bo), start_game(ada, bo)
    client.get(at(circle))
    with django_assert_num_queries(23):
        client.get(at(circle))


def test_an_export_has_the_players_circles(ada):
    make_circle(ada)
    assert b"Lantern Club" in client_of(User.objects.get()).get("/export/account.json").getvalue()
