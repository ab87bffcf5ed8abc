from django.urls import reverse
from django.utils.translation import gettext as _

from games.notifications.kinds import Kind, Notice

from .checks import CHECKS
from .models import Fault


class LastingFault(Kind):
    """An owner who seldom plays would not see it on their home page."""

    name = "lasting_fault"
    goes_at_once = True

    def notice(self) -> Notice:
        # Translators: A list of parts, such as Disk.
        headline = _("Something on your site does not work: %(what)s")
        return Notice(
            headline % {"what": CHECKS[self.nudge.subject].title},
            [_("Your site’s page says what to do.")],
        )

    def path(self) -> str:
        return reverse("owner")

    def is_still_true(self) -> bool:
        return self.user.is_superuser and Fault.objects.filter(name=self.nudge.subject).exists()
