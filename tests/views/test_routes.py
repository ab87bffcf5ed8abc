"""Every route, tried as a visitor, an outsider, the other player and the owner; then as a guest
with no seat, and as a guest whose device holds two seats."""

import json
import re

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, resolve

from accounts import tickets
from accounts.guests import make_guest
from accounts.models import User
from games.models import SeatLink
from games.notifications.mail import unsubscribe_token
from games.services import leaving, tables, uploads
from tests.helpers import client_of, make_user, open_table, play_out, start_game, url
from tests.positions import position, random_game

LOGIN, DONE = "in", 302
OPEN, ANYONE = (200,) * 6, (DONE,) * 6
SIGNED_IN, ANYONE_SIGNED_IN = (LOGIN, *OPEN[1:]), (LOGIN, *ANYONE[1:])
PLAYERS, HOST = (LOGIN, 403, DONE, DONE, 403, DONE), (LOGIN, 403, 403, DONE, 403, 403)
TWO_PLAYERS, DEVICE = (*PLAYERS[:5], 403), (LOGIN, 403, 403, 403, 403, DONE)
NOT_THE_OWNER = (LOGIN, DONE, DONE, 422, DONE, DONE)
ROUTES = {
    "GET /": OPEN,
    "GET /lobby/": OPEN,
    "GET /rules/": OPEN,
    "GET /learn/": OPEN,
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
    "GET /people/{local}/": (LOGIN, 404, 404, 404, 404, 200),
    "POST /people/{local}/sign-in/": (LOGIN, 404, 404, 404, 404, 200),
    "POST /people/{local}/forget/": ANYONE_SIGNED_IN,
    "GET /bring-along/": ANYONE_SIGNED_IN,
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
    "POST {running}seen/ ply=0": (403, 403, 204, 204, 403, 403),
    "POST {running}orders/ defence=ask": TWO_PLAYERS,
    "POST {running}say/ phrase=hello": TWO_PLAYERS,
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
    "POST {solo}hint/": HOST,
    "GET {running}replay/": (403,) * 6,
    "GET {running}record.json": (403,) * 6,
    "POST {running}review/": (403,) * 6,
    "GET {finished}replay/": OPEN,
    "GET {finished}record.json": OPEN,
    "POST {finished}review/": ANYONE_SIGNED_IN,
    "POST {finished}rematch/": TWO_PLAYERS,
    "GET /settings/": SIGNED_IN,
    "POST /settings/vacation/": ANYONE_SIGNED_IN,
    "POST /settings/block/ name=owner": NOT_THE_OWNER,
    "POST /settings/push/": (LOGIN, *(422,) * 5),
    "GET /settings/delete/": SIGNED_IN,
    "GET /export/account.json": SIGNED_IN,
    "GET /unsubscribe/{token}/": OPEN,
    "GET /manifest.webmanifest": OPEN,
    "GET /sw.js": OPEN,
    "GET /offline/": OPEN,
    "GET /robots.txt": OPEN,
    "GET /favicon.ico": ANYONE,
    "GET /healthz": OPEN,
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
}
OWNER, SHARER = 3, 5


@pytest.fixture
def world(db):
    owner, other, outsider = (make_user(name) for name in ("owner", "other", "outsider"))
    passer_by, sharer = make_guest(nickname="손님"), make_guest(nickname="엄마")
    waiting = tables.join(game_id=open_table(owner, 5).id, user=other)
    tables.join(game_id=waiting.id, user=sharer)
    deserted, running = start_game(owner, other), start_game(owner, other, state=position("jester"))
    leaving.resign(game_id=deserted.id, user_id=other.pk)
    shared = start_game(sharer, other, here=["막내"], state=position("jester", "", ""))
    return [None, outsider, other, owner, passer_by, sharer], {
        "waiting": url(waiting),
        "code": waiting.code,
        "guest": waiting.seat_of(other.pk).number,
        "running": url(running),
        "shared": url(shared),
        "local": sharer.people_here.get().username,
        "deserted": url(deserted),
        "solo": url(start_game(owner, bots=["easy"])),
        "finished": url(play_out(start_game(owner, other))),
        "upload": uploads.keep(data=json.dumps(random_game(1).to_json()).encode(), user=None).id,
        "token": unsubscribe_token(owner),
        "ticket": tickets.issue_link(owner),
        "seat_key": SeatLink.objects.create(game=running, seat=running.seated[1], ply=0).key,
    }


def attempt(user, route, places, *, extra=None, headers=None, **options):
    method, path, *fields = route.format(**places).split()
    with transaction.atomic():
        client = client_of(user, **options)
        data = dict(field.split("=") for field in fields) | (extra or {})
        response = getattr(client, method.lower())(path, data, headers=headers)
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


