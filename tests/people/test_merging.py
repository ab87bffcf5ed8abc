import copy
from unittest import mock

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from games.badges.models import Award
from games.circles import scores
from games.circles.services import days, joining
from games.matchmaking.models import Seek
from games.people.services import merging
from games.play.models import Seat
from games.play.selectors import logs
from games.play.services import sweep, vacations
from games.puzzles import shelves
from games.puzzles.models import Solver
from games.puzzles.progress import Progress, Run
from games.stats.models import Recount, Standing
from games.stats.services import recounts
from games.stats.services.rebuilding import rebuild
from tests.circles.helpers import at, games_of, make_circle, member, standings, start_day
from tests.helpers import browser, client_of, fresh, make_user, play_out, start_game, url, user_of
from tests.people.helpers import a_class, a_guest, browser_of, merge, now, remove, sign_in
from tests.stats.test_ledger import figures
from tools.visitor import PASSWORD

pytestmark = pytest.mark.django_db


def solve_the_daily(client):
    client.post("/daily/", {"move": str(shelves.of_the_day(timezone.localdate()).answers[0])})


def stars_of(user):
    progress = Progress.from_json(Solver.objects.get(user=user).progress)
    return sum(bool(attempt.solution) for attempt in progress.attempts.values())


def test_a_guest_with_only_a_circle_is_offered_it_and_stays_its_keeper(ada, bo):
    guest = a_guest()
    circle, client = make_circle(guest, bo), browser_of(guest)
    assert "1 circle" in sign_in(client, ada).text
    client.post("/bring-along/")
    assert client.get(at(circle, "keep/")).status_code == 200


def test_a_guest_with_only_stars_is_offered_them(ada):
    client = browser_of(a_guest())
    solve_the_daily(client)
    assert "Puzzle stars" in sign_in(client, ada).text
    client.post("/bring-along/")
    assert stars_of(ada) == 1


def test_a_guests_search_goes_on_as_the_accounts(ada):
    client = browser()
    client.post("/find/", {"pace": "live"})
    assert "A search for a game" in sign_in(client, ada).text
    client.post("/bring-along/")
    assert (
        Seek.objects.get().user == ada and "Looking for a live game" in client.get("/rules/").text
    )


@pytest.mark.parametrize("way", ["/accounts/signup/", "/accounts/login/", "/games/quick/"])
def test_a_visitors_stars_are_kept_from_any_page(ada, way):
    client = browser()
    solve_the_daily(client)
    client.post(
        way, {"username": "jo", "password1": PASSWORD, "login": "ada", "password": PASSWORD}
    )
    assert stars_of(user_of(client)) == 1


@pytest.mark.parametrize("is_the_guests", [False, True])
def test_the_higher_level_of_practice_stays(ada, is_the_guests):
    guest, runs = a_guest(), [Run(number=7, score=7), Run(number=40, score=1)]
    for user, run in zip((guest, ada) if is_the_guests else (ada, guest), runs, strict=True):
        Solver.objects.create(user=user, progress=Progress(runs={"sums": run}).to_json())
    merge(guest, ada)
    assert Progress.from_json(Solver.objects.get().progress).run("sums").level == 3


@pytest.mark.parametrize("picks_first", [False, True])
@pytest.mark.parametrize("signs_up", [False, True])
def test_a_guests_language_is_kept(ada, picks_first, signs_up):
    client, steps = browser(), ["/accounts/language/", "/games/quick/"]
    for step in steps if picks_first else reversed(steps):
        client.post(step, {"language": "ko"})
    if signs_up:
        client.post("/accounts/signup/", {"username": "jo", "password1": PASSWORD})
    else:
        sign_in(client, ada), client.post("/bring-along/")
    assert (user_of(client).is_member, user_of(client).language) == (True, "ko")


