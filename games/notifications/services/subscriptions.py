"""Which of a player's browsers and addresses get nudges."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.notifications.channels import push
from games.notifications.models import PushSubscription
from games.play import limits
from games.play.refusals import Invalid
from games.play.selectors.access import Right
from games.play.services.locks import lock_user

from . import nudging


@transaction.atomic
def subscribe(
    *,
    user: User,
    endpoint: str,
    p256dh: str,
    auth: str,
    session: str | None = None,
    renewal: bool = False,
) -> None:
    """A `renewal` comes from the browser by itself, so it switches nothing on."""
    lock_user(user, Right.MANAGE_ACCOUNT)
    if not push.is_known_service(endpoint):
        raise Invalid(
            "unknown_push_service", _("This browser’s push service is not one that we know.")
        )
    if not push.are_keys(p256dh, auth):
        raise Invalid("bad_push_keys", _("The browser sent keys that we cannot use."))
    if session:  # a browser has one address at a time
        PushSubscription.objects.filter(session=session).exclude(endpoint=endpoint).delete()
    keys = {"user": user, "p256dh": p256dh, "auth": auth, "session_id": session}
    PushSubscription.objects.update_or_create(endpoint=endpoint, defaults=keys)
    oldest = user.push_subscriptions.order_by("-pk")[limits.PUSH_BROWSERS :]
    PushSubscription.objects.filter(pk__in=[row.pk for row in oldest]).delete()
    if not renewal:
        User.objects.filter(pk=user.pk).update(push_nudges=True, chose_reminders=True)
        nudging.reconsider(user)


def answer(user: User, *, by_mail: bool = False) -> None:
    """To a table's question of how to be reminded, which is then not asked again."""
    chosen = {"mail_nudges": True} if by_mail else {}
    User.objects.filter(pk=user.pk).update(chose_reminders=True, **chosen)


def end_with_sessions(user: User) -> None:
    """After a sign-out, a new password or a suspension."""
    user.push_subscriptions.filter(session=None).delete()


def stop_mail(user_id: int) -> None:
    User.objects.filter(pk=user_id).update(mail_nudges=False)
