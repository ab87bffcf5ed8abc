"""Without a mail server, each mail becomes an .eml file. (Django's own backend shares files.)"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from email.parser import BytesHeaderParser
from email.policy import default
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.core.mail.message import sanitize_address
from django.http import HttpRequest
from django.utils import timezone

LIFE = timedelta(days=7)
PLAYER_HEADER = "X-Player"  # whose mail it is, since a family may share an address
_MARK = "-player-"


class EmailBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        _folder().mkdir(parents=True, exist_ok=True)
        for mail in email_messages:
            name = f"{timezone.now():%Y%m%d-%H%M%S-%f}-{uuid4().hex[:6]}"
            if player_id := mail.extra_headers.get(PLAYER_HEADER):
                name += f"{_MARK}{player_id}"
            (_folder() / f"{name}.eml").write_bytes(mail.message().as_bytes())
        return len(email_messages)


def is_in_use() -> bool:
    return settings.EMAIL_BACKEND == "sleepingqueens.runtime.mail_folder.EmailBackend"


def for_templates(request: HttpRequest) -> dict[str, bool]:
    return {"sends_no_mail": is_in_use()}


def warning() -> str:
    if not is_in_use():
        return ""
    return (
        "No mail is sent, because EMAIL_URL is not set. "
        f"Each mail is saved in {_folder()} for {LIFE.days} days."
    )


def tidy() -> None:
    oldest = (timezone.now() - LIFE).timestamp()
    for path in _mails():
        with suppress(FileNotFoundError):  # another process was first
            if path.stat().st_mtime < oldest:
                path.unlink()


def forget(player_id: int, addresses: Collection[str]) -> None:
    """Removes the player's mails, and any to their addresses that name no player."""
    spellings = {sanitize_address(address, "utf-8").lower() for address in addresses}
    for path in _mails():
        with suppress(FileNotFoundError):
            owner = path.stem.partition(_MARK)[2]
            if owner == str(player_id) or (spellings and not owner and _to(path) in spellings):
                path.unlink()


def _to(path: Path) -> str:
    return str(BytesHeaderParser(policy=default).parsebytes(path.read_bytes())["To"]).lower()


def _folder() -> Path:
    return settings.DATA_DIR / "mail"


def _mails() -> Iterator[Path]:
    return _folder().glob("*.eml")
