"""The sealed deal: one secret fixes every pile, and its seal is shown before anyone moves."""

import hmac
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from .cards import DECK, Cards
from .errors import BadRecord, gettext_noop
from .record import Record
from .rules import Rules

T = TypeVar("T")
_SECRET = re.compile("[0-9a-f]{64}")


@lru_cache(maxsize=1024)  # every table shows it
def seal_of(secret: str) -> str:
    """Empty for the shorter secret of a game that was dealt before there were seals."""
    return _mac(secret, "seal") if _SECRET.fullmatch(secret) else ""


def dealt(secret: str, rules: Rules, players: tuple[str, ...]) -> Record:
    return Record(
        rules, players, _pile(secret, "queens", rules.queens), _pile(secret, "deck", DECK)
    )


def reshuffled(secret: str, number: int, discards: Cards) -> Cards:
    """`number` counts the game's reshuffles from 1."""
    return _pile(secret, f"reshuffle {number}", discards)


def check(record: Record) -> bool:
    """Whether it is sealed. Raises BadRecord if it says so, and its cards do not follow."""
    seal, secret = record.notes.seal, record.notes.secret
    if not (seal and secret):
        return False
    if seal_of(secret) != seal:
        raise BadRecord(gettext_noop("“seal” does not follow from “secret”."))
    right = dealt(secret, record.rules, record.players)
    follows = {"queens": record.queens == right.queens, "deck": record.deck == right.deck}
    for number, pile in enumerate(record.reshuffles, 1):
        follows[f"reshuffle {number}"] = pile == reshuffled(secret, number, pile)
    if wrong := [f"“{label}”" for label, does in follows.items() if not does]:
        said = gettext_noop("These piles do not follow from the sealed secret: %(piles)s.")
        raise BadRecord(said, piles=", ".join(wrong))
    return True


def _mac(secret: str, text: str) -> str:
    return hmac.digest(secret.encode(), text.encode(), "sha256").hex()


def _pile(secret: str, label: str, things: Iterable[T]) -> tuple[T, ...]:
    placed = enumerate(sorted(things, key=str))
    keyed = sorted(placed, key=lambda pair: _mac(secret, f"{label} {pair[0]}"))
    return tuple(thing for _place, thing in keyed)
