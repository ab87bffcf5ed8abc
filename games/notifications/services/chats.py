"""Where a player's chat reminders go."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.notifications import chat_addresses
from games.notifications.kinds.chat import ChatTest
from games.notifications.models import Channel
from games.notifications.selectors import is_testing_chat
from games.play import jobs
from games.play.refusals import Refused
from games.play.selectors.access import Right
from games.play.services.locks import lock_user

from . import delivery, nudging


@transaction.atomic
def save_and_test(*, user: User, typed: str | None = None) -> None:
    """With nothing `typed`, it tests the address that the player has."""
    user = lock_user(user, Right.MANAGE_ACCOUNT)
    if typed is not None:
        user.chat_address = str(chat_addresses.read(typed))
    if not user.chat_address:
        raise Refused("no_chat", _("You get no reminders in a chat app yet."))
    user.chat_problem, user.chose_reminders = "", True
    user.save()
    nudging.reconsider(user)
    if not is_testing_chat(user):
        nudging.tell(ChatTest, [user], only_by=[Channel.CHAT])
        jobs.send_task(delivery.TASK)


def remove(user: User) -> None:
    User.objects.filter(pk=user.pk).update(chat_address="", chat_problem="")
