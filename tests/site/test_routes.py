"""Every route, tried as a visitor, an outsider, the other player and the owner; then as a guest
with no seat, and as a guest whose device holds two seats."""

import json
import re
from collections import defaultdict
from urllib.parse import urlencode

import pytest
from django.conf import settings
from django.db import transaction
from django.urls import URLResolver, get_resolver, resolve

from accounts import tickets
from accounts.guests import make_guest
from accounts.models import User
from games.api.services import bots
from games.circles.models import Circle
from games.circles.services import children
from games.notifications.channels.mail import unsubscribe_token
from games.play.models import SeatLink
from games.play.services import leaving, tables
from games.replays.services import uploads
from tests.circles.helpers import at, kids_of, make_circle, member, start_day
from tests.helpers import client_of, fresh, make_user, open_table, play_out, start_game, url
from tests.positions import position, random_game

pytestmark = pytest.mark.django_db
# A route has one answer for each reader. LOGIN is a redirect to sign in, and DONE any other.
LOGIN, DONE = "in", 302
OPEN, ANYONE = (200,) * 6, (DONE,) * 6
SIGNED_IN, ANYONE_SIGNED_IN = (LOGIN, *OPEN[1:]), (LOGIN, *ANYONE[1:])
PLAYERS, HOST = (LOGIN, 403, DONE, DONE, 403, DONE), (LOGIN, 403, 403, DONE, 403, 403)
TWO_PLAYERS, DEVICE = (*PLAYERS[:5], 403), (LOGIN, 403, 403, 403, 403, DONE)
NOT_THE_OWNER = (LOGIN, DONE, DONE, 422, DONE, DONE)
SITES_OWNER = (LOGIN, *(403,) * 5)  # who is none of these
# As visitor, outsider, other player, host, guest with no seat, and guest with two.
ROUTES = {
    "GET /": OPEN,
    "GET /alone/": OPEN,
    "GET /lobby/": OPEN,
    "GET /rules/": OPEN,
    "GET /learn/": OPEN,
    "GET /daily/": OPEN,
    "GET /puzzles/": OPEN,
    "GET /puzzles/practice/": OPEN,
    "GET /puzzles/sums/": OPEN,
    "GET /puzzles/products/": OPEN,
    "GET {running}puzzle/0/": (404,) * 6,
    "GET /path/": OPEN,
    "GET /find/": OPEN,
    "GET /find/call/": OPEN,
    "POST /find/stop/": ANYONE,
    "GET /leaderboard/": OPEN,
    "GET /stats/": OPEN,
    "GET /records/": OPEN,
    "GET /records/{upload}/": OPEN,
    "GET /players/owner/": OPEN,
    "GET /players/owner/games/": OPEN,
    "GET /players/{local}/": (404, 404, 404, 404, 404, 200),
    "GET /players/{local}/games/": (404, 404, 404, 404, 404, 200),
    "POST /players/owner/block/": NOT_THE_OWNER,
    "POST /players/owner/unblock/": ANYONE_SIGNED_IN,
    "POST /players/owner/report/ reason=name": NOT_THE_OWNER,
    "GET /people/": SIGNED_IN,
    "GET /who/": OPEN,
    "GET /grown-up/": ANYONE_SIGNED_IN,
    "GET /wardrobe/": SIGNED_IN,
    "GET /people/{local}/": (LOGIN, 404, 404, 404, 404, 200),
    "POST /people/{local}/sign-in/": (LOGIN, 404, 404, 404, 404, 200),
    "POST /people/{local}/forget/": ANYONE_SIGNED_IN,
    "POST /people/{local}/ask/": (LOGIN, 404, 404, 404, 404, 404),
    "POST /people/{local}/allow/ owner=other": (LOGIN, 404, 404, 404, 404, DONE),
    "GET /bring-along/": ANYONE_SIGNED_IN,
    "POST /accounts/guest/": ANYONE,
    "GET /accounts/lost/": OPEN,
    "POST {waiting}me/ seat={sharer}": ANYONE,
    "POST /news/": ANYONE_SIGNED_IN,
    "GET /games/new/": OPEN,
    "GET /games/together/": OPEN,
    "GET /games/next/": ANYONE_SIGNED_IN,
    "POST /games/quick/ bots=1": ANYONE,
    "GET /join/": OPEN,
    "GET /join/{code}/": ANYONE,
    "GET /seat/{seat_key}/": (404, 404, DONE, 404, 404, 404),
    "GET {waiting}": OPEN,
    "POST {waiting}join/": ANYONE,
    "POST {waiting}decline/": ANYONE_SIGNED_IN,
    "POST {waiting}here/": PLAYERS,
    "POST {waiting}leave/": PLAYERS,
    "POST {waiting}local/ here=Jo": PLAYERS,
    "POST {waiting}terms/ pace=3d": HOST,
    "POST {waiting}invite/ name=outsider": HOST,
    "POST {waiting}withdraw/ name=outsider": HOST,
    "POST {waiting}bot/ level=easy": HOST,
    "POST {waiting}remove/ seat={guest}": HOST,
    "POST {waiting}start/": HOST,
    "POST {waiting}cancel/": HOST,
    "GET {running}": OPEN,
    "POST {running}move/ ply=0 move=jester": (403, 403, 409, DONE, 403, 403),
    "POST {running}plan/ ply=0 move=": (403, 403, DONE, DONE, 403, 403),
    "POST {running}seen/ ply=0": (403, 403, 204, 204, 403, 403),
    "POST {running}orders/ defence=ask": TWO_PLAYERS,
    "POST {running}say/ phrase=hello": TWO_PLAYERS,
    "POST {running}say/ phrase=night": TWO_PLAYERS,
    "POST {running}say/ text=hello": (LOGIN, *(403,) * 5),
    "GET {running}note/": ANYONE,
    "POST {running}read/ note=1": ANYONE_SIGNED_IN,
    "POST {finished}circle/": TWO_PLAYERS,
    "POST {running}resign/": TWO_PLAYERS,
    "POST {running}poke/": (LOGIN, 403, DONE, 409, 403, 403),
    "POST {running}rematch/": (LOGIN, 403, 409, 409, 403, 403),
    "POST {running}replace/": (LOGIN, 403, 409, 409, 403, 403),
    "GET {running}seat/": TWO_PLAYERS,
    "GET {running}report/": SIGNED_IN,
    "GET {shared}": OPEN,
    "POST {shared}ready/": (LOGIN, 403, 409, 403, 403, DONE),
    "POST {shared}move/ ply=0 move=jester": (403, 403, 409, 403, 403, 409),  # the curtain
    "POST {shared}hands/ open_hands=on": (LOGIN, 403, DONE, 403, 403, DONE),
    "POST {shared}resign/ player={local}": DEVICE,
    "POST {deserted}claim/": HOST,
    "POST {running}back/": TWO_PLAYERS,
    "POST {running}time/": (LOGIN, 403, 409, 409, 403, 403),
    "POST {solo}hint/": HOST,
    "GET {running}replay/": (403,) * 6,
    "GET {running}record.json": (403,) * 6,
    "POST {running}review/": (403,) * 6,
    "POST {running}play-on/": (403,) * 6,
    "POST {finished}play-on/": (422,) * 6,
    "GET {finished}replay/": OPEN,
    "GET {finished}record.json": OPEN,
    "POST {finished}review/": ANYONE_SIGNED_IN,
    "POST {finished}rematch/": TWO_PLAYERS,
    "GET /settings/": SIGNED_IN,
    "POST /settings/vacation/": ANYONE_SIGNED_IN,
    "POST /settings/block/ name=owner": NOT_THE_OWNER,
    "POST /settings/push/": (LOGIN, *(422,) * 5),
    "GET /settings/reminders/": SIGNED_IN,
    "GET /settings/chat/": SIGNED_IN,
    "GET /settings/bots/": (*SIGNED_IN[:4], 403, 403),
    "POST /settings/bots/change/ do=revoke": (*ANYONE_SIGNED_IN[:4], 403, 403),
    "POST /bots/play/ name=robo": (409, 409, 409, DONE, 409, 409),
    "GET /api/v1/": ANYONE,
    "GET /api/v1/docs": OPEN,
    "GET /api/v1/docs/bot.py": OPEN,
    "GET /players/robo/": OPEN,
    "GET /settings/delete/": SIGNED_IN,
    "GET /export/account.json": SIGNED_IN,
    "GET /unsubscribe/{token}/": OPEN,
    "GET /manifest.webmanifest": OPEN,
    "GET /sw.js": OPEN,
    "GET /offline/": OPEN,
    "GET /robots.txt": OPEN,
    "GET /favicon.ico": ANYONE,
    "GET /healthz": OPEN,
    "GET /metrics": (404,) * len(OPEN),
    "GET /accounts/signup/": (200, DONE, DONE, DONE, 200, 200),
    "GET /accounts/login/": (200, DONE, DONE, DONE, 200, 200),
    "GET /accounts/logout/": (DONE, *OPEN[1:]),
    "POST /accounts/language/ language=ko": ANYONE,
    "GET /accounts/inactive/": OPEN,
    "GET /accounts/reauthenticate/": (*SIGNED_IN[:4], 403, 403),
    "GET /accounts/reauthenticate/code/": (*ANYONE_SIGNED_IN[:4], 403, 403),
    "GET /accounts/reauthenticate/code/confirm/": ANYONE_SIGNED_IN,
    "GET /accounts/email/": SIGNED_IN,
    "GET /accounts/confirm-email/": OPEN,
    "GET /accounts/confirm-email/wrong/": OPEN,
    "GET /accounts/password/change/": (*SIGNED_IN[:4], DONE, DONE),
    "GET /accounts/password/set/": (LOGIN, DONE, DONE, DONE, LOGIN, LOGIN),
    "GET /accounts/password/reset/": OPEN,
    "GET /accounts/password/reset/done/": OPEN,
    "GET /accounts/password/reset/key/1-wrong/": OPEN,
    "GET /accounts/password/reset/key/done/": OPEN,
    "GET /accounts/login/code/": OPEN,
    "GET /accounts/login/code/confirm/": (LOGIN,) * 6,
    "GET /accounts/login/code/who/": (LOGIN,) * 6,
    "GET /accounts/device/": SIGNED_IN,
    "GET /accounts/device/{ticket}/": OPEN,
    "GET /accounts/welcome/wrong/": ANYONE,
    "GET /accounts/signup/owner/wrong/": (404,) * 6,
    "GET /owner/": SITES_OWNER,
    "POST /owner/test-mail/": SITES_OWNER,
    "GET /owner/invitation/": SITES_OWNER,
    "GET /owner/guests/": SITES_OWNER,
    "GET /site-id": OPEN,
}
OWNER, SHARER = 3, 5

