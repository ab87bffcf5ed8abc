"""Connects a program to a site, as the bot whose token is in SQ_TOKEN."""

from __future__ import annotations

import json
import os
import sys
import time
from argparse import ArgumentParser, Namespace
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

from .program import Fault, Program, running, stop_on_signals

WAIT_SECONDS = 25
SECONDS_A_MOVE = 20  # as long as the site waits
View = dict[str, Any]


class Refusal(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Site:
    def __init__(self, address: str, token: str) -> None:
        scheme = "http" if address.partition(":")[0] in ("127.0.0.1", "localhost") else "https"
        parts = urlsplit(address if "://" in address else f"{scheme}://{address}")
        self.address, self._token = f"{parts.scheme}://{parts.netloc}", token
        self._was_reached = False

    def call(self, path: str, body: dict[str, Any] | None = None) -> Any:
        """Waits out a limit, and an outage of a site that has answered before."""
        while True:
            try:
                return self._call_once(path, body)
            except HTTPError as error:
                refusal = _refusal(error)
                if error.code != 429 and error.code < 500:
                    raise refusal from None
                pause, cause = int(error.headers.get("Retry-After", 5)), str(refusal)
            except (OSError, HTTPException, ValueError) as error:
                cause = f"Cannot reach a site at {self.address}: {getattr(error, 'reason', error)}."
                if not self._was_reached:
                    raise Refusal(0, cause) from None
                pause = 5
            if pause > 1:  # a fast bot meets the limit on requests all the time
                print(f"{cause} Trying again in {pause} s.", file=sys.stderr)
            time.sleep(pause)

    def _call_once(self, path: str, body: dict[str, Any] | None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.address}/api/v1/{path}", data)
        request.add_header("Content-Type", "application/json")
        request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        with urlopen(request, timeout=WAIT_SECONDS + 30) as response:
            answer = json.load(response)
        self._was_reached = True
        return answer


class Connection:
    def __init__(self, site: Site, program: Program) -> None:
        self._site, self._program = site, program
        self._looked_at: dict[str, float] = {}  # when each running game was last seen
        self._next_look = 0.0

    def play(self, terms: dict[str, Any]) -> View:
        """One game against the site's bots. Its other games get their moves meanwhile."""
        view: View = self._site.call("games", terms)
        while view["phase"] != "over":
            look_again = f"games/{view['id']}?wait=2"
            view = self._move(view) if view["legal"] else self._site.call(look_again)
            if view["phase"] != "over" and time.monotonic() > self._next_look:
                self.answer(wait=0, other_than=view["id"])
        self._follow(view)
        return view

    def answer(self, *, wait: int, other_than: str = "") -> bool:
        """A move in each game that awaits one. Returns whether any did."""
        awaiting = self._site.call(f"turns?wait={wait}")
        for view in awaiting:
            if view["id"] != other_than:
                self._follow(self._move(view))
        self._next_look = time.monotonic() + 1
        for game_id, moment in list(self._looked_at.items()):  # another's move may have ended it
            if time.monotonic() - moment > WAIT_SECONDS - 1:
                self._follow(self._site.call(f"games/{game_id}"))
        return bool(awaiting)

    def _move(self, view: View) -> View:
        path, move = f"games/{view['id']}", self._program.ask(view)
        try:
            after: View = self._site.call(f"{path}/moves", {"ply": view["ply"], "move": move})
        except Refusal as refusal:
            if refusal.status == 422:
                raise self._program.illegal(move) from None
            if refusal.status == 401:
                raise
            after = self._site.call(path)  # the game went on without it
        return after

    def _follow(self, view: View) -> None:
        self._looked_at.pop(view["id"], None)
        if view["phase"] == "over":
            self._program.tell(view)
            result = "Won" if view["seat"] in view["winners"] else "Lost"
            print(f"{result}: {self._site.address}/games/{view['id']}/", flush=True)
        elif not view["players"][view["seat"]]["has_left"]:
            self._looked_at[view["id"]] = time.monotonic()


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("site", help="its address, such as https://queens.example.org")
    parser.add_argument("program", help='the command that runs your bot, such as "python3 bot.py"')
    parser.add_argument(
        "--games",
        type=int,
        metavar="N",
        help="play N games against the site's bots, and stop. Without it, wait to be invited.",
    )
    parser.add_argument("--level", choices=("easy", "baseline", "hard"), default="easy")
    parser.add_argument("--bots", type=int, choices=range(1, 5), default=1, help="at each table")


def connect(options: Namespace) -> None:
    """Exits with a sentence if the program or the site gives up."""
    token = os.environ.pop("SQ_TOKEN", "").strip()  # so that the program never sees it
    if not (token and token.isascii() and token.isprintable()):
        sys.exit("Put your bot's token in SQ_TOKEN. You get one at the site's /settings/bots/.")
    stop_on_signals()
    site = Site(options.site, token)
    try:
        me = site.call("me")
        if not me["is_bot"]:
            sys.exit("That token only reads finished games. Use a bot's token.")
        with running(options.program.removeprefix("run:"), SECONDS_A_MOVE) as program:
            _play(Connection(site, program), me["name"], options)
    except Fault as error:
        sys.exit(
            f"{error}\nThat game goes on. Connect again to finish it, before its time runs out."
        )
    except Refusal as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    add_arguments(parser)
    connect(parser.parse_args())


def _play(connection: Connection, name: str, options: Namespace) -> None:
    if options.games is None:
        print(f"{name} is connected. Find it under “Play alone”. Ctrl-C stops it.", flush=True)
        while True:
            connection.answer(wait=WAIT_SECONDS)
    while connection.answer(wait=0):  # games that an earlier run left unfinished
        pass
    terms = {"level": options.level, "bots": options.bots}
    ends = (connection.play(terms) for _ in range(options.games))
    wins = sum(view["seat"] in view["winners"] for view in ends)
    print(f"{name} won {wins} of {options.games} against {options.level}.")


def _refusal(error: HTTPError) -> Refusal:
    if error.code == 401:
        said = (
            "The token in SQ_TOKEN is wrong or has ended. Make one at the site's /settings/bots/."
        )
        return Refusal(401, said)
    try:
        return Refusal(error.code, json.load(error)["message"])
    except (ValueError, LookupError, TypeError):
        return Refusal(error.code, f"{error.url} answered {error.code} {error.reason}.")
