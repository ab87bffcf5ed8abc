"""What the result, the lists, the boards and the style sheets show."""

import re

from django.core import mail

from accounts.models import User
from games.site import styles
from tests.helpers import client_of, make_user, move, start_game, url
from tests.positions import position
from tests.stats.helpers import board
from tools.art.sprite import STATIC


def win(winner, *others, **options):
    state = position(
        "king",
        *[""] * (len(others) + len(options.get("bots", ()))),
        awake=["heart pancake moon"],
        beds={1: "cake"},
    )
    return move(start_game(winner, *others, state=state, **options), "king 1")


def test_the_result_has_the_winning_move_and_is_gentle_to_a_loser(ada, bo):
    game = win(ada, bo)
    won, lost = (client_of(user).get(url(game)).text for user in (ada, bo))
    for page in (won, lost):
        assert "ada played a King and woke the Cake Queen (5)." in page
        assert all(word in page for word in ("Play again", "Watch it again", "do-review", "podium"))
    assert "data-celebrate" in won and "data-celebrate" not in lost and "Good game!" in lost


def test_the_running_score_counts_only_games_of_these_same_people(ada, bo, cy):
    first = win(ada, bo)
    win(bo, ada, cy), win(ada, cy), win(ada, bots=["hard"]), win(bo, ada)
    latest, solo = win(bo, ada, bots=["easy"]), win(ada, bots=["easy"])

    def score(game, user):
        return client_of(user).get(url(game)).context["running_score"]

    assert score(first, ada) == "Wins so far: ada 1, bo 0"
    assert score(latest, ada) == "Wins so far: bo 2, ada 1" and score(latest, cy) == ""
    assert score(solo, ada) == "Wins so far: ada 1, Bots 0"


def test_the_boards_open_on_a_familys_plain_wins(ada, bo, cy):
    assert "Play with people" in client_of(ada).get("/leaderboard/").text
    win(bo, ada, cy), win(bo, ada), win(ada, cy), win(cy, bots=["easy"]), win(make_user("di"), cy)
    steps = client_of(ada).get("/leaderboard/").context["steps"]
    assert [(step.place, step.name, step.score) for step in steps] == [
        (1, "bo", "2 wins"),
        (2, "ada", "1 win"),
        (3, "cy", "0 wins"),
    ]
    User.objects.filter(pk=bo.pk).update(is_hidden=True)
    assert [row.user for row in board("people", "all", ada)] == [ada, cy]


def test_a_list_of_games_shows_faces_and_queens(ada, bo):
    start_game(ada, bo, state=position("", "", awake=["cat", "moon"]))
    page = client_of(ada).get("/").text
    assert all(f"#{art}" in page for art in (bo.avatar, "cat", "moon"))


def test_the_zone_picker_lists_cities_by_their_time_and_keeps_an_unusual_zone(ada, clock):
    User.objects.filter(pk=ada.pk).update(time_zone="Etc/GMT-3")
    page = client_of(ada).get("/settings/").text
    assert re.search(r'label="21:00 \(UTC\+09:00\)">(?:(?!optgroup).)*>Seoul<', page, re.S)
    assert '"Etc/GMT-3" selected' in page and "US/Eastern" not in page


def test_each_style_sheet_is_one_cached_request_and_names_only_what_exists(client, settings):
    for name in ("site.css", "table.css", "noscript.css"):
        sheet = client.get(f"{settings.STATIC_URL}games/{name}")
        assert "public" in sheet["Cache-Control"] and "Cookie" not in sheet["Vary"]
        assert all((STATIC / path).exists() for path in re.findall(r'url\("?([^")]+)', sheet.text))
    css = styles.sheet("site.css") + styles.sheet("table.css")
    undefined = set(re.findall(r"var\(--([\w-]+)\)", css)) - set(re.findall(r"--([\w-]+):", css))
    assert not undefined


def test_both_ways_to_daylight_give_the_same_colours():
    days = re.findall(r"color-scheme: light;\n--sky[^}]*", styles.sheet("site.css"))
    assert len(days) == 2 and days[0].split() == days[1].split()


def test_mail_takes_its_colours_from_the_tokens(ada, clock):
    start_game(make_user("gran", mail=True), ada)
    client_of(None).post("/accounts/password/reset/", {"email": "gran@example.org"})
    clock.run(minutes=2)
    assert len(mail.outbox) == 2
    for sent in mail.outbox:
        assert styles.tokens()["gold"] in sent.alternatives[0].content