def test_every_route_is_listed(world):
    tried = {resolve(route.format(**world[1]).split()[1]).route for route in ROUTES}
    assert {
        route for route in all_patterns(get_resolver()) if not route.startswith("admin/")
    } == tried


def test_each_route_answers_each_reader_as_listed(world):
    readers, places = world
    found = {
        route: tuple(outcome(attempt(user, route, places)) for user in readers) for route in ROUTES
    }
    assert found == ROUTES


def test_no_get_makes_a_guest(world):
    players = User.objects.count()
    for route in ROUTES:
        assert attempt(None, route.replace("POST", "GET"), world[1]).players == players, route


def test_no_admin_page_opens_for_a_player(world):
    routes = [route for route in all_patterns(get_resolver()) if route.startswith("admin/")]
    assert len(routes) > 20
    for route in routes:
        path = "/" + re.sub(r"\(\?P<app_label>.*\)", "games", route).rstrip("$")
        path = re.sub(r"\(\?P<.*\)|<[^>]*>", "1", path)
        for user in world[0]:
            assert client_of(user).get(path).status_code in (302, 403), path


def test_every_post_needs_a_csrf_token_and_no_get_acts(world):
    owner, places = world[0][OWNER], world[1]
    for route in ROUTES:
        if "unsubscribe" not in route:
            response = attempt(
                owner, route.replace("GET", "POST"), places, enforce_csrf_checks=True
            )
            assert response.status_code == 403 and "cookies are off" in response.text, route
        if route.startswith("POST") and "review" not in route:
            assert attempt(owner, route.replace("POST", "GET"), places).status_code == 405, route


def test_no_page_is_cached_framed_or_runs_inline_script(world):
    for route in ROUTES:
        response = attempt(world[0][OWNER], route, world[1])
        assert "no-store" in response["Cache-Control"], route
        assert (
            "default-src 'self'" in response["Content-Security-Policy"]
            and "unsafe" not in response["Content-Security-Policy"]
        )
        assert response["X-Frame-Options"] == "DENY"


def test_markup_line_breaks_and_nul_in_any_field_stay_text(world):
    fields = "name invite guest opponent record move ply phrase level seat defence next after board username login"
    fields += " email password time_zone language avatar endpoint since before version"
    fields += " nickname here person place code player reason do pace rules"
    for nasty in ('"><img src=x onerror=alert(1)>\r\nX-Evil: 1', "a\0b", "%s{{ 7 }}%(x)s"):
        extra = dict.fromkeys(fields.split(), nasty) | {"seats": 3}
        for route in ROUTES:
            for variant in {route, route.replace("GET", "POST")}:
                user = None if "/accounts/" in route and "email" not in route else world[0][OWNER]
                response = attempt(user, variant, world[1], extra=extra)
                assert response.status_code < 500 and "X-Evil" not in response, variant
                assert response.streaming or "<img src=x" not in response.text, variant


def test_a_name_with_markup_stays_text_on_every_page(world):
    readers, places = world
    User.objects.filter(username="other").update(username="<img src=x>")  # no form would allow it
    User.objects.filter(is_guest=True).update(nickname="<img src=x>")  # but as a nickname, any
    for route in ROUTES:
        for reader in (readers[OWNER], readers[SHARER]):
            response = attempt(reader, route, places)
            is_a_page = "text/html" in response["Content-Type"]
            assert not is_a_page or "<img src=x>" not in response.text, route


ALLOWED_LATIN = (
    r"owner|other|outsider|p\d|English|Gamewright|UTC|CSV|MB|[A-Z][\w+-]*(/[\w+-]+)+|http\S+"
)


def test_every_page_is_wholly_korean(world):
    readers, places = world
    User.objects.filter(is_guest=True).update(generated_nickname="졸린 달")  # made in English
    for route in ROUTES:
        for user in (None, readers[OWNER], readers[SHARER]):
            response = attempt(user, route, places, headers={"Accept-Language": "ko-KR,ko;q=0.9"})
            if response.status_code in (204, 302) or "text/html" not in response["Content-Type"]:
                continue
            page = re.sub(
                r'<script.*?</script>|<select name="time_zone".*?</select>',
                "",
                response.text,
                flags=re.S,
            )
            words = " ".join(re.findall(r'(?:aria-label|title|placeholder)="([^"]*)"', page))
            words += re.sub(rf"<[^>]*>|&\w+;|{places['code']}", " ", page)
            assert not re.findall(
                r"[A-Za-z]{2,}|\([가를는와으]\)", re.sub(ALLOWED_LATIN, "", words)
            ), route
