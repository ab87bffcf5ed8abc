"""Topic names, and the pass with which a browser listens as a user."""

import time
from typing import NamedTuple

from django.core.signing import BadSignature, Signer

EVERYTHING = "*"  # signals may have been lost, so everyone should look again
IN_DOUBT = "?"  # in place of a version: who may see the page has changed
PASS_HOURS = 12
TAG_LENGTH = 12  # of a key's 32 characters: enough to find it, and too few to use it
_SALT = "live"


class Pass(NamedTuple):
    user: str
    session: str  # the start of its key
    expires: int  # in seconds since 1970


def game_topic(game_id: str) -> str:
    return f"game:{game_id}"


def inbox_topic(user_id: int | str) -> str:
    return f"inbox:{user_id}"


def call_topic(user_id: int | str) -> str:
    """Its signal is the path of a table to which the player's open pages should go."""
    return f"call:{user_id}"


def session_topic(user_id: int | str) -> str:
    """One of the player's sessions has ended, or they may see less than before."""
    return f"session:{user_id}"


def make_pass(user_id: int, session: str) -> str:
    expires = (int(time.time()) // 3600 + PASS_HOURS) * 3600
    expires -= user_id % 3600  # so that the site's sockets do not all end in one second
    return Signer(salt=_SALT).sign(f"{user_id}.{session}.{expires}")


def open_pass(text: str) -> Pass | None:
    try:
        user, session, expires = Signer(salt=_SALT).unsign(text).split(".")
    except (BadSignature, ValueError):
        return None
    return Pass(user, session, int(expires)) if int(expires) > time.time() else None


class Watcher(NamedTuple):
    """A table's page, with what a request from it would say."""

    game: str
    user: str
    session_key: str
    language: str
    whole_story: bool
