"""A table's six characters, to be read aloud or off a board."""

import re
import secrets
import unicodedata

from accounts.abuse import is_abusive
from games.play import hooks
from games.play.models import Game

LENGTH = 6
ALPHABET = "3479ACDEFHJKMNPRTWXY"  # none of 0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B or U V


def new_code() -> str:
    code = "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
    return new_code() if is_abusive(code) else code


def read_code(text: str) -> str:
    """However it was cased or spaced, and without the words that a chat app left on its end."""
    return re.sub(r"[^A-Z0-9]", "", unicodedata.normalize("NFKC", text[:100]).upper())


def unused_code() -> str:
    """Tables and features draw their codes from one stock, since one box takes them all."""
    code = new_code()
    is_a_tables = Game.objects.filter(code=code).exclude(code="").exists()
    return unused_code() if is_a_tables or any(hooks.holds_code(code)) else code
