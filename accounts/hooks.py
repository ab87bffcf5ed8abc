"""How the rest of the site hears of a change to an account, which knows nothing of games."""

from typing import Any, Literal

from django.conf import settings
from django.utils.module_loading import import_string

Change = Literal["address_confirmed", "guest_gone", "signed_in", "signed_out", "suspended"]


def tell_the_site(change: Change, about: Any) -> None:
    for listener in settings.WHEN_AN_ACCOUNT[change]:
        import_string(listener)(about)
