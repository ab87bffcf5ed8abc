"""Account mail: written in the request, and sent by a worker."""

import logging
import smtplib
import time
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from sleepingqueens.runtime import mail_folder

from .models import Letter, User

log = logging.getLogger(__name__)

AN_HOUR_FOR_AN_ACCOUNT = 5
AN_HOUR_FOR_AN_ADDRESS = 60  # room for a class that signs up with its teacher's address
CLAIM = timedelta(minutes=2)  # longer than any send can take
BACK_OFF = [timedelta(seconds=seconds) for seconds in (10, 30, 120, 600, 1800)]
LIFE = timedelta(days=3)
_OUR_OWN_SIGN_IN = (530, 535)  # the operator can mend these, and then the mail should go


def post(mail: EmailMessage, *, kind: str, user: User | None, is_confirmed: bool) -> bool:
    """False if this address has had its share. One like it that still waits is replaced.

    Only a mail to an unconfirmed address is refused here. The pages that ask for codes and reset
    links have their own limits, since they must answer alike whether or not there is an account.
    """
    now, (address,) = timezone.now(), mail.to
    address = address.lower()
    content = {
        "subject": str(mail.subject),
        "body": str(mail.body),
        "alternatives": [list(other) for other in getattr(mail, "alternatives", ())],
    }
    alike = Letter.objects.filter(user=user, address=address, kind=kind)
    if alike.exclude(due_at=None).filter(attempts=0).update(content=content):
        return True
    if (
        alike.exclude(due_at=None)
        .filter(has_failed=True)
        .update(content=content, due_at=now, attempts=0, has_failed=False)
    ):
        return True
    recent = Letter.objects.filter(
        address=address, kind=kind, created_at__gt=now - timedelta(hours=1)
    )
    if not is_confirmed and (
        recent.count() >= AN_HOUR_FOR_AN_ADDRESS
        or recent.filter(user=user).count() >= AN_HOUR_FOR_AN_ACCOUNT
    ):
        return False
    Letter.objects.create(user=user, address=address, kind=kind, content=content, due_at=now)
    return True


def due() -> QuerySet[Letter]:
    return Letter.objects.filter(due_at__lte=timezone.now())


def send_due(*, seconds: float = 20) -> None:
    stop = time.monotonic() + seconds
    while time.monotonic() < stop and (letter := due().order_by("due_at").first()):
        unclaimed = Letter.objects.filter(pk=letter.pk, due_at=letter.due_at)
        claim = {
            "due_at": timezone.now() + CLAIM,
            "attempts": F("attempts") + 1,
            "has_failed": False,
        }
        if unclaimed.update(**claim):
            _send(letter)


def undelivered(user: User) -> set[str]:
    """The addresses that did not take our latest mail."""
    latest = dict(user.letters.order_by("pk").values_list("address", "has_failed"))
    return {address for address, has_failed in latest.items() if has_failed}


def tidy() -> None:
    Letter.objects.filter(created_at__lt=timezone.now() - LIFE).delete()
    mail_folder.tidy()


def remove_saved_mail(user: User) -> None:
    """Call it while the account still has its addresses. The files go when that commits."""
    addresses = {
        *EmailAddress.objects.filter(user=user).values_list("email", flat=True),
        *user.letters.values_list("address", flat=True),
    }
    transaction.on_commit(lambda: mail_folder.forget(user.pk, addresses), robust=True)


def is_permanent(error: Exception) -> bool:
    """Whether the mail server would refuse this mail again."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        codes = [code for code, _ in error.recipients.values()]
    elif isinstance(error, smtplib.SMTPDataError | smtplib.SMTPSenderRefused):
        codes = [error.smtp_code]
    else:
        return isinstance(error, ValueError)  # an address that cannot be written in a header
    return all(code >= 500 and code not in _OUR_OWN_SIGN_IN for code in codes)


def _send(letter: Letter) -> None:
    row = Letter.objects.filter(pk=letter.pk)
    try:
        headers = {"Auto-Submitted": "auto-generated"}
        if letter.user_id:
            headers[mail_folder.PLAYER_HEADER] = str(letter.user_id)
        EmailMultiAlternatives(to=[letter.address], headers=headers, **letter.content).send()
    except Exception as error:
        log.error("An account mail could not be sent: %s", type(error).__name__)
        if is_permanent(error) or letter.attempts >= len(BACK_OFF):
            row.update(has_failed=True, due_at=None, content={})
        else:
            row.update(has_failed=True, due_at=timezone.now() + BACK_OFF[letter.attempts])
    else:
        row.update(due_at=None, content={})
