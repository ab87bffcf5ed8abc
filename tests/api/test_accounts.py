"""Bot accounts: their tokens, whom they meet, how they count, and what silence does."""

import csv
import io
import re

import pytest
from django.core.management import call_command

from accounts import hooks
from accounts.guests import make_guest
from accounts.models import Block, User
from games.api.models import Token
from games.api.services import bots, tokens
from games.badges.models import Award
from games.circles.models import GameDay
from games.circles.services import days, joining, keeping, playing
from games.people.services import deletion, merging, parting
from games.play.models import Game
from games.play.refusals import Refused
from games.play.services import invitations, tables
from games.stats.models import Rivalry, SiteStats, Standing
from tests.api.helpers import Caller, make_bot, reader_of
from tests.circles.helpers import at, kids_of, make_circle, member, standings
from tests.helpers import client_of, fresh, log, move, open_table, play_out, url

pytestmark = pytest.mark.django_db
BOTS, CHANGE = "/settings/bots/", "/settings/bots/change/"


def shown_token(response):
    return Caller(re.search(r'data-token="(\w+)"', response.text)[1])


def works(caller):
    return caller.get("me").status_code == 200


def challenge(user, name="robo"):
    return bots.play_against(user=user, name=name)


def refusal(act, **arguments):
    with pytest.raises(Refused) as caught:
        act(**arguments)
    return caught.value.code


def let_in(circle, keeper, maker, bot):
    joining.bring_bot(circle_id=circle.id, user=maker, name=bot.user.username)
    keeping.approve(circle_id=circle.id, user=keeper, member_id=member(circle, bot.user).pk)


def test_a_token_is_shown_once_and_stored_hashed(ada):
    client, form = client_of(ada), {"name": " robo ", "repeat_token": "1"}
    caller = shown_token(client.post(BOTS, form))
    again = client.post(BOTS, form, follow=True)
    assert "shown only once" in again.text and caller.secret not in again.text
    assert caller.get("me").json() == {"name": "robo", "is_bot": True}
    assert caller.secret[3:] not in str(list(Token.objects.values()))
    assert b"sq_" not in b"".join(client.get("/export/account.json").streaming_content)


def test_a_new_token_ends_the_old_and_a_revoked_one_opens_nothing(ada, bo, robo):
    assert client_of(bo).post(CHANGE, {"name": "robo", "do": "token"}).status_code == 403
    new = shown_token(client_of(ada).post(CHANGE, {"name": "robo", "do": "token"}))
    assert (works(robo), works(new)) == (False, True)
    for _tap in "12":
        assert client_of(ada).post(CHANGE, {"name": "robo", "do": "revoke"}).status_code == 302
    assert not works(new)


@pytest.mark.parametrize("name", ["", "two words", "Pip", "ADA", "x" * 31, "guest~1", "<b>"])
def test_a_bots_name_is_held_to_a_members_rules(ada, name):
    response = client_of(ada).post(BOTS, {"name": name})
    assert response.status_code == 422 and not ada.bots.exists()


def test_a_member_makes_five_and_a_guest_none(ada):
    made = [client_of(ada).post(BOTS, {"name": f"r{n}"}).status_code for n in range(6)]
    assert made == [200] * 5 + [429]
    client_of(ada).post(CHANGE, {"name": "r0", "do": "delete"})
    assert client_of(ada).post(BOTS, {"name": "r0"}).status_code == 200
    assert client_of(make_guest()).post(BOTS, {"name": "mine"}).status_code == 403


def test_a_bot_has_no_way_into_the_pages(robo):
    assert client_of(robo.user).get("/settings/").status_code == 302


def test_a_suspension_ends_every_token_for_good_and_frees_the_tables(ada, bo):
    robo, reader = make_bot(ada, offered=True), reader_of(ada)
    game = challenge(bo)
    ada.is_active = False
    ada.save()
    hooks.suspended(ada)
    ada.is_active = True
    ada.save()
    assert not works(robo) and not works(reader) and fresh(game).seat_of(robo.user.pk).has_left