# As keeper, member, child in care, another circle's keeper, outsider and visitor.
MEMBERS, KEEPER = (200, 200, 200, 404, 404, 404), (200, 403, 403, 404, 404, 404)
KEEPER_ACTS, MEMBERS_ACT = (DONE, *KEEPER[1:]), (DONE, DONE, DONE, 404, 404, 404)
CIRCLE_ROUTES = {
    "GET /circles/new/": (200, 200, 403, 200, 200, LOGIN),
    "GET {circle}": MEMBERS,
    "GET {circle}standings.csv": MEMBERS,
    "POST {circle}play/ member={pupil}": (DONE, DONE, DONE, 404, 404, 404),
    "POST {circle}bring/ here=Jo": (DONE, DONE, 403, 404, 404, 404),
    "POST {circle}leave/": (409, DONE, 403, DONE, DONE, 404),
    "GET {circle}keep/": KEEPER,
    "POST {circle}keep/door/ do=close": KEEPER_ACTS,
    "POST {circle}keep/member/ do=remove member={member}": KEEPER_ACTS,
    "POST {circle}keep/end/ with_children=on": KEEPER_ACTS,
    "GET {circle}keep/notes/": KEEPER,
    "GET {circle}children/": KEEPER,
    "GET {circle}children/cards/": KEEPER,
    "GET {circle}children/sign-in/": KEEPER,
    "GET {circle}children/{pupil}/": KEEPER,
    "GET {circle}children/{pupil}/account.json": KEEPER,
    "GET {circle}days/new/": KEEPER_ACTS,
    "GET {day}": MEMBERS,
    "GET {day}screen/": MEMBERS,
    "GET {day}results.csv": MEMBERS,
    "POST {day}act/ do=here": MEMBERS_ACT,
    "POST {day}act/ do=end_round round=1": KEEPER_ACTS,
    "POST {day}act/ do=next_round round=0": KEEPER_ACTS,
    "POST {day}act/ do=finish": KEEPER_ACTS,
    "GET {childs_game}": MEMBERS,
    "GET /join/{circle_code}/": ANYONE,
    "GET /card/{card}/": OPEN,
    "POST /circles/next-child/": ANYONE,
    "GET /circles/my-seat/": OPEN,
    "GET /who/{sign_in_code}/": OPEN,
    "GET /who/{sign_in_code}/{pupil}/": OPEN,
}


