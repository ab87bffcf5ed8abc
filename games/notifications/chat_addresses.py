"""Reads the address that a chat service gives its user.

Apprise never sees what was typed: its own URLs can name any host, and their options can read files.
"""

import re
import unicodedata
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _

from games.play.refusals import Invalid

LONGEST = 300


class Service(NamedTuple):
    name: str
    origin: str
    path: str  # a pattern, whose groups are the secrets


NTFY, TELEGRAM, DISCORD, SLACK = SERVICES = (
    Service("ntfy", "https://ntfy.sh", r"/([\w-]{1,64})"),
    Service("Telegram", "https://api.telegram.org", r"/bot(\d+:[\w-]+)(?:/(-?\d{1,20}))?"),
    Service("Discord", "https://discord.com", r"/api(?:/v\d+)?/webhooks/(\d+)/([\w-]+)"),
    Service("Slack", "https://hooks.slack.com", r"/services/([^\W_]+)/([^\W_]+)/([^\W_]+)"),
)
# Other ways to write one, Apprise's among them. They are applied in order.
_SPELLINGS = (
    (r"(?:tgram://)?(?:bot)?(\d+:[\w-]+)[/ ]*(-?\d+)?", rf"{TELEGRAM.origin}/bot\1/\2"),
    (r"discord://(.+)", rf"{DISCORD.origin}/api/webhooks/\1"),
    (r"slack://(.+)", rf"{SLACK.origin}/services/\1"),
    (r"(?:ntfys?://(?:ntfy\.sh/)?|http://ntfy\.sh/)([\w-]+)", rf"{NTFY.origin}/\1"),
    (r"ntfy(s?)://(.+)", r"http\1://\2"),
    (r"([\w-]+\.[\w.:-]+/.*)", r"https://\1"),
    (r"https://(?:ptb\.|canary\.)?discord(?:app)?\.com(/.*)", rf"{DISCORD.origin}\1"),
)


class ChatAddress(NamedTuple):
    service: Service
    origin: str
    path: str
    secrets: tuple[str, ...]

    def __str__(self) -> str:
        return self.origin + self.path


def read(typed: str) -> ChatAddress:
    text = " ".join(unicodedata.normalize("NFKC", typed[: LONGEST + 1]).split())
    text = text.strip("<>\"'“”\ufeff\u200b").rstrip("/")
    for pattern, plain in _SPELLINGS:
        if found := re.fullmatch(pattern, text, re.ASCII | re.IGNORECASE):
            text = found.expand(plain).rstrip("/")
    parts = re.fullmatch(r"(https?://[\w.-]+(?::\d{1,5})?)(/.*)", text, re.ASCII | re.IGNORECASE)
    if parts is None or max(len(typed), len(text)) > LONGEST:
        raise Invalid("bad_chat_address", _("That is not an address from one of these four apps."))
    origin, path = parts[1].lower(), parts[2]
    services = [one for one in SERVICES if origin in (one.origin, *settings.CHAT_ORIGINS)]
    if not services:
        said = _("This site may not call %(host)s. Whoever runs the site can allow it.")
        raise Invalid("unknown_chat_host", said % {"host": origin})
    for service in services:
        if found := re.fullmatch(service.path, path, re.ASCII):
            return ChatAddress(service, origin, path, tuple(filter(None, found.groups())))
    raise Invalid(
        "bad_chat_address",
        _("Part of that address is missing, or too much came with it. Copy it again."),
    )
