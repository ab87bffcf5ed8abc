"""How the rest of the site hears of a change to an account, which knows nothing of games."""

from typing import TYPE_CHECKING

from django.http import HttpRequest

from sleepingqueens.runtime.hooks import Hook

if TYPE_CHECKING:
    from .models import User  # noqa: F401 (it is named in strings, since models.py imports this)

signed_in = Hook[[HttpRequest], None]()
signed_out = Hook[["User"], None]()  # in some browser, or by a new password in all
suspended = Hook[["User"], None]()
guest_gone = Hook[["User"], None]()  # signed out, with no way back in
reach_changed = Hook[["User"], None]()  # their address, browsers, quiet hours or vacation

# On a closed site: whether the page at this path lets a newcomer in.
lets_newcomers_in = Hook[[str], bool]()
