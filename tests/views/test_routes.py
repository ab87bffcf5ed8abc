"""Every route, tried as a visitor, an outsider, the other player and the owner."""

import json
import re

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, resolve

from accounts.models import User
from games.notifications.mail import unsubscribe_token
from games.services import leaving, tables, uploads
from tests.helpers import client_of, make_user, open_table, play_out, start_game, url
from tests.positions import position, random_game

OPEN, SIGNED_IN, LOGIN, DONE = (200,) * 4, ("in", 200, 200, 200), "in", 302
ANYONE_SIGNED_IN, PLAYERS, HOST = (
    (LOGIN, DONE, DONE, DONE),
    (LOGIN, 403, DONE, DONE),
    (LOGIN, 403, 403, DONE),
)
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
    "POST /players/owner/block/": (LOGIN, DONE, DONE, 422),
    "POST /players/owner/unblock/": ANYONE_SIGNED_IN,
    "POST /news/": ANYONE_SIGNED_IN,
    "GET /games/new/": SIGNED_IN,
    "GET /games/next/": ANYONE_SIGNED_IN,
    "POST /games/quick/ bots=1": ANYONE_SIGNED_IN,
    "GET {waiting}": OPEN,
    "POST {waiting}join/": ANYONE_SIGNED_IN,
    "POST {waiting}decline/": ANYONE_SIGNED_IN,
    "POST {waiting}here/": PLAYERS,
    "POST {waiting}leave/": PLAYERS,
    "POST {waiting}invite/ name=outsider": HOST,
    "POST {waiting}withdraw/ name=outsider": HOST,
    "POST {waiting}bot/ level=easy": HOST,
    "POST {waiting}remove/ seat={guest}": HOST,
    "POST {waiting}start/": HOST,
    "POST {waiting}cancel/": HOST,
    "GET {running}": OPEN,
    "POST {running}move/ ply=0 move=jester": (403, 403, 409, DONE),
    "POST {running}seen/ ply=0": (403, 403, 204, 204),
    "POST {running}orders/ defence=ask": PLAYERS,
    "POST {running}say/ phrase=hello": PLAYERS,
    "POST {running}resign/": PLAYERS,
    "POST {running}poke/": (LOGIN, 403, DONE, 409),
    "POST {running}rematch/": (LOGIN, 403, 409, 409),
    "POST {running}replace/": (LOGIN, 403, 409, 409),
    "POST {deserted}claim/": HOST,
    "POST {solo}hint/": HOST,
    "GET {running}replay/": (403,) * 4,
    "GET {running}record.json": (403,) * 4,
    "POST {running}review/": (403,) * 4,
    "GET {finished}replay/": OPEN,
    "GET {finished}record.json": OPEN,
    "POST {finished}review/": ANYONE_SIGNED_IN,
    "POST {finished}rematch/": PLAYERS,
    "GET /settings/": SIGNED_IN,
    "POST /settings/vacation/": ANYONE_SIGNED_IN,
    "POST /settings/block/ name=owner": (LOGIN, DONE, DONE, 422),
    "POST /settings/push/": (LOGIN, 422, 422, 422),
    "GET /settings/delete/": SIGNED_IN,
    "GET /export/account.json": SIGNED_IN,
    "GET /unsubscribe/{token}/": OPEN,
    "GET /manifest.webmanifest": OPEN,
    "GET /sw.js": OPEN,
    "GET /offline/": OPEN,
    "GET /robots.txt": OPEN,
    "GET /favicon.ico": (DONE,) * 4,
    "GET /healthz": OPEN,
    "GET /accounts/signup/": (200, DONE, DONE, DONE),
    "GET /accounts/login/": (200, DONE, DONE, DONE),
    "GET /accounts/logout/": (DONE, 200, 200, 200),
    "POST /accounts/language/ language=ko": (DONE,) * 4,
    "GET /accounts/inactive/": OPEN,
    "GET /accounts/reauthenticate/": SIGNED_IN,
    "GET /accounts/reauthenticate/code/": ANYONE_SIGNED_IN,
    "GET /accounts/reauthenticate/code/confirm/": ANYONE_SIGNED_IN,
    "GET /accounts/email/": SIGNED_IN,
    "GET /accounts/confirm-email/": OPEN,
    "GET /accounts/confirm-email/wrong/": OPEN,
    "GET /accounts/password/change/": SIGNED_IN,
    "GET /accounts/password/set/": ANYONE_SIGNED_IN,
    "GET /accounts/password/reset/": OPEN,
    "GET /accounts/password/reset/done/": OPEN,
    "GET /accounts/password/reset/key/1-wrong/": OPEN,
    "GET /accounts/password/reset/key/done/": OPEN,
    "GET /accounts/login/code/confirm/": (LOGIN, DONE, DONE, DONE),
}


