"""A page offers only what the services allow."""

import pytest

from accounts.models import User
from games.moderation.services import blocks
from games.play.refusals import Refused
from games.play.selectors import lists, policy
from games.play.services import attention, invitations, tables, talk
from tests.helpers import client_of, fresh, make_user, open_table, play_out, start_game, url
from tests.positions import position
from tests.stats.helpers import board


def page(user, game):
    return client_of(user).get(url(game)).text


def is_listed(game, user):
    return game.id in [table.summary.id for table in lists.lobby(user)]


def test_the_lobby_the_room_and_joining_agree(ada, bo, cy):
    removed, foe_of_host, foe_of_guest = map(make_user, ("removed", "foe1", "foe2"))
    blocks.block(user=ada, other=foe_of_host)
    blocks.block(user=foe_of_guest, other=bo)
    game = open_table(ada, 3, is_public=True)
    seat = tables.join(game_id=game.id, user=removed).seat_of(removed.pk)
    tables.remove(game_id=game.id, user_id=ada.pk, seat_number=str(seat.number))
    invitations.invite(game_id=game.id, host=ada, name="bo")
    for user in (removed, foe_of_host, foe_of_guest):
        assert not is_listed(game, user) and 'id="join"' not in page(user, game)
        assert client_of(user).post(url(game, "join/")).status_code == 403
    assert is_listed(game, cy) and is_listed(game, None) and 'id="join"' in page(cy, game)

    tables.add_bot(game_id=game.id, user_id=ada.pk, level="easy")
    for user in (cy, None):
        assert not is_listed(game, user) and "saved for invited players" in page(user, game)
    assert "Sign up to join" not in page(None, game)
    assert is_listed(game, bo) and is_listed(game, ada) and 'id="join"' in page(bo, game)


def test_two_who_are_kept_apart_are_not_both_invited(ada, bo, cy):
    blocks.block(user=bo, other=cy)
    game = open_table(ada, 3)
    invitations.invite(game_id=game.id, host=ada, name="bo")
    with pytest.raises(Refused, match="cannot be invited"):
        invitations.invite(game_id=game.id, host=ada, name="cy")


def test_a_rematch_is_offered_only_to_whoever_can_have_it(ada, bo, cy):
    game = play_out(start_game(ada, bo, cy))
    assert policy.rematch_offer(game, bo) == "ask"
    blocks.block(user=ada, other=bo)
    invitations.rematch(game_id=game.id, user=ada)
    assert "Go to the rematch" in page(ada, game) and "Join the rematch" in page(cy, game)
    assert "do-rematch" not in page(bo, game)
    tables.cancel(game_id=fresh(game).rematch_id, user_id=ada.pk)
    assert policy.rematch_offer(fresh(game), cy) == "ask"
    blocks.block(user=cy, other=ada)
    assert policy.rematch_offer(fresh(game), ada) is None


def test_a_block_holds_in_a_game_on_a_profile_and_on_the_friends_board(ada, bo):
    play_out(start_game(ada, bo, wants_rating=True))
    game = start_game(ada, bo, state=position("9"))
    talk.say(game_id=game.id, user_id=bo.pk, phrase="hello")

    def meetings():
        return [
            "data-id=" in page(ada, game),
            "do-poke" in page(bo, game),
            "?invite=ada" in client_of(bo).get("/players/ada/").text,
            len(board("people", "all", ada)) == 2,
        ]

    assert all(meetings())
    blocks.block(user=ada, other=bo)
    assert not any(meetings())


def test_poke_is_not_offered_twice_in_a_day(ada, bo, clock):
    game = start_game(ada, bo, state=position("9"))
    attention.poke(game_id=game.id, user=bo)
    assert "do-poke" not in page(bo, game)
    clock.wait(days=1)
    assert "do-poke" in page(bo, game)


def test_only_a_hidden_member_sees_their_rating_change(ada, bo):
    game = play_out(start_game(ada, bo, wants_rating=True))
    User.objects.filter(pk=ada.pk).update(is_hidden=True)

    def changes(user):
        places = client_of(user).get(url(game)).context["table"].result.places
        return {place.player.name for place in places if place.rating_change}

    assert changes(ada) == {"ada", "bo"} and changes(bo) == changes(None) == {"bo"}