@pytest.fixture
def world(db):
    owner, other, outsider = (make_user(name) for name in ("owner", "other", "outsider"))
    bots.create(user=owner, name="robo")
    passer_by, sharer = make_guest(nickname="손님"), make_guest(nickname="엄마")
    waiting = tables.join(game_id=open_table(owner, 5).id, user=other)
    tables.join(game_id=waiting.id, user=sharer)
    deserted = start_game(owner, other, is_public=True)
    running = start_game(owner, other, state=position("jester"))
    leaving.resign(game_id=deserted.id, user_id=other.pk)
    shared = start_game(sharer, other, here=["막내"], state=position("jester", "", ""))
    return [None, outsider, other, owner, passer_by, sharer], {
        "waiting": url(waiting),
        "code": waiting.code,
        "guest": waiting.seat_of(other.pk).number,
        "sharer": fresh(waiting).seat_of(sharer.pk).number,
        "running": url(running),
        "shared": url(shared),
        "local": sharer.people_here.get().username,
        "deserted": url(deserted),
        "solo": url(start_game(owner, bots=["easy"])),
        "finished": url(play_out(start_game(owner, other))),
        "upload": uploads.keep(
            data=json.dumps(random_game(1).to_json()).encode(), user=None, key=""
        ),
        "token": unsubscribe_token(owner),
        "ticket": tickets.issue_link(owner),
        "seat_key": SeatLink.objects.create(game=running, seat=running.seated[1], ply=0).key,
    }


