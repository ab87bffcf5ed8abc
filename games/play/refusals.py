"""Why a service said no, in the player's words, with the HTTP status that fits."""


class Refused(Exception):
    status = 409


class NotYours(Refused):
    status = 403


class Invalid(Refused):
    status = 422


class OverLimit(Refused):
    status = 429
