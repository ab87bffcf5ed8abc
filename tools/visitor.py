"""A player with no JavaScript, who uses only the public routes."""

import re
from dataclasses import dataclass
from random import Random
from urllib.parse import urlsplit

import requests

from .stack import wait_for

PASSWORD = "twelve sleepy queens"


@dataclass
class Page:
    """What a player needs from a table's HTML."""

    html: str

    @property
    def ply(self) -> int:
        return self._number("ply")

    @property
    def version(self) -> int:
        return self._number("version")

    @property
    def socket_query(self) -> str:
        return self.html.split('data-query="')[1].split('"')[0].replace("&amp;", "&")

    @property
    def is_over(self) -> bool:
        return 'id="result"' in self.html

    @property
    def moves(self) -> list[str]:
        return re.findall(r'<option value="([^"]+)">', self.html)

    @property
    def plans(self) -> list[str]:
        """The moves that can be planned, unless one is already."""
        has_one = 'id="planned"' in self.html
        return [] if has_one else re.findall(r'name="plan" value="([^"]+)"', self.html)

    def eager_move(self, random: Random) -> str:
        """One that brings the end nearer, if there is one."""
        moves = self.moves or self.plans
        return random.choice([m for m in moves if m.startswith(("king", "jester"))] or moves)

    def _number(self, name: str) -> int:
        found = re.search(rf'data-{name}="(\d+)"', self.html)
        assert found, self.html[:2000]
        return int(found[1])


class Visitor:
    def __init__(self, url: str) -> None:
        self.url, self.session = url, requests.Session()
        self.session.trust_env = False  # no proxy

    @property
    def cookie_header(self) -> str:
        return "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.session.cookies)

    def get(self, path: str) -> requests.Response:
        return self.session.get(self.url + path, timeout=60)

    def post(self, path: str, *, follow: bool = True, **data: object) -> requests.Response:
        if "csrftoken" not in self.session.cookies:
            self.get("/")
        fields = {"csrfmiddlewaretoken": self.session.cookies["csrftoken"], **data}
        return self.session.post(self.url + path, fields, timeout=60, allow_redirects=follow)

    def sign_up(self, name: str, email: str = "") -> "Visitor":
        fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD, "email": email}
        response = self.post("/accounts/signup/", follow=False, **fields)
        assert response.status_code == 302, response.text
        return self

    def make_game(self, route: str = "new", **fields: object) -> str:
        response = self.post(f"/games/{route}/", follow=False, **fields)
        assert response.status_code == 302, response.text
        return urlsplit(response.headers["Location"]).path

    def table(self, game: str) -> Page:
        response = self.session.get(self.url + game, headers={"HX-Request": "true"}, timeout=60)
        response.raise_for_status()
        return Page(response.text)

    def move(self, game: str, ply: int, move: str) -> requests.Response:
        return self.post(f"{game}move/", follow=False, ply=ply, move=move)


def play_over_http(game: str, *players: Visitor, until_ply: int = 0) -> list[tuple[int, str]]:
    """Returns the moves that the server acknowledged."""
    random = Random(0)
    made: list[tuple[int, str]] = []

    def step() -> bool:
        for player in players:
            page = player.table(game)
            if page.is_over or (until_ply and page.ply >= until_ply):
                return True
            if page.moves:
                made.append((page.ply, page.eager_move(random)))
                assert player.move(game, *made[-1]).status_code == 302
        return False

    wait_for(step, seconds=180, what="the game to go on")
    return made