@pytest.fixture
def school(db):
    keeper, adult, rival, outsider = (make_user(n) for n in ("owner", "other", "p1", "outsider"))
    circle = make_circle(keeper, adult, kids=["민지", "서준"], name="햇살반")
    make_circle(rival, kids=["하은"])
    child, pupil = kids_of(circle)
    play_out(start_game(adult, child.user))
    day = start_day(circle, keeper, [adult, child.user, pupil.user])
    children.set_sign_in(circle_id=circle.id, user=keeper, is_open=True)
    circle.refresh_from_db()
    return [keeper, adult, child.user, rival, outsider, None], {
        "circle": at(circle),
        "day": at(circle, f"days/{day.id}/"),
        "childs_game": url(day.tables.get().game),
        "member": member(circle, adult).pk,
        "pupil": pupil.pk,
        "card": pupil.card,
        "circle_code": circle.code,
        "sign_in_code": circle.sign_in_code,
    }


@pytest.fixture(params=["world", "school"])
def site_of(request):
    """The routes, those of its readers who see most, and the places."""
    readers, places = request.getfixturevalue(request.param)
    if request.param == "world":
        return ROUTES, [readers[OWNER], readers[SHARER]], places
    return CIRCLE_ROUTES, [readers[0], readers[2]], places


def attempt(user, route, places, *, extra=None, headers=None, **options):
    method, path, *fields = route.format(**places).split()
    with transaction.atomic():
        client = client_of(user, **options)
        data = dict(field.split("=") for field in fields) | (extra or {})
        if method == "GET":
            response = client.get(path, data, headers=headers)
        else:  # as a browser sends it, which is also far quicker to read than the client's multipart
            kind = "application/x-www-form-urlencoded"
            response = client.post(path, urlencode(data), kind, headers=headers)
        if response.streaming:
            list(response.streaming_content)
        response.players = User.objects.count()
        transaction.set_rollback(True)
    return response


def outcome(response):
    to_sign_in = re.match("/accounts/(login|signup)/", response.get("Location", ""))
    return LOGIN if to_sign_in else response.status_code


def all_patterns(resolver, prefix=""):
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern).removeprefix("^")
        yield from all_patterns(entry, route) if isinstance(entry, URLResolver) else [route]


def test_every_route_is_listed():
    places = defaultdict(lambda: "1", circle="/circles/1/", day="/circles/1/days/1/")
    games = ("waiting", "running", "shared", "deserted", "solo", "finished", "childs_game")
    places |= dict.fromkeys(games, "/games/1/")
    tried = {
        resolve(route.format_map(places).split()[1]).route.removeprefix("^")
        for route in ROUTES | CIRCLE_ROUTES
    }
    assert {
        route for route in all_patterns(get_resolver()) if not route.startswith("admin/")
    } == tried


@pytest.mark.parametrize(
    ("routes", "site"), [(ROUTES, "world"), (CIRCLE_ROUTES, "school")], ids=["core", "circles"]
)
def test_each_route_answers_each_reader_as_listed(request, routes, site):
    readers, places = request.getfixturevalue(site)
    found = {
        route: tuple(outcome(attempt(user, route, places)) for user in readers) for route in routes
    }
    assert found == routes


def test_no_get_makes_a_guest(site_of):
    (routes, _readers, places), players = site_of, User.objects.count()
    for route in routes:
        assert attempt(None, route.replace("POST", "GET"), places).players == players, route