def test_deleting_the_maker_deletes_the_bots_and_their_games_stay_a_bots(ada, bo):
    robo = make_bot(ada, offered=True)
    finished, running = play_out(challenge(bo)), challenge(bo)
    deletion.delete_account(ada)
    assert not works(robo) and not User.objects.filter(username="robo").exists()
    assert fresh(running).seat_of(robo.user.pk).has_left
    assert "Former player (bot)" in client_of(bo).get(url(finished)).text
    call_command("rebuild", stdout=io.StringIO())
    assert Standing.objects.get(user=bo).games_with_people == 0


def test_others_can_play_it_only_while_it_is_offered_and_connected(ada, bo, robo, clock):
    def is_offered():
        return "robo (bot)" in client_of(None).get("/alone/").text

    robo.get("turns")
    assert not is_offered() and "robo (bot)" in client_of(ada).get("/alone/").text
    assert refusal(challenge, user=bo) == "bot_not_offered" and not Game.objects.exists()
    tokens.offer(user=ada, name="robo", is_offered=True)
    assert is_offered() and challenge(bo).status == "playing"
    clock.wait(minutes=1)
    assert not is_offered() and refusal(challenge, user=bo) == "bot_not_offered"
    assert challenge(ada).status == "playing"


def test_a_block_of_the_maker_keeps_their_bots_away(ada, bo):
    make_bot(ada, offered=True)
    Block.objects.create(user=bo, blocked=ada)
    assert refusal(challenge, user=bo) == "bot_not_offered"


def test_a_strangers_bot_is_never_told_a_chosen_nickname(ada, cy):
    robo, guest = make_bot(ada, offered=True), make_guest(nickname="Mia at 5 Elm St")
    response = client_of(guest).post("/bots/play/", {"name": "robo"})
    game = play_out(Game.objects.get(pk=response["Location"].split("/")[2]))
    for path in (f"games/{game.id}", f"games/{game.id}/record"):
        assert "Elm" not in robo.get(path).text and guest.public_name in robo.get(path).text
    merging.bring_along(guest=guest, user=cy)
    assert Standing.objects.get(user=cy).games_with_people == 0 == Rivalry.objects.count()


def test_it_sits_down_before_other_people_or_not_at_all(ada, bo, robo):
    late, early = open_table(ada, 3), open_table(ada, 3, wants_rating=True)
    tables.join(game_id=late.id, user=bo)
    assert refusal(invitations.invite, game_id=late.id, host=ada, name="robo") == "people_seated"
    for _tap in "12":
        invitations.invite(game_id=early.id, host=ada, name="robo")
    assert "robo (bot)" in client_of(bo).get(url(early)).text
    game = play_out(tables.join(game_id=early.id, user=bo))
    assert not game.is_rated
    assert set(Rivalry.objects.values_list("user__username", flat=True)) == {"ada", "bo"}


def test_a_live_table_does_not_wait_for_a_bot_to_look_at_it(ada, robo, clock):
    table = open_table(ada, 3, pace="live", here=["Mia"])
    invitations.invite(game_id=table.id, host=ada, name="robo")
    assert fresh(table).status == "playing"
    assert not list(parting.repairs())


def test_it_is_marked_wherever_it_appears(ada, robo):
    game, client = play_out(challenge(ada)), client_of(ada)
    pages = ["/", url(game), url(game, "replay/"), "/players/robo/", "/players/ada/games/"]
    assert all("robo (bot)" in client.get(page).text for page in pages)
    upload = client.post("/records/", {"record": client.get(url(game, "record.json")).text})
    assert "robo (bot)" in client.get(upload["Location"]).text
    moves = b"".join(client.get("/export/moves.csv").streaming_content).decode("utf-8-sig")
    played_by = {(row["player"], row["played_by"]) for row in csv.DictReader(io.StringIO(moves))}
    assert played_by == {("ada", "person"), ("robo", "bot")}
    assert "robo (bot)" in b"".join(client.get("/export/results.csv").streaming_content).decode()
    assert invitations.rematch(game_id=game.id, user=ada).status == "playing"


