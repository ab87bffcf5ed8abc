"""The circle's lock, which covers its members and its game days."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from accounts.models import User
from games.circles.models import Circle, Member
from games.circles.selectors import member_of, topic_of
from games.play import jobs
from games.play.refusals import NotYours, Refused
from games.play.services.locks import share_roster


def lock(circle_id: str) -> Circle:
    share_roster()
    circle = (
        Circle.objects.select_for_update(no_key=True).filter(pk=circle_id, has_ended=False).first()
    )
    if circle is None:
        raise Refused("circle_ended", _("This circle has ended."))
    return circle


def lock_as_keeper(circle_id: str, user: User) -> Circle:
    circle, own = lock(circle_id), member_of(circle_id, user)
    if not (own and own.is_keeper):
        raise NotYours("not_keeper", _("Only a keeper can do that."))
    return circle


def find_member(circle: Circle, member_id: int) -> Member:
    member = circle.members.filter(pk=member_id).select_related("user").first()
    if member is None:
        raise Refused("not_in_circle", _("That person is no longer in the circle."))
    return member


def announce(circle_id: str, also: Iterable[int] = ()) -> None:
    """Refreshes the circle's open pages, and the inboxes of those in `also`."""
    jobs.announce_page(topic_of(circle_id), also=also)
    tell_keepers(circle_id)


def tell_keepers(circle_id: str) -> None:
    """Refreshes only the keepers' pages, as when a child signs in."""
    jobs.announce_page(topic_of(circle_id, for_keepers=True))
