"""Reminders in a chat app, through Apprise. It is imported when first needed, like Web Push."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from accounts.models import ChatProblem, User
from games.notifications import chat_addresses
from games.notifications.chat_addresses import DISCORD, NTFY, TELEGRAM, ChatAddress
from games.notifications.kinds import Kind
from games.play.refusals import Invalid
from sleepingqueens.runtime.outbox import SendFailed, SendRefused

TIMEOUT_SECONDS = 4
_NO_PREVIEWS = 4  # one of Discord's message flags
# Apprise gives a status only in its log. ntfy's has two more digits, and Telegram's may be in brackets.
_STATUS = re.compile(r"error=(\d{3})|\((\d{3})\)")
_MAY_PASS = ("408", "429", "5")


def send(user: User, kinds: Sequence[Kind]) -> bool:
    (kind,) = kinds
    theirs = User.objects.filter(pk=user.pk, chat_address=user.chat_address)
    try:
        address = _post(chat_addresses.read(user.chat_address), kind)
    except (Invalid, SendRefused) as error:  # the first, if the operator no longer lists its host
        theirs.update(chat_problem=ChatProblem.REFUSED)
        raise SendRefused(*error.args) from None
    except SendFailed as error:
        theirs.update(chat_problem=ChatProblem.NO_ANSWER)
        if kind.is_tried_again:
            raise
        raise SendRefused(*error.args) from None
    theirs.update(chat_problem="", chat_address=address)
    return True


def _post(address: ChatAddress, kind: Kind) -> str:
    """Returns the address to keep: Telegram names a bot's chat only for a day after its message."""
    from apprise import Apprise

    notice = kind.notice()
    title, lines, link = notice.headline, [*notice.recap, *notice.details], kind.link
    if address.service is DISCORD:
        title, lines, link = _for_discord(title), list(map(_for_discord, lines)), f"<{link}>"
    plugin, sender = _plugin(address, settings.BASE_URL + kind.path()), Apprise()
    sender.add(plugin)
    with sender.notify("\n".join([*lines, link]), title, body_format="text") as result:
        if not result:
            raise _failure(address, " ".join(entry.message for entry in result.logs()))
    if address.service is TELEGRAM and len(address.secrets) == 1:
        return f"{address}/{plugin.targets[0][0]}"
    return str(address)


def _plugin(address: ChatAddress, page: str) -> Any:
    from apprise.plugins import discord, ntfy, slack, telegram

    # A redirect could lead to any host.
    usual = {"redirect": False, "cto": TIMEOUT_SECONDS, "rto": TIMEOUT_SECONDS}
    secrets = address.secrets
    if address.service is NTFY:
        at = urlsplit(address.origin)
        server = {"host": at.hostname, "port": at.port, "secure": at.scheme == "https"}
        plugin = ntfy.NotifyNtfy(
            list(secrets), mode="private", click=page, include_image=False, **server, **usual
        )
    elif address.service is TELEGRAM:
        plugin = telegram.NotifyTelegram(secrets[0], list(secrets[1:]), **usual)
        plugin.notify_url = f"{address.origin}/bot"
    elif address.service is DISCORD:
        plugin = discord.NotifyDiscord(*secrets, avatar=False, flags=_NO_PREVIEWS, **usual)
        plugin.notify_url = f"{address.origin}/api/webhooks"
        plugin.throttle = _never_wait
    else:
        plugin = slack.NotifySlack(
            None, *secrets, include_image=False, include_footer=False, **usual
        )
        plugin.webhook_url = f"{address.origin}/services"
    return plugin


def _never_wait(wait: float | None = None) -> None:
    """After a 429 Apprise would sleep for as long as Discord asks. The outbox tries again later."""
    if wait:
        raise SendFailed("429")


def _for_discord(text: str) -> str:
    """Discord reads all text as Markdown, and calls whoever is named after an @."""
    return re.sub(r"([\\*_~`|<>\[\]#])", r"\\\1", text).replace("@", "@\u200b")


def _failure(address: ChatAddress, logged: str) -> SendFailed:
    """It holds no more than the status, since the log names the topic or the chat."""
    status = "".join(next(reversed(_STATUS.findall(logged)), ()))
    has_no_chat = "sending your bot a message first" in logged
    is_final = has_no_chat or (status and not status.startswith(_MAY_PASS))
    return (SendRefused if is_final else SendFailed)(f"{address.service.name} {status}".strip())
