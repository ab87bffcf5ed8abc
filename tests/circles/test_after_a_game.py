"""The circle that a result offers to friends who have none."""

from django.core import mail

from accounts.models import Block
from games.circles.models import Circle
from games.circles.services import keeping
from tests.circles.helpers import make_circle
from tests.helpers import client_of, make_user, play_out, start_game, url
from tests.people.helpers import a_guest, remove


def tap(game, user):
    return client_of(user).post(url(game, "circle/"))


def page(user, path):
    return client_of(user).get(path).text


def names():
    return {member.user.name for member in Circle.objects.get().members.filter(state="in")}


def test_one_tap_makes_it_and_each_friend_joins_with_one_more(ada, clock):
    gran, guest = make_user("gran", mail=True), a_guest()
    game = play_out(start_game(ada, gran, guest, here=["Mia"]))
    clock.run(minutes=2), mail.outbox.clear()
    assert "Make a circle" in page(ada, url(game))
    assert tap(game, ada).url == tap(game, ada).url == f"/circles/{Circle.objects.get().id}/"
    assert names() == {"ada", "Mia"} and "circle-offer" not in page(ada, url(game))
    clock.run(minutes=1)
    assert [sent.subject for sent in mail.outbox] == ["ada invites you to a circle"]
    assert "Join the circle" in page(guest, url(game)) and url(game, "circle/") in page(guest, "/")
    tap(game, guest)
    assert names() == {"ada", "Mia", "Jo"}


def test_it_is_not_offered_to_strangers_to_those_with_a_circle_or_across_a_block(ada, bo, cy):
    make_circle(ada, bo)
    blocked = make_user("di")
    games = [start_game(ada, cy, is_public=True), start_game(ada, bo), start_game(ada, blocked)]
    Block.objects.create(user=blocked, blocked=ada)
    for game in [
        *map(play_out, games),
        play_out(start_game(ada, here=["Mia"])),
        start_game(ada, cy),
    ]:
        assert "circle-offer" not in page(ada, url(game)) and tap(game, ada).status_code == 403


def test_the_offer_admits_nobody_else_and_ends_with_a_removal_or_a_new_code(ada, bo, cy):
    game = play_out(start_game(ada, bo, cy))
    tap(game, ada), tap(game, bo)
    circle = Circle.objects.get()
    remove(circle, ada, bo)
    assert [tap(game, user).status_code for user in (bo, make_user("di"))] == [403, 403]
    keeping.change_code(circle_id=circle.id, user=ada)
    tap(game, cy)
    assert not circle.members.filter(user=cy).exists()
