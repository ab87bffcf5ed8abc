"""The faces and quilts that awards unlock."""

import pytest

from games.badges.models import Award
from games.people.services import merging
from tests.forms import fields_of
from tests.helpers import client_of, start_game, url
from tests.people.helpers import a_class, a_guest, now


def award(user, *names):
    game = start_game(user, bots=["easy"])
    Award.objects.bulk_create(Award(user=user, name=name, game=game, ply=1) for name in names)
    return game


def choose(user, **chosen):
    return client_of(user).post("/wardrobe/", chosen).status_code


def test_a_gilded_queen_gives_her_face_and_a_step_its_quilt(ada):
    game = award(ada, "gilded:strawberry", "step:3")
    assert choose(ada, avatar="g-strawberry", quilt="3") == 302
    page = client_of(now(ada)).get(url(game)).text
    assert " quilt-3" in page and "#g-strawberry" in page


@pytest.mark.parametrize("chosen", [{"avatar": "g-cat"}, {"quilt": "2"}, {"quilt": '3" x'}])
def test_what_is_not_earned_cannot_be_chosen_anywhere(ada, chosen):
    award(ada, "gilded:dog", "step:3")
    assert choose(ada, **chosen) == 422
    client_of(ada).post("/people/ada/", chosen)
    assert (now(ada).avatar, now(ada).quilt) == (ada.avatar, "")


def test_nothing_is_lost_by_saving_settings_or_with_an_award(ada):
    award(ada, "gilded:cat", "step:1")
    choose(ada, avatar="g-cat", quilt="1")
    Award.objects.all().delete()
    client = client_of(ada)
    for path, mark in (
        ("/settings/", "defence"),
        ("/people/ada/", "nickname"),
        ("/wardrobe/", "save"),
    ):
        assert client.post(path, fields_of(client.get(path), mark)).status_code == 302
    assert (now(ada).avatar, now(ada).quilt) == ("g-cat", "1")


def test_a_guests_unlocks_come_along_in_a_merge(ada):
    award(guest := a_guest(), "gilded:cat", "step:1")
    choose(guest, quilt="1")
    merging.bring_along(guest=guest, user=ada)
    assert now(ada).quilt == "1"


def test_a_child_in_care_picks_a_quilt_and_keeps_the_face_on_their_card(ada):
    _circle, mina, _otto = a_class(ada)
    award(mina, "gilded:cat", "step:1")
    assert [choose(mina, quilt="1"), choose(mina, avatar="g-cat")] == [302, 422]
