from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext as _

from . import Kind, Notice


class ChatTest(Kind):
    """Its player is watching for it, so it keeps no quiet hours, and a failure is shown at once."""

    name, is_tried_again = "chat_test", False

    def notice(self) -> Notice:
        # Translators: The game’s name. Keep it, unless the game is sold under another in your
        # language.
        return Notice(_("Sleeping Queens"), [_("It works! Your reminders will come here.")])

    def path(self) -> str:
        return reverse("home")

    def is_still_true(self) -> bool:
        return True

    def first_moment(self, now: datetime) -> datetime:
        return now
