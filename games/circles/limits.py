"""The limits of a circle, which docs/circles.md states."""

from datetime import timedelta

MEMBERS = 200
CIRCLES_A_PERSON = 20
ROUNDS = 10
NAME_LENGTH = 40
PASTED_LENGTH = 20_000
PASTED_ROWS = 400
WRONG_TRIES = 5  # at one child's pictures, until sign-in is opened again

SIGN_IN_OPEN = timedelta(minutes=15)
SHARED_TABLET_SESSION = timedelta(hours=12)
OFFER_LIFE = timedelta(days=7)  # on the home page, of a circle that was made after a game
HAND_OVER_LIFE = timedelta(days=7)