def test_it_is_ranked_only_among_bots(ada, robo, monkeypatch):
    monkeypatch.setattr("games.stats.selectors.boards.BOT_GAMES", 2)
    play_out(challenge(ada))
    robo.play_out(level="easy")
    assert "robo" not in client_of(ada).get("/leaderboard/?board=bots").text
    robo.play_out(level="baseline")
    board = client_of(ada).get("/leaderboard/?board=bots").text
    assert re.findall(r"(\w+) \(bot\)", board) == ["Vesper", "Bramble", "robo", "Pip"]
    solo = robo.get("games").json()[0]["id"]
    assert solo in client_of(ada).get("/players/robo/games/").text
    assert solo not in client_of(None).get("/players/robo/games/").text
    assert SiteStats.objects.get().tally["games:2"] == 1
    before = list(Standing.objects.order_by("pk").values())
    call_command("rebuild", stdout=io.StringIO())
    assert list(Standing.objects.order_by("pk").values()) == before
    assert [row["games_with_people"] for row in before] == [0, 0] and before[0]["ladder"] is None
    assert not Award.objects.filter(user=robo.user).exists()


def test_a_silent_bot_holds_no_game_up(ada, robo, clock):
    game = challenge(ada)
    while not game.seat_of(robo.user.pk).has_left:
        if game.seated[game.to_move].is_a_program:
            page = client_of(ada).get(url(game)).text
            assert "has 20 seconds to answer" in page and "Deadline:" not in page
            clock.run(seconds=21)
            assert fresh(game).version > game.version
        game = fresh(game) if game.seated[game.to_move].is_a_program else move(game)
    assert [source for _move, source in log(game)].count("timeout") == 2


def test_alone_it_has_an_hour_and_then_loses(robo, clock):
    view = robo.post("games").json()
    clock.run(minutes=59)
    assert robo.get("turns").json() == [view]
    clock.run(minutes=2)
    assert robo.get("games").json()[0]["rank"] == 2


def test_a_child_meets_only_a_bot_that_the_keeper_has_let_in(ada, bo):
    circle = make_circle(bo, ada, kids=["Mia"])
    robo, child = make_bot(ada, offered=True), kids_of(circle)[0].user
    joining.bring_bot(circle_id=circle.id, user=ada, name="robo")
    assert "robo" not in client_of(child).get("/alone/").text
    assert client_of(child).post("/bots/play/", {"name": "robo"}).status_code == 409
    table = open_table(bo, 3)
    invitations.invite(game_id=table.id, host=bo, name="robo")
    assert refusal(tables.join, game_id=table.id, user=child) == "unwelcome"
    let_in(circle, bo, ada, robo)
    assert "robo (bot)" in client_of(child).get("/alone/").text
    chosen = [member(circle, robo.user).pk]
    finished = play_out(playing.open_table(circle=circle, host=child, member_ids=chosen))
    assert "robo (bot)" not in standings(circle, bo) and not circle.wins.exists()

    running = challenge(child)
    keeping.remove(circle_id=circle.id, user=bo, member_id=member(circle, ada).pk)
    assert fresh(running).seat_of(robo.user.pk).has_left
    assert robo.get(f"games/{running.id}").status_code == 404
    for path in (f"games/{finished.id}", f"games/{finished.id}/record"):
        assert robo.get(path).status_code == 200 and "Mia" not in robo.get(path).text


def test_a_keeper_holds_a_game_day_of_bots(ada, bo):
    circle = make_circle(ada, bo)
    programs = [make_bot(maker, f"r{n}") for n, maker in enumerate([ada, bo, bo])]
    for bot in programs:
        let_in(circle, ada, bot.user.maker, bot)
    client, everyone = client_of(ada), list(circle.members.values_list("pk", flat=True))
    assert "r0" not in client.get(at(circle, "days/new/")).text
    client.post(at(circle, "days/new/?bots"), {"member": everyone, "rounds": 1})
    day = GameDay.objects.get()
    assert {one.user for one in day.entrants.all()} == {bot.user for bot in programs}
    while turns := [(bot, view) for bot in programs for view in bot.get("turns").json()]:
        for bot, view in turns:
            bot.answer(view)
    days.go_on(day.id)
    page = client.get(at(circle, f"days/{day.id}/")).text
    assert "Final standings" in page and "r2 (bot)" in page
