"""Errors that keep their template and values apart, so that a caller can translate them."""


def gettext_noop(template: str) -> str:
    """Mark a message for the translation catalogue."""
    return template


def excerpt(value: object) -> str:
    """A piece of bad input that is short and safe to show in a message."""
    text = "".join(c if c.isprintable() else "?" for c in str(value)[:41])
    return text if len(text) <= 40 else text[:40] + "…"


class GameError(ValueError):
    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template % values)
        self.template = template
        self.values = values


class MalformedMove(GameError):
    """The text is not a move in any position."""


class IllegalMove(GameError):
    """The move is well formed, but the rules forbid it here."""


class BadRecord(GameError):
    """A record cannot be read or replayed. `move` counts from 1, if a move is at fault."""

    @property
    def move(self) -> int | None:
        move = self.values.get("move")
        return move if isinstance(move, int) else None


class Oversized(BadRecord):
    """A record is past a limit of size or depth, and so was not read."""