def test_a_second_tap_that_read_the_guest_first_changes_nothing(ada, bo):
    guest = a_guest()
    game = start_game(guest, bo)
    for _tap in range(2):
        merging.bring_along(guest=guest, user=ada)
    assert fresh(game).seat_of(ada.pk)


@pytest.mark.parametrize("answer", [{"leave": "on"}, None])
def test_the_browser_leads_back_to_a_guest_who_was_not_brought_along(ada, bo, answer):
    guest = a_guest()
    game, client = start_game(guest, bo), browser_of(guest)
    sign_in(client, ada)
    if answer:
        client.post("/bring-along/", answer)
    assert "Carry on as Jo" in client.get("/rules/").text
    client.post("/accounts/logout/")
    assert "Carry on as Jo" in client.get("/").text
    for tap in (copy.deepcopy(client), client, client):
        tap.post("/accounts/guest/", {"guest": guest.username})
    assert user_of(client) == guest and "data-card" in client.get(url(game)).text
    assert "Carry on as" not in client.get("/").text


def test_a_second_tap_on_sign_in_still_finds_the_guest(ada):
    client = browser_of(a_guest())
    for tap in (copy.deepcopy(client), client):  # the first answer never arrives
        assert "Was that you?" in sign_in(tap, ada).text


def test_a_guest_can_be_brought_along_later_but_only_from_their_browser(ada, bo):
    guest = a_guest()
    client = browser_of(guest)
    sign_in(client, ada), client.post("/bring-along/", {"leave": "on"})
    for path in ("/bring-along/", "/accounts/guest/"):
        stranger = client_of(bo)
        stranger.post(path, {"guest": guest.username})
        assert user_of(stranger) == bo and now(guest).is_guest
    assert "That was me" in client.get("/people/").text
    client.post("/bring-along/", {"guest": guest.username})
    assert now(guest).is_deleted and "That was me" not in client.get("/people/").text


def test_a_childs_card_does_not_push_a_guest_out_of_the_tablet(ada):
    circle, mina, _otto = a_class(ada)
    tablet = browser_of(guest := a_guest())
    tablet.post(f"/card/{member(circle, mina).card}/")
    assert tablet.post("/accounts/guest/", {"guest": guest.username}).status_code == 403
    tablet.post("/accounts/logout/")
    tablet.post("/accounts/guest/", {"guest": guest.username})
    assert user_of(tablet) == guest


def test_a_circle_passes_on_when_its_guest_keeper_signs_out_for_good(ada):
    circle = make_circle(guest := a_guest(), ada)
    assert "passes to its earliest member" in client_of(guest).get("/accounts/logout/").text
    client_of(guest).post("/accounts/logout/")
    assert member(circle, ada).is_keeper


def test_nobody_gets_two_seats_in_a_round_and_no_result_is_lost(ada):
    guest, others = a_guest(), [make_user(f"p{n}") for n in range(4)]
    circle = make_circle(ada, guest, *others)
    with mock.patch("games.circles.seating.seat") as seat:
        seat.return_value = [
            [ada.pk, *(p.pk for p in others[:2])],
            [guest.pk, *(p.pk for p in others[2:])],
        ]
        day = start_day(circle, ada)
    client = merge(guest, ada)
    own, theirs = map(fresh, games_of(day, 1))
    assert theirs.seat_of(guest.pk).holder == ada and not theirs.seat_of(ada.pk)
    assert url(theirs) in client.get("/").text and "data-card" in client.get(url(theirs)).text
    play_out(own), play_out(theirs)
    assert sum(row.score for row in scores.scores(day).rows) == 6 * 6
    days.next_round(day_id=day.id, user=ada, after=1)
    assert sum(game.size for game in games_of(day, 2)) == 5


def test_a_guests_place_in_a_game_day_becomes_the_accounts(ada, bo):
    circle = make_circle(bo, guest := a_guest())
    day = start_day(circle, bo)
    play_out(games_of(day, 1)[0])
    merge(guest, ada)
    days.next_round(day_id=day.id, user=bo, after=1)
    assert games_of(day, 2)[0].seat_of(ada.pk) and standings(circle, bo)["ada"][0] == 1


