import socket
from argparse import SUPPRESS, ArgumentParser
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand

from sleepingqueens.runtime import environment
from sleepingqueens.runtime.processes import startup


class Command(BaseCommand):
    help = "Run one web process."
    requires_system_checks: list[str] = []  # `migrate` has run them

    def add_arguments(self, parser: ArgumentParser) -> None:
        startup.add_address_arguments(parser)
        parser.add_argument("--fd", type=int, help=SUPPRESS)

    def handle(self, *, host: str, port: int, fd: int | None, **options: Any) -> None:
        startup.guard_process()
        listener = startup.listen(host, port) if fd is None else socket.socket(fileno=fd)
        startup.require_migrated_database()
        if not environment.text("SQ_BASE_URL"):
            name = "127.0.0.1" if host == "0.0.0.0" else "::1" if host == "::" else host
            name = f"[{name}]" if ":" in name else name
            settings.BASE_URL = f"http://{name}:{listener.getsockname()[1]}"
            settings.ALLOWED_HOSTS.append(name)
        config = uvicorn.Config(
            "sleepingqueens.asgi:application",
            lifespan="on",
            log_config=None,
            access_log=False,  # addresses are invitations, so they stay out of logs
            server_header=False,
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            ws_ping_interval=180,
            ws_max_size=1024,
            ws_per_message_deflate=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=3,
        )
        uvicorn.Server(config).run(sockets=[listener])
