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
from accounts.models import User
from accounts.selectors import verified_address
from games.notifications.kinds import Kind
from sleepingqueens.runtime.mail_folder import PLAYER_HEADER
from sleepingqueens.runtime.outbox import send_mail

_SALT = "unsubscribe"


def unsubscribe_token(user: User) -> str:
    return Signer(salt=_SALT, sep=".").sign(str(user.pk))


def read_unsubscribe_token(token: str) -> int | None:
    try:
        return int(Signer(salt=_SALT, sep=".").unsign(token))
    except BadSignature:
        return None


def send(user: User, kinds: Sequence[Kind]) -> bool:
    """One mail for them all. False if there is no verified address to send it to."""
    address = verified_address(user)
    if address is None:
        return False
    notices = [kind.notice() for kind in kinds]
    unsubscribe = settings.BASE_URL + reverse("unsubscribe", args=[unsubscribe_token(user)])
    context = {
        "name": user.name,
        "notices": list(zip(notices, kinds, strict=True)),
        "unsubscribe": unsubscribe,
        "preferences": settings.BASE_URL + meant_for(user.username, reverse("settings")),
    }
    subject = notices[0].headline
    if len(kinds) > 1 and all(kind.nudge.game_id for kind in kinds):
        subject = _("News from %(count)s of your games") % {"count": len(kinds)}
    elif len(kinds) > 1:
        subject = _("%(headline)s, and more news") % {"headline": subject}
    # The same nudges get the same id, so a mailbox can drop a repeat after a crash.
    identity = salted_hmac("mail", " ".join(str(kind.nudge.pk) for kind in kinds)).hexdigest()[:24]
    mail = EmailMultiAlternatives(
        subject,
        render_to_string("notifications/mail.txt", context),
        to=[address],
        headers={
            "Message-ID": f"<{identity}@{urlsplit(settings.BASE_URL).hostname}>",
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            PLAYER_HEADER: str(user.pk),
        },
    )
    mail.attach_alternative(render_to_string("notifications/mail.html", context), "text/html")
    send_mail(mail)
    return True
