from django.contrib.auth.hashers import PBKDF2PasswordHasher


class Quick(PBKDF2PasswordHasher):
    """The real algorithm, so any site can check what it stored, without its quarter of a second."""

    iterations = 1