def test_a_merge_is_no_way_back_in_for_someone_who_was_removed(ada, bo):
    guest = a_guest()
    circle, mina, _otto = a_class(ada, bo, guest)
    joining.bring(circle_id=circle.id, user=guest, name="Kit")
    game = start_game(guest, mina)
    remove(circle, ada, bo)
    client = merge(guest, bo)
    assert [client.get(page).status_code for page in (at(circle), url(game))] == [404, 404]
    assert "Kit" not in standings(circle, ada)


def test_clocks_follow_the_accounts_vacation(ada, bo, clock):
    away, at_home = a_guest(), a_guest()
    games = [start_game(guest, bo, pace="1d") for guest in (away, at_home)]
    vacations.start(away), vacations.start(ada)
    merge(away, make_user("eve")), merge(at_home, ada)
    assert [fresh(game).frozen_clock is not None for game in games] == [False, True]


def test_a_long_history_is_recounted_by_a_worker_and_under_no_lock(ada, bo, transactional_db):
    guest = a_guest()
    for seed, user in enumerate((ada, ada, guest)):
        play_out(start_game(user, bo, seed=seed))
    under_a_lock, replayed = [], logs.replayed

    def watched(*given):
        under_a_lock.append(connection.in_atomic_block)
        return replayed(*given)

    with mock.patch.object(logs, "replayed", watched):
        with mock.patch.object(recounts, "GAMES_IN_A_REQUEST", 2):
            merging.bring_along(guest=guest, user=ada)
        with mock.patch("games.play.jobs.send_task") as asked:
            sweep.sweep()
        assert mock.call(recounts.TASK) in asked.call_args_list and not under_a_lock
        recounts.run_due()
    assert under_a_lock == [False] * 3 and not Recount.objects.exclude(due_at=None)
    assert Standing.objects.get(user=ada).games_with_people == 3


@pytest.mark.parametrize("meanwhile", ["an ending", "the opponent's merge"])
def test_a_recount_takes_in_what_happens_while_it_replays(ada, bo, cy, meanwhile):
    guest, rival = a_guest(), a_guest()
    make_circle(ada, guest, rival, bo)
    play_out(start_game(guest, rival))
    events = {
        "an ending": lambda: play_out(start_game(ada, bo, seed=1)),
        "the opponent's merge": lambda: merging.bring_along(guest=rival, user=cy),
    }
    waiting, enter = [events[meanwhile]], recounts._enter

    def interrupted(book, seats):
        enter(book, seats)
        if seats and waiting:
            waiting.pop()()

    def everything():
        return figures(), sorted(Award.objects.values_list("user", "name", "game"))

    with mock.patch.object(recounts, "_enter", interrupted):
        merging.bring_along(guest=guest, user=ada)
    recounted = everything()
    rebuild()
    assert not waiting and recounted == everything()


@pytest.mark.django_db(transaction=True)
def test_verify_names_a_seat_that_no_browser_can_play_and_tidy_mends_it(ada, bo, capsys):
    game = start_game(ada, bo, here=["Mia"])
    Seat.objects.update(holder=None)
    with pytest.raises(CommandError, match="nobody can play"):
        call_command("verify")
    assert f"{game.id}: no browser can play seat 1" in capsys.readouterr().out
    sweep.tidy()
    call_command("verify")
    assert fresh(game).is_shared_by(ada.pk)


@pytest.mark.parametrize("has_played", [False, True])
def test_an_account_that_has_never_played_takes_the_guests_face(bo, has_played):
    guest, user = a_guest(), make_user("granny", avatar="king-1")
    type(guest).objects.filter(pk=guest.pk).update(avatar="moon")
    start_game(guest, bo)
    if has_played:
        start_game(user, bo)
    merge(guest, user)
    assert now(user).avatar == ("king-1" if has_played else "moon")
