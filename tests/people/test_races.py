"""Each change of kind, at the same moment as each way of getting a seat."""

import pytest

from accounts import services
from games.circles.services import children, days, ending, joining, playing
from games.matchmaking import services as matchmaking
from games.matchmaking.models import Seek
from games.people.services import consents, custody, deletion, merging, parting
from games.play.models import Seat
from games.play.refusals import Refused
from games.play.selectors import access
from games.play.selectors.audit import stranded_seats
from games.play.services import leaving, tables
from tests.circles.helpers import games_of, member, start_day
from tests.helpers import fresh, make_user, open_table, race, start_game
from tests.people.helpers import a_class, a_guest, agree, now, remove

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow, pytest.mark.race]
TRIES = 3


class World:
    def __init__(self, number, change):
        self.keeper, self.parent = (make_user(f"{name}{number}") for name in ("keeper", "parent"))
        self.guest, self.uncle = a_guest(), make_user(f"uncle{number}")
        self.circle, self.child, self.other = a_class(self.keeper, self.guest, self.uncle)
        joining.bring(circle_id=self.circle.id, user=self.keeper, name="Kit")
        self.local = self.keeper.people_here.get()
        is_of_a_child = change in ("hand-over", "adoption", "a child's erasure")
        looked_after = self.local if change == "own sign-in" else self.child
        self.player = looked_after if is_of_a_child or change == "own sign-in" else self.guest
        self.place = member(self.circle, self.player).pk
        self.key = custody.issue_link(user=self.keeper, player=looked_after)
        agree(self.guest, self.keeper)

    def spend(self, reader=None):
        return custody.spend_link(self.key, "phone", reader=reader, as_parent=True)

    def erase_child(self):
        return children.erase(circle_id=self.circle.id, user=self.keeper, member_id=self.place)


CHANGES = {
    "sign-up": lambda w: services.become_member(
        w.guest, username=f"jo{w.guest.pk}", password="x", address=""
    ),
    "merge": lambda w: merging.bring_along(guest=w.guest, user=w.parent),
    "merge into one who is there": lambda w: merging.bring_along(guest=w.guest, user=w.uncle),
    "hand-over": lambda w: w.spend(),
    "adoption": lambda w: w.spend(w.parent),
    "own sign-in": lambda w: w.spend(),
    "removal": lambda w: remove(w.circle, w.keeper, w.guest),
    "end of consent": lambda w: consents.end(user=w.guest, person=w.guest, owner=None),
    "erasure": lambda w: deletion.delete_account(w.guest),
    "a child's erasure": World.erase_child,
}


def a_join(w):
    table = open_table(w.other)
    return lambda: tables.join(game_id=table.id, user=w.player)


def a_round(w):
    day = start_day(w.circle, w.keeper)
    days.end_round(day_id=day.id, user=w.keeper, round_=1)
    return lambda: days.next_round(day_id=day.id, user=w.keeper, after=1)


def a_pairing(w):
    if w.player != w.local:
        matchmaking.ask(user=w.player, is_live=False)
    return lambda: matchmaking.ask(user=w.other, is_live=False)


def a_seat_on_a_device(w):
    return lambda: open_table(w.keeper, here=[w.player.username])


def an_invitation(w):
    return lambda: playing.open_table(circle=w.circle, host=w.other, member_ids=[w.place])


def an_ending(w):
    games = [start_game(w.keeper, here=[w.player.username]) for _game in range(2)]
    return lambda: [leaving.resign(game_id=game.id, user_id=w.keeper.pk) for game in games]


@pytest.mark.parametrize(
    "meets", [a_join, a_round, a_pairing, a_seat_on_a_device, an_invitation, an_ending]
)
@pytest.mark.parametrize("change", CHANGES)
def test_no_seat_is_stranded_and_no_child_exposed(change, meets):
    for number in range(TRIES):
        world = World(number, change)
        seating = meets(world)
        changed, _seated = race(lambda w=world: CHANGES[change](w), seating)
        assert not isinstance(changed, Refused) and not stranded_seats()
        for seat in Seat.objects.filter(finished_at=None, bot="").select_related("user", "holder"):
            assert not parting.is_cut_off(fresh(seat.game), seat.user)
            assert seat.holder is None or access.seatable(seat.holder, [seat.user])
        for day in world.circle.days.all():
            users = [seat.user_id for game in games_of(day, day.round) for seat in game.seated]
            assert len(users) == len(set(users))
        Seek.objects.all().delete()


@pytest.mark.parametrize("erasure", ["child", "circle", "keeper"])
@pytest.mark.parametrize("is_signed_in", [False, True])
def test_a_child_is_erased_or_handed_over_but_never_both(erasure, is_signed_in):
    for number in range(TRIES):
        w = World(number, "hand-over")
        erase = {
            "child": w.erase_child,
            "circle": lambda w=w: ending.end(
                circle_id=w.circle.id, user=w.keeper, with_children=True
            ),
            "keeper": lambda w=w: deletion.delete_account(w.keeper),
        }[erasure]
        erased, ticket = race(erase, lambda w=w: w.spend(w.parent if is_signed_in else None))
        assert bool(ticket) != now(w.child).is_deleted
        assert isinstance(erased, Refused) == (bool(ticket) and erasure == "child")


def test_two_merges_of_one_guest_give_their_games_to_one_account(ada, bo, cy):
    game = start_game(guest := a_guest(), cy)
    assert (
        race(*(lambda user=user: merging.bring_along(guest=guest, user=user) for user in (ada, bo)))
        == [None] * 2
    )
    assert fresh(game).seated[0].user in (ada, bo)


def test_a_guest_is_signed_up_or_merged_but_never_both(ada, bo):
    game = start_game(guest := a_guest(), bo)
    signed_up, _merged = race(
        lambda: services.become_member(guest, username="jo", password="x", address=""),
        lambda: merging.bring_along(guest=guest, user=ada),
    )
    assert fresh(game).seated[0].user == (signed_up or ada) and now(guest).is_active == bool(
        signed_up
    )
