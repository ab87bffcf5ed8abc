"""Why a service said no: a code for programs, words for the player, and the HTTP status that fits."""


class Refused(Exception):
    status = 409

    def __init__(self, code: str, words: str) -> None:
        """The words change with the language and the release. A code is never renamed."""
        super().__init__(words)
        self.code = code


class NotYours(Refused):
    status = 403


class Invalid(Refused):
    status = 422


class OverLimit(Refused):
    status = 429
