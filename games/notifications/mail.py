from collections.abc import Sequence
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.core.signing import BadSignature, Signer
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.expected import meant_for
from accounts.letters import is_permanent
from accounts.models import User
from accounts.selectors import verified_address
from sleepingqueens.runtime.mail_folder import PLAYER_HEADER

from . import SendFailed, SendRefused
from .wording import Notice

_SALT = "unsubscribe"


def unsubscribe_token(user: User) -> str:
    return Signer(salt=_SALT, sep=".").sign(str(user.pk))


def read_unsubscribe_token(token: str) -> int | None:
    try:
        return int(Signer(salt=_SALT, sep=".").unsign(token))
    except BadSignature:
        return None


def send(user: User, notices: Sequence[Notice]) -> bool:
    """One mail for all the notices. False if there is no verified address to send it to."""
    address = verified_address(user)
    if address is None:
        return False
    unsubscribe = settings.BASE_URL + reverse("unsubscribe", args=[unsubscribe_token(user)])
    context = {
        "name": user.name,
        "notices": notices,
        "unsubscribe": unsubscribe,
        "preferences": settings.BASE_URL + meant_for(user.username, reverse("settings")),
    }
    subject = notices[0].headline
    if len(notices) > 1:
        subject = _("News from %(count)s of your games") % {"count": len(notices)}
    # The same nudges get the same id, so a mailbox can drop a repeat after a crash.
    identity = salted_hmac("mail", " ".join(notice.key for notice in notices)).hexdigest()[:24]
    mail = EmailMultiAlternatives(
        subject,
        render_to_string("mail/nudge.txt", context),
        to=[address],
        headers={
            "Message-ID": f"<{identity}@{urlsplit(settings.BASE_URL).hostname}>",
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
            PLAYER_HEADER: str(user.pk),
        },
    )
    mail.attach_alternative(render_to_string("mail/nudge.html", context), "text/html")
    try:
        mail.send()
    except (OSError, ValueError) as error:  # smtplib's errors too
        raise (SendRefused if is_permanent(error) else SendFailed)(type(error).__name__) from error
    return True