@pytest.fixture
def world(db):
    owner, other, outsider = (make_user(name) for name in ("owner", "other", "outsider"))
    waiting = tables.join(game_id=open_table(owner, 4).id, user=other)
    deserted = start_game(owner, other)
    leaving.resign(game_id=deserted.id, user_id=other.pk)
    return [None, outsider, other, owner], {
        "waiting": url(waiting),
        "guest": waiting.seat_of(other.pk).number,
        "running": url(start_game(owner, other, state=position("jester"))),
        "deserted": url(deserted),
        "solo": url(start_game(owner, bots=["easy"])),
        "finished": url(play_out(start_game(owner, other))),
        "upload": uploads.keep(data=json.dumps(random_game(1).to_json()).encode(), user=None).id,
        "token": unsubscribe_token(owner),
    }


def attempt(user, route, places, *, extra=None, headers=None, **options):
    method, path, *fields = route.format(**places).split()
    with transaction.atomic():
        client = client_of(user, **options)
        data = dict(field.split("=") for field in fields) | (extra or {})
        response = getattr(client, method.lower())(path, data, headers=headers)
        if response.streaming:
            list(response.streaming_content)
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


def test_no_admin_page_opens_for_a_player(world):
    routes = [route for route in all_patterns(get_resolver()) if route.startswith("admin/")]
    assert len(routes) > 20
    for route in routes:
        path = "/" + re.sub(r"\(\?P<app_label>.*\)", "games", route).rstrip("$")
        path = re.sub(r"\(\?P<.*\)|<[^>]*>", "1", path)
        for user in world[0]:
            assert client_of(user).get(path).status_code in (302, 403), path


def test_every_post_needs_a_csrf_token_and_no_get_acts(world):
    owner, places = world[0][-1], world[1]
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
        response = attempt(world[0][-1], route, world[1])
        assert "no-store" in response["Cache-Control"], route
        assert (
            "default-src 'self'" in response["Content-Security-Policy"]
            and "unsafe" not in response["Content-Security-Policy"]
        )
        assert response["X-Frame-Options"] == "DENY"


def test_markup_line_breaks_and_nul_in_any_field_stay_text(world):
    fields = "name invite guest opponent record move ply phrase level seat defence next after board username login"
    fields += " email password time_zone language avatar endpoint since before version"
    for nasty in ('"><img src=x onerror=alert(1)>\r\nX-Evil: 1', "a\0b", "%s{{ 7 }}%(x)s"):
        extra = dict.fromkeys(fields.split(), nasty) | {"seats": 3}
        for route in ROUTES:
            for variant in {route, route.replace("GET", "POST")}:
                user = None if "/accounts/" in route and "email" not in route else world[0][-1]
                response = attempt(user, variant, world[1], extra=extra)
                assert response.status_code < 500 and "X-Evil" not in response, variant
                assert response.streaming or "<img src=x" not in response.text, variant


def test_a_name_with_markup_stays_text_on_every_page(world):
    readers, places = world
    User.objects.filter(username="other").update(username="<img src=x>")  # no form would allow it
    for route in ROUTES:
        response = attempt(readers[-1], route, places)
        assert "text/html" not in response["Content-Type"] or "<img src=x>" not in response.text, (
            route
        )


ALLOWED_LATIN = (
    r"owner|other|outsider|p\d|English|Gamewright|UTC|CSV|MB|[A-Z][\w+-]*(/[\w+-]+)+|http\S+"
)


def test_every_page_is_wholly_korean(world):
    readers, places = world
    for route in ROUTES:
        for user in (None, readers[-1]):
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
            words += re.sub(r"<[^>]*>|&\w+;", " ", page)
            assert not re.findall(
                r"[A-Za-z]{2,}|\([가를는와으]\)", re.sub(ALLOWED_LATIN, "", words)
            ), route