def test_no_admin_page_opens_for_a_player(world):
    routes = [route for route in all_patterns(get_resolver()) if route.startswith("admin/")]
    assert len(routes) > 20
    for route in routes:
        path = "/" + re.sub(r"\(\?P<app_label>.*\)", "games", route).rstrip("$")
        path = re.sub(r"\(\?P<.*\)|<[^>]*>", "1", path)
        for user in world[0]:
            assert client_of(user).get(path).status_code in (302, 403), path


def test_every_post_needs_a_csrf_token_and_no_get_acts(site_of):
    routes, (owner, _other), places = site_of
    for route in routes:
        if "unsubscribe" not in route:
            response = attempt(
                owner, route.replace("GET", "POST"), places, enforce_csrf_checks=True
            )
            assert response.status_code == 403 and "cookies are off" in response.text, route
        if route.startswith("POST") and "review" not in route:
            assert attempt(owner, route.replace("POST", "GET"), places).status_code == 405, route


def test_no_page_is_cached_framed_or_runs_inline_script(site_of):
    routes, readers, places = site_of
    for route in routes:
        response = attempt(readers[0], route, places)
        assert "no-store" in response["Cache-Control"], route
        assert (
            "default-src 'self'" in response["Content-Security-Policy"]
            and "unsafe" not in response["Content-Security-Policy"]
        )
        assert "ws://testserver wss://testserver" in response["Content-Security-Policy"]
        assert response["X-Frame-Options"] == "DENY"


@pytest.mark.slow
def test_markup_line_breaks_and_nul_in_any_field_stay_text(site_of):
    routes, readers, places = site_of
    fields = "name invite guest opponent record move ply phrase level seat defence next after board username login"
    fields += " email password time_zone language avatar endpoint since before version"
    fields += " nickname here person place code player reason do pace rules names child member picture round rounds bot of period only"
    fields += " puzzle day step at owner text sticker note plan to_plan address digits quilt"
    for nasty in ('"><img src=x onerror=alert(1)>\r\nX-Evil: 1', "a\0b", "%s{{ 7 }}%(x)s"):
        extra = dict.fromkeys(fields.split(), nasty) | {"seats": 3}
        for route in routes:
            for variant in {route, route.replace("GET", "POST")}:
                user = None if "/accounts/" in route and "email" not in route else readers[0]
                response = attempt(user, variant, places, extra=extra)
                assert response.status_code < 500 and "X-Evil" not in response, variant
                assert response.streaming or "<img src=x" not in response.text, variant


def test_a_name_with_markup_stays_text_on_every_page(site_of):
    routes, readers, places = site_of
    User.objects.filter(username="other").update(username="<img src=x>")  # no form would allow it
    Circle.objects.update(name="<img src=x>")
    User.objects.exclude(kind="member").update(nickname="<img src=x>")  # but as a nickname, any
    for route in routes:
        for reader in readers:
            response = attempt(reader, route, places)
            is_a_page = "text/html" in response["Content-Type"]
            assert not is_a_page or "<img src=x>" not in response.text, route


ALLOWED_LATIN = r"manage\.py|owner|other|outsider|robo|p\d|Gamewright|UTC|CSV|MB|[A-Z][\w+-]*(/[\w+-]+)+|http\S+"
ALLOWED_LATIN += "".join(f"|{re.escape(name)}" for _code, name in settings.LANGUAGES)
ALLOWED_LATIN += "|ntfy|Telegram|Discord|Slack|BotFather"


def test_every_page_is_wholly_korean(site_of):
    routes, readers, places = site_of
    codes = "|".join(value for name, value in places.items() if name.endswith("code"))
    User.objects.exclude(kind="member").update(generated_nickname="졸린 달")  # made in English
    for route in routes:
        for user in (None, *readers):
            response = attempt(user, route, places, headers={"Accept-Language": "ko-KR,ko;q=0.9"})
            if response.status_code in (204, 302) or "text/html" not in response["Content-Type"]:
                continue
            if "/api/" in route:  # the programmer's page is in English
                continue
            page = re.sub(
                r'<(script|pre).*?</\1>|<code>[0-9a-f]{64}|<select name="time_zone".*?</select>',
                "",
                response.text,
                flags=re.S,
            )
            words = " ".join(re.findall(r'(?:aria-label|title|placeholder)="([^"]*)"', page))
            words += re.sub(rf"<[^>]*>|&\w+;|{codes}", " ", page)
            assert not re.findall(
                r"[A-Za-z]{2,}|\([가를는와으]\)", re.sub(ALLOWED_LATIN, "", words)
            ), route
