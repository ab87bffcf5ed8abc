"""Web Push. Its libraries are imported when first needed, which keeps idle processes small."""

import base64
import json
import re
from collections.abc import Sequence
from email.utils import parseaddr
from fnmatch import fnmatchcase
from urllib.parse import urlsplit

from django.conf import settings

from accounts.keys import shared_key
from accounts.models import User
from accounts.sessions import is_signed_in
from games.notifications.kinds import Kind
from sleepingqueens.runtime import hooks
from sleepingqueens.runtime.failures import Failure
from sleepingqueens.runtime.outbox import SendFailed, SendRefused

TIMEOUT_SECONDS = 5
KEEP_SECONDS = 24 * 3600
_GONE = (404, 410)
_REFUSED = (400, 401, 403, 413)
_PUBLIC_HOST = re.compile(r"([a-z0-9-]+\.)+(?!local$|localhost$|invalid$)[a-z][a-z0-9-]+")
# Strict, so that no URL parser can read another host out of it than we do.
_ENDPOINT = re.compile(r"(https?://[a-z0-9.-]+(?::\d+)?)/[!-\[\]-~]{1,1400}")


def is_known_service(endpoint: str) -> bool:
    match = _ENDPOINT.fullmatch(endpoint)
    return bool(match and any(fnmatchcase(match[1], known) for known in settings.PUSH_ORIGINS))


def are_keys(p256dh: str, auth: str) -> bool:
    from cryptography.hazmat.primitives.asymmetric import ec

    if not (re.fullmatch(r"[\w=-]{87,88}", p256dh) and re.fullmatch(r"[\w=-]{22,24}", auth)):
        return False
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decode(p256dh))
        return len(_decode(auth)) == 16
    except ValueError:
        return False


def public_key() -> str:
    return _key_pair()[1]


def contact() -> str:
    """Whom a push service may write to. Apple's refuses a host such as `localhost`."""
    address = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    if _PUBLIC_HOST.fullmatch(address.rpartition("@")[2].lower()):
        return f"mailto:{address}"
    host = urlsplit(settings.BASE_URL).hostname or ""
    return f"https://{host}" if _PUBLIC_HOST.fullmatch(host) else "mailto:nobody@example.org"


def send(user: User, kinds: Sequence[Kind]) -> bool:
    """To each of the player's browsers. It is tried again only if none of them took it."""
    import requests
    from pywebpush import WebPushException, webpush

    (kind,) = kinds
    notice = kind.notice()
    body = " ".join(filter(None, [notice.highlight, *notice.details]))
    link = settings.BASE_URL + kind.path()  # it need not say for whom: only their browsers get it
    message = {"title": notice.headline, "body": body, "url": link, "tag": kind.topic}
    sent, failure, may_pass = False, None, False
    with requests.Session() as session:
        session.max_redirects = 0  # a redirect could lead anywhere
        for browser in user.push_subscriptions.select_related("session"):
            if browser.session and not is_signed_in(browser.session, user):
                browser.delete()
                continue
            if not is_known_service(browser.endpoint):
                continue
            try:
                webpush(
                    {
                        "endpoint": browser.endpoint,
                        "keys": {"p256dh": browser.p256dh, "auth": browser.auth},
                    },
                    json.dumps(message, ensure_ascii=False),
                    vapid_private_key=_key_pair()[0],
                    vapid_claims={"sub": contact()},
                    headers={"Urgency": "high", "Topic": kind.topic},
                    ttl=KEEP_SECONDS,
                    timeout=TIMEOUT_SECONDS,
                    requests_session=session,
                )
                sent = True
            except (WebPushException, requests.RequestException) as error:
                status = getattr(error.response, "status_code", None)
                if status in _GONE:
                    browser.delete()
                else:
                    failure = f"{type(error).__name__} {status or ''}"
                    may_pass |= status not in _REFUSED
    if sent or failure:
        hooks.tried_to_send("push", None if sent else Failure("refused", failure))
    if failure and not sent:
        raise (SendFailed if may_pass else SendRefused)(failure)
    return sent


def _key_pair() -> list[str]:
    return shared_key("push", _new_key_pair).split()


def _new_key_pair() -> str:
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = ec.generate_private_key(ec.SECP256R1())
    private = key.private_numbers().private_value.to_bytes(32)
    public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return " ".join(base64.urlsafe_b64encode(k).decode().rstrip("=") for k in (private, public))


def _decode(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")
