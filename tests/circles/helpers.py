import csv
import io

from games.circles import selectors
from games.circles.services import children, days, joining
from games.play.rule_choice import RuleChoice
from tests.helpers import client_of, play_out


def make_circle(keeper, *members, kids=(), name="Lantern Club"):
    circle = joining.create(user=keeper, name=name, picture="moon")
    for member in members:
        joining.join(circle_id=circle.id, code=circle.code, user=member)
    if kids:
        children.add(circle_id=circle.id, user=keeper, names=kids)
    return circle


def at(circle, page=""):
    return f"/circles/{circle.id}/{page}"


def member(circle, user):
    return circle.members.get(user=user)


def kids_of(circle):
    return selectors.children(circle)


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def standings(circle, reader, columns=("games", "wins")):
    rows = rows_of(client_of(reader).get(at(circle, "standings.csv")))
    return {row["player"]: tuple(int(row[name]) for name in columns) for row in rows}


def start_day(circle, keeper, players=None, **options):
    here = [m.pk for m in selectors.members(circle) if players is None or m.user in players]
    options = {"rules": RuleChoice(), "pace": "none", "rounds": 2} | options
    return days.start(circle_id=circle.id, user=keeper, member_ids=here, **options)


def games_of(day, round_):
    return [table.game for table in day.tables.filter(round=round_).order_by("number")]


def play_round(day, round_):
    return [play_out(game) for game in games_of(day, round_)]
