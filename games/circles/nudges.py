from django.utils.translation import gettext_noop

from games.notifications.kinds.games import AboutAGame

from . import selectors


class CircleMade(AboutAGame):
    name, words = "circle_made", gettext_noop("%(sender)s invites you to a circle")

    def is_still_true(self) -> bool:
        return selectors.offer_after(self.game, self.user) is selectors.Offer.JOIN
