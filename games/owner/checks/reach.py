"""Asks the site at its public address, as a browser would."""

import socket
import ssl
from contextlib import closing
from datetime import UTC, datetime
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.owner.selectors import site_id
from games.play.models import Pulse
from games.play.services.downtime import SILENCE
from sleepingqueens.runtime import environment

from .verdicts import WAIT_SECONDS, State, Verdict, when


def address() -> Verdict:
    if not _has_an_address():
        is_running = Pulse.objects.filter(at__gt=timezone.now() - SILENCE).exists()
        return _at_home() if is_running else _not_running(_("The site is not running."))
    try:
        status, body, certificate = _ask()
    except (OSError, HTTPException) as error:
        return _unreachable(error)._replace(detail=str(error))
    if fault := _wrong_answer(status, body):
        return fault
    return _with_certificate(certificate) if certificate else _at_home()


def live() -> Verdict:
    from websockets import WebSocketException
    from websockets.sync.client import connect

    if not _has_an_address():
        return Verdict(State.OFF, _("There is no public address, and so no proxy to try."))
    try:
        url = f"ws{settings.BASE_URL.removeprefix('http')}/live/?game=check"
        with connect(url, proxy=None, open_timeout=WAIT_SECONDS, close_timeout=1) as line:
            line.recv(WAIT_SECONDS)
    except (OSError, WebSocketException) as error:
        if address().state == State.FAILS:
            return Verdict(State.UNTRIED, _("This can be tried once the address works."))
        return Verdict(
            State.FAILS,
            _("Live connections do not get through, so moves show late."),
            _("Have the proxy in front of the site pass WebSockets on."),
            detail=str(error),
        )
    return Verdict(State.WORKS, _("Moves reach other players at once."))


def _has_an_address() -> bool:
    """With none set, only `serve` knows it. In a worker's own container, 127.0.0.1 is not the web."""
    is_loopback = urlsplit(settings.BASE_URL).hostname in ("127.0.0.1", "localhost", "::1")
    is_elsewhere = settings.REDIS_URL and is_loopback and not settings.HTTPS
    return bool(environment.text("SQ_BASE_URL")) and not is_elsewhere


def _ask() -> tuple[int, str, Any]:
    kind = HTTPSConnection if settings.HTTPS else HTTPConnection
    with closing(kind(urlsplit(settings.BASE_URL).netloc, timeout=WAIT_SECONDS)) as server:
        server.request("GET", reverse("site_id"))
        certificate = server.sock.getpeercert() if isinstance(server.sock, ssl.SSLSocket) else None
        answer = server.getresponse()
        return answer.status, answer.read(100).decode("latin1"), certificate


def _unreachable(error: Exception) -> Verdict:
    names = {"address": settings.BASE_URL}
    if isinstance(error, socket.gaierror):
        return Verdict(
            State.FAILS,
            _("The name in %(address)s leads nowhere.") % names,
            _("Where you bought the name, renew it if it ran out, and point it at this server."),
        )
    if isinstance(error, ssl.SSLError):
        return _not_certified(_("%(address)s has no certificate that browsers trust.") % names)
    return Verdict(
        State.FAILS,
        _("Nothing answers at %(address)s.") % names,
        _("Start the site and its proxy, and let the port through any firewall."),
        "sudo systemctl restart sleepingqueens caddy" if settings.IS_INSTALLED else "",
    )


def _wrong_answer(status: int, body: str) -> Verdict | None:
    names = {"address": settings.BASE_URL}
    if status in (502, 503, 504):
        return _not_running(_("The proxy answers at %(address)s, but the site does not.") % names)
    if status == 301 and settings.HTTPS:
        return Verdict(
            State.FAILS,
            _("%(address)s sends browsers round in circles.") % names,
            _("The proxy must send X-Forwarded-Proto, and its address be in this setting:"),
            "SQ_TRUSTED_PROXIES",
        )
    if body != site_id():
        return Verdict(
            State.FAILS,
            _("Something other than this site answers at %(address)s.") % names,
            _("Point the name and the proxy at this site, or correct this setting:"),
            "SQ_BASE_URL",
            f"HTTP {status}",
        )
    return None


def _with_certificate(certificate: Any) -> Verdict:
    start, end = (
        datetime.fromtimestamp(ssl.cert_time_to_seconds(certificate[edge]), UTC)
        for edge in ("notBefore", "notAfter")
    )
    names = {"address": settings.BASE_URL, "when": when(end)}
    # Caddy renews with a third of its life left, so by a sixth that has failed for a while.
    if end - timezone.now() < (end - start) / 6:
        return _not_certified(
            _("The certificate of %(address)s runs out on %(when)s, and was not renewed.") % names
        )
    return Verdict(
        State.WORKS, _("%(address)s answers, with a certificate good until %(when)s.") % names
    )


def _not_certified(says: str) -> Verdict:
    advice = _("The name must point at this server, and ports 80 and 443 be open. To see why:")
    return Verdict(State.FAILS, says, advice, "sudo journalctl -u caddy -n 30")


def _at_home() -> Verdict:
    return Verdict(
        State.OFF,
        _("The site runs with no HTTPS, which suits only this computer or a home network."),
        _("To play from far away, follow the first page of the manual:"),
        "docs/hosting.md",
    )


def _not_running(says: str) -> Verdict:
    start = "sudo systemctl restart sleepingqueens" if settings.IS_INSTALLED else "make run"
    return Verdict(State.FAILS, says, _("Start it:"), start)
