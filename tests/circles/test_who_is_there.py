"""A class at its tablets: who is ticked, who is called, and what a slip does."""

import pytest

from games.circles.services import children, days
from tests.circles.helpers import at, games_of, make_circle, member, start_day
from tests.helpers import browser, client_of, fresh, make_user, play_out, url, user_of
from tests.people.helpers import a_class, browser_of, hand_over_link

pytestmark = pytest.mark.django_db


def ticked(circle, keeper):
    return client_of(keeper).get(at(circle, "days/new/")).context["arrived"]


@pytest.mark.parametrize("how", ["card", "the circle's page"])
def test_a_child_whose_tablet_remembers_them_is_ticked(ada, clock, how):
    circle, mina, _otto = a_class(ada)
    tablet, card = browser(), f"/card/{member(circle, mina).card}/"
    tablet.post(card)
    clock.wait(days=1)
    tablet.get(at(circle))
    assert not ticked(circle, ada)
    children.set_sign_in(circle_id=circle.id, user=ada, is_open=True)
    tablet.get(card if how == "card" else at(circle))
    assert ticked(circle, ada) == {member(circle, mina).pk}


def test_any_page_of_a_member_listens_for_the_call_and_can_ask_after_it(ada, bo, cy):
    circle = make_circle(ada, bo)
    assert ["calls.js" in client_of(user).get("/daily/").text for user in (bo, cy)] == [True, False]
    assert client_of(bo).get("/circles/my-seat/").text == ""
    day = start_day(circle, ada)
    assert client_of(bo).get("/circles/my-seat/").text == url(games_of(day, 1)[0])
    assert "calls.js" not in client_of(ada).get(at(circle, f"days/{day.id}/screen/")).text


@pytest.mark.parametrize("is_open", [False, True])
def test_a_shared_tablet_says_whose_it_is_and_takes_the_next_child(ada, is_open):
    circle, mina, _otto = a_class(ada)
    children.set_sign_in(circle_id=circle.id, user=ada, is_open=is_open)
    tablet = browser_of(mina)
    assert "Mina" in tablet.get("/rules/").text.partition('id="next-child"')[2][:400]
    page = tablet.post("/circles/next-child/", follow=True)
    assert (
        user_of(tablet) is None and ("Tap your face" if is_open else "Scan your card") in page.text
    )


def test_a_child_who_is_marked_as_gone_did_not_resign(ada):
    circle, mina, otto = a_class(ada)
    day = start_day(circle, ada, [mina, otto])
    days.set_here(day_id=day.id, user=ada, member_id=member(circle, mina).pk, is_here=False)
    page = client_of(otto).get(url(games_of(day, 1)[0])).text
    assert "Mina had to go" in page and "resigned" not in page


def test_a_child_who_was_handed_over_in_mid_round_can_be_marked_as_gone(ada, bo):
    circle, mina, otto = a_class(ada)
    day, place = start_day(circle, ada, [mina, otto]), member(circle, mina).pk
    browser_of(bo).post(hand_over_link(circle, ada, mina))
    assert f"person-{place}" in client_of(ada).get(at(circle, f"days/{day.id}/")).text
    days.set_here(day_id=day.id, user=ada, member_id=place, is_here=False)
    assert fresh(games_of(day, 1)[0]).seat_of(mina.pk).has_left


def test_who_goes_first_changes_with_each_round(ada, bo, cy):
    day = start_day(make_circle(ada, bo, cy), ada, rounds=3)
    for round_ in (1, 2):
        play_out(games_of(day, round_)[0])
        days.next_round(day_id=day.id, user=ada, after=round_)
    assert {games_of(day, n)[0].seated[0].user for n in (1, 2, 3)} == {ada, bo, cy}


def test_a_slip_gets_its_message_above_its_own_form(ada, bo):
    circle = make_circle(ada, bo, *(make_user(f"p{n}") for n in range(4)))
    day, everyone = start_day(circle, ada), [one.pk for one in circle.members.all()]
    slips = [
        ("play/", {}, 422, "Tap one to four", 'id="play"'),
        ("play/", {"member": everyone}, 422, "Tap one to four", f'value="{everyone[1]}" checked'),
        ("bring/", {}, 422, "Type their nickname", 'id="at-home"'),
        ("leave/", {}, 409, "only keeper", 'id="leaving"'),
        (
            "keep/member/",
            {"do": "unmake_keeper", "member": everyone[0]},
            409,
            "only keeper",
            "The door",
        ),
        (
            f"days/{day.id}/act/",
            {"do": "next_round", "round": 1},
            409,
            "still playing",
            'id="tables"',
        ),
    ]
    for path, sent, status, said, form in slips:
        page = client_of(ada).post(at(circle, path), sent)
        assert (page.status_code, said in page.text, form in page.text) == (status, True, True), (
            path
        )
    page = client_of(ada).post("/settings/block/", {"name": "nobody"})
    assert "Nobody here is called" in page.text and 'id="blocked"' in page.text
