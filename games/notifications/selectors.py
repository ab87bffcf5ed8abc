"""Whether nudges can reach a player."""

from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from accounts.selectors import verified_address
from games.notifications.models import PushSubscription
from sleepingqueens.runtime import mail_folder
from sleepingqueens.runtime.database.prepared import Prepared


def can_be_nudged(user: User) -> bool:
    by_mail = (
        user.mail_nudges and user.email and not mail_folder.is_in_use() and verified_address(user)
    )
    return bool(by_mail or (user.push_nudges and _browsers_of(user.pk)))


@Prepared
def _browsers_of(user_id: int) -> QuerySet[PushSubscription, Any]:
    return PushSubscription.objects.filter(user=user_id).values_list("pk")
