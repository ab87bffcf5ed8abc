"""Topic names, and the pass with which a browser listens as a user."""

from django.core.signing import BadSignature, Signer

EVERYTHING = "*"  # signals may have been lost, so everyone should look again
_SALT = "live"


def game_topic(game_id: str) -> str:
    return f"game:{game_id}"


def inbox_topic(user_id: int | str) -> str:
    return f"inbox:{user_id}"


def make_pass(user_id: int) -> str:
    return Signer(salt=_SALT).sign(str(user_id))


def read_pass(text: str) -> str | None:
    try:
        return Signer(salt=_SALT).unsign(text)
    except BadSignature:
        return None
