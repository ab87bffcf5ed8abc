"""Whether mail and pushes leave the site."""

import smtplib
from datetime import timedelta
from email.utils import parseaddr
from typing import Any

from django.conf import settings
from django.core.mail import get_connection
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.selectors import verified_address
from games.notifications.models import PushSubscription
from games.owner.selectors import outcome_of, owners
from sleepingqueens.runtime import mail_folder
from sleepingqueens.runtime.failures import Failure
from sleepingqueens.runtime.mail_failures import failure_of

from .verdicts import WAIT_SECONDS, State, Verdict, when

_EXAMPLE = "EMAIL_URL=smtp+tls://NAME:PASSWORD@SERVER:587"


def mail() -> Verdict:
    if mail_folder.is_in_use():
        return Verdict(
            State.OFF,
            _("No e-mail is sent, so nobody gets reminders, codes or reset links that way."),
            _("Add your mail provider’s server to the settings:"),
            _EXAMPLE,
        )
    last = outcome_of("mail")
    if failure := _knock(with_a_recipient=last.worked_at is None):
        return mail_failed(failure)
    if last.cause == "refused":  # only a whole mail can show that this has passed
        return mail_failed(Failure(last.cause, last.detail))
    if last.worked_at is None:
        return Verdict(State.WORKS, _("The mail server lets us in. No mail has been sent yet."))
    says = _("The mail server lets us in. The last mail left on %(when)s.")
    return Verdict(State.WORKS, says % {"when": when(last.worked_at)})


def mail_failed(failure: Failure) -> Verdict:
    says, advice, to_type = {
        "unreachable": (
            _("The mail server cannot be reached."),
            _("Check its name and port. Some hosts block mail ports until you ask them."),
            "",
        ),
        "insecure": (
            _("The mail server offers no safe connection that we can trust on that port."),
            _("Use the port that your provider names, mostly 587 or 465, in this setting:"),
            "EMAIL_URL",
        ),
        "sign_in": (
            _("The mail server refuses our name or password."),
            _("Many providers want an app password in place of your own. Correct this setting:"),
            "EMAIL_URL",
        ),
        "refused": (
            _("The mail server refuses our mail."),
            _(
                "It may want a name and a password, or another sender than this. Afterwards, send a test."
            ),
            f"SQ_MAIL_FROM={parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}",
        ),
    }[failure.cause]
    return Verdict(State.FAILS, says, advice, to_type, failure.detail)


def _knock(*, with_a_recipient: bool) -> Failure | None:
    """Goes as far as a mail would, short of its text."""
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    recipient = next(filter(None, map(verified_address, owners())), sender)
    backend: Any = get_connection(timeout=WAIT_SECONDS)
    try:
        with backend:
            server: smtplib.SMTP = backend.connection
            server.ehlo_or_helo_if_needed()
            code, said = server.mail(sender)
            if code != 250:
                raise smtplib.SMTPSenderRefused(code, said, sender)
            if with_a_recipient and (answer := server.rcpt(recipient))[0] >= 400:
                raise smtplib.SMTPRecipientsRefused({recipient: answer})
    except (OSError, ValueError) as error:
        return failure_of(error)
    return None


def push() -> Verdict:
    last, browsers = outcome_of("push"), PushSubscription.objects.count()
    if not browsers and not settings.HTTPS:
        return Verdict(State.OFF, _("Browsers allow them only at an address with HTTPS."))
    # One old failure says little: its nudge may have gone stale before a second try.
    is_news = last.failures and last.at > timezone.now() - timedelta(minutes=10)
    if browsers and (is_news or last.failures >= 3):
        return Verdict(
            State.FAILS,
            _("The browsers’ push services did not take the last notification."),
            _("This server must be allowed to call out on port 443, and its clock must be right."),
            detail=last.detail,
        )
    if last.worked_at is None:
        return Verdict(
            State.UNTRIED, _("None has been sent yet. Each player turns them on in Settings.")
        )
    return Verdict(
        State.WORKS, _("The last one left on %(when)s.") % {"when": when(last.worked_at)}
    )
