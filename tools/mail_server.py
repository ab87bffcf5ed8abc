"""An SMTP server on the loopback address that keeps what it is sent."""

import email
import email.policy
from typing import Any, Self

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import MISSING

from .stack import free_port


class MailServer:
    def __init__(self, **options: Any) -> None:
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.mails: list[Any] = []
        self.refusing = False
        self.answers: dict[str, str] = {}  # refusals, for the steps MAIL, RCPT and DATA
        self._controller = Controller(
            self, hostname="127.0.0.1", port=self.port, server_hostname="localhost", **options
        )

    def __enter__(self) -> Self:
        self._controller.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._controller.stop()

    async def handle_MAIL(self, server: Any, session: Any, envelope: Any, *sent: Any) -> Any:
        return self.answers.get("MAIL", MISSING)

    async def handle_RCPT(self, server: Any, session: Any, envelope: Any, *sent: Any) -> Any:
        return self.answers.get("RCPT", MISSING)

    async def handle_DATA(self, server: Any, session: Any, envelope: Any) -> str:
        if self.refusing or "DATA" in self.answers:
            return self.answers.get("DATA", "451 Try again later")
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"
