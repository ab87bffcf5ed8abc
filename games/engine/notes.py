"""What a record says beyond its cards: who left, how it ended, and its seal.

Another writer may use these keys in its own way, and anyone can edit a file. So whatever does not
fit the game is ignored, and `ranks` is never read.
"""

from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

EARLY_ENDINGS = ("claimed", "abandoned", "too_long", "stopped")


class Leaving(NamedTuple):
    seat: int
    ply: int
    timed_out: bool = False


class Notes(NamedTuple):
    left: tuple[Leaving, ...] = ()
    ending: str = ""
    missed: tuple[int, ...] = ()  # the plies of moves that the clock made
    bots: tuple[int, ...] | None = None  # seats; None if only the names can tell
    finished: datetime | None = None
    nicknames: tuple[str, ...] = ()  # by seat; empty where the name in `players` serves
    seal: str = ""
    secret: str = ""

    def to_json(self) -> dict[str, Any]:
        keys = {
            "finished": self.finished and self.finished.isoformat(timespec="seconds"),
            "ending": self.ending,
            "left": [
                {"seat": seat, "ply": ply} | ({"timed_out": True} if timed_out else {})
                for seat, ply, timed_out in self.left
            ],
            "missed": list(self.missed),
            "nicknames": any(self.nicknames) and list(self.nicknames),
            "seal": self.seal,
            "secret": self.secret,
        }
        bots = {} if self.bots is None else {"bots": list(self.bots)}
        return {key: value for key, value in keys.items() if value} | bots


def read_notes(data: dict[str, Any], *, players: int, moves: int) -> Notes:
    left: dict[int, Leaving] = {}
    for entry in _list(data.get("left")):
        if isinstance(entry, dict):
            seat, ply = _below(players, entry.get("seat")), _below(moves + 1, entry.get("ply"))
            if seat is not None and ply is not None:
                left.setdefault(seat, Leaving(seat, ply, entry.get("timed_out") is True))
    ending = str(data.get("ending")).strip().lower()
    return Notes(
        left=tuple(sorted(left.values())),
        ending=ending if ending in EARLY_ENDINGS else "",
        missed=_all_below(moves, data.get("missed")),
        bots=_all_below(players, data["bots"]) if isinstance(data.get("bots"), list) else None,
        finished=_moment(data.get("finished")),
        nicknames=_names(players, data.get("nicknames")),
        seal=_digits(data.get("seal")),
        secret=_digits(data.get("secret")),
    )


def _digits(value: object) -> str:
    return value.strip().lower()[:100] if isinstance(value, str) and value.isascii() else ""


def _names(players: int, value: object) -> tuple[str, ...]:
    names = [name for name in _list(value) if isinstance(name, str) and len(name) <= 100]
    fit = all(name.replace("\u200c", "").replace("\u200d", "").isprintable() for name in names)
    return tuple(names) if fit and any(names) and len(names) == len(_list(value)) == players else ()


def _list(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def _below(limit: int, value: object) -> int | None:
    """Whole numbers arrive as floats."""
    return (
        int(value) if isinstance(value, float) and 0 <= value < limit and value % 1 == 0 else None
    )


def _all_below(limit: int, values: object) -> tuple[int, ...]:
    return tuple(sorted({n for value in _list(values) if (n := _below(limit, value)) is not None}))


def _moment(value: object) -> datetime | None:
    with suppress(TypeError, ValueError):
        moment = datetime.fromisoformat(value)  # type: ignore[arg-type]
        if moment.tzinfo and 1970 < moment.year < 3000:
            return moment
    return None
