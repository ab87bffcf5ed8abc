"""How nudges can reach a player."""

from typing import Any

from django.conf import settings
from django.db.models import QuerySet

from accounts.models import ChatProblem, User
from accounts.selectors import verified_address
from games.notifications.models import Channel, PushSubscription
from games.play.selectors.access import Right, may
from sleepingqueens.runtime import mail_folder
from sleepingqueens.runtime.database.prepared import Prepared


def can_be_nudged(user: User) -> bool:
    by_mail = (
        user.mail_nudges and user.email and not mail_folder.is_in_use() and verified_address(user)
    )
    by_chat = Channel.CHAT in channels_of(user)
    return bool(by_chat or by_mail or (user.push_nudges and _browsers_of(user.pk)))


def channels_of(user: User) -> list[Channel]:
    """Those that the player has switched on. It needs no query, since every move asks."""
    wanted = {
        Channel.PUSH: user.push_nudges,
        Channel.MAIL: user.mail_nudges and user.email,
        Channel.CHAT: user.chat_address and user.chat_problem != ChatProblem.REFUSED,
    }
    return [channel for channel, is_on in wanted.items() if is_on]


def ways_on_this_site() -> list[Channel]:
    """Browsers allow a push only from an address with HTTPS."""
    works = {
        Channel.PUSH: settings.HTTPS,
        Channel.MAIL: not mail_folder.is_in_use(),
        Channel.CHAT: True,
    }
    return [channel for channel, does in works.items() if does]


def ways_to_offer(user: User) -> list[Channel]:
    """None to someone who has answered, who can be reached already, or who is a child in care."""
    if user.chose_reminders or not may(user, Right.MANAGE_ACCOUNT) or can_be_nudged(user):
        return []
    return ways_on_this_site()


def is_testing_chat(user: User) -> bool:
    return user.nudges.filter(kind="chat_test", due_at__isnull=False).exists()


@Prepared
def _browsers_of(user_id: int) -> QuerySet[PushSubscription, Any]:
    return PushSubscription.objects.filter(user=user_id).values_list("pk")
