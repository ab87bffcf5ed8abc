"""Account mail: written in the request, and sent by a worker."""

import logging
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.db import transaction
from django.utils import timezone

from sleepingqueens.runtime import mail_folder
from sleepingqueens.runtime.outbox import Outbox, State, send_mail

from .models import Letter, User

log = logging.getLogger(__name__)

TASK = "games.letters"
AN_HOUR_FOR_AN_ACCOUNT = 5
AN_HOUR_FOR_AN_ADDRESS = 60  # room for a class that signs up with its teacher's address
LIFE = timedelta(days=3)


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
    waiting = Letter.objects.filter(user=user, address=address, kind=kind, state=State.PENDING)
    if waiting.update(content=content, due_at=now, attempts=0):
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


class LetterOutbox(Outbox[Letter]):
    model = Letter
    retries = 5  # the last after half an hour, by when a code or a link is stale
    when_settled = {"content": {}}  # cleared, since the mail's link signs in

    def send(self, rows: list[Letter]) -> bool:
        (letter,) = rows
        headers = {mail_folder.PLAYER_HEADER: str(letter.user_id)} if letter.user_id else {}
        send_mail(EmailMultiAlternatives(to=[letter.address], headers=headers, **letter.content))
        return True

    def note_failure(self, rows: list[Letter], error: Exception) -> None:
        log.error("An account mail could not be sent: %s", error)


def undelivered(user: User) -> set[str]:
    """The addresses that did not take our latest mail."""
    latest = {letter.address: letter for letter in user.letters.order_by("pk")}
    return {address for address, letter in latest.items() if letter.has_failed}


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
