"""For a test's running site."""

from sleepingqueens.settings import *  # noqa: F403

PASSWORD_HASHERS = ["tests.hashers.Quick"]
