"""Whether each part of the site works, and what to do if not. Making them stores nothing."""

from collections.abc import Callable, Container, Iterator
from typing import NamedTuple

from django.db import OperationalError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from . import backups, machine, reach, sending
from .verdicts import State, Verdict


class Check(NamedTuple):
    title: StrOrPromise
    make: Callable[[], Verdict]


CHECKS = {
    "address": Check(_("Address"), reach.address),
    # Translators: A check on the owner’s page: whether tables update by themselves.
    "live": Check(_("Live tables"), reach.live),
    "mail": Check(_("E-mail"), sending.mail),
    "push": Check(_("Push notifications"), sending.push),
    "worker": Check(_("Worker for bots and reminders"), machine.worker),
    "settings": Check(_("Settings"), machine.settings_in_use),
    # Translators: The server’s storage.
    "disk": Check(_("Disk"), machine.disk),
    "backup": Check(_("Backups"), backups.backup),
    "copy": Check(_("Copy of the backups"), backups.copy),
}


def make_all(but: Container[str] = ()) -> Iterator[tuple[str, Verdict]]:
    for name in (name for name in CHECKS if name not in but):
        try:
            yield name, CHECKS[name].make()
        except OperationalError as error:  # as on a full disk, which its own check will say
            says = gettext("This cannot be checked, because the database takes no changes.")
            yield name, Verdict(State.FAILS, says, detail=str(error).partition("\n")[0])
