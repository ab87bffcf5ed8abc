"""Many signed-in players at once, without paying for a password hash each."""

from tools.stack import Stack
from tools.visitor import Visitor

CSRF = "c" * 32
_SIGN_IN = """
from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.test import Client
from accounts.keys import adopt_shared_secret_key
from accounts.models import Key, User
adopt_shared_secret_key()
# This also runs on earlier commits, whose sites have no cookie name of their own.
for key in Key.objects.filter(name="cookie"):
    settings.SESSION_COOKIE_NAME = key.value
print(settings.SESSION_COOKIE_NAME)
with transaction.atomic():
    for name in {names!r}:
        user, _ = User.objects.get_or_create(username=name, defaults={{"email": f"{{name}}@example.org" * {mail}}})
        if {mail}:
            EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
        client = Client()
        client.force_login(user)
        print(client.cookies[settings.SESSION_COOKIE_NAME].value)
"""


def sign_in(site: Stack, names: list[str], *, mail: bool = False) -> list[Visitor]:
    visitors = []
    cookie, *sessions = site.python(_SIGN_IN.format(names=names, mail=mail)).split()
    for session in sessions:
        visitors.append(Visitor(site.url))
        for name, value in ((cookie, session), ("csrftoken", CSRF)):
            visitors[-1].session.cookies.set(name, value, domain="127.0.0.1")
    return visitors


def sign_in_many(site: Stack, count: int, *, mail: bool = False) -> list[Visitor]:
    names = [f"player{n}" for n in range(count)]
    lots = (names[n : n + 5000] for n in range(0, count, 5000))  # a command line has a limit
    return [visitor for lot in lots for visitor in sign_in(site, lot, mail=mail)]
