import socket
from argparse import SUPPRESS, ArgumentParser
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand

from sleepingqueens import startup
from sleepingqueens.supervisor import follow_supervisor


class Command(BaseCommand):
    help = "Run one web process."

    def add_arguments(self, parser: ArgumentParser) -> None:
        startup.add_address_arguments(parser)
        parser.add_argument("--fd", type=int, help=SUPPRESS)

    def handle(self, *, host: str, port: int, fd: int | None, **options: Any) -> None:
        follow_supervisor()
        listener = startup.listen(host, port) if fd is None else socket.socket(fileno=fd)
        startup.require_migrated_database()
        config = uvicorn.Config(
            "sleepingqueens.asgi:application",
            lifespan="on",
            log_config=None,
            access_log=False,  # addresses are invitations, so they stay out of logs
            server_header=False,
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            ws_ping_interval=60,
            ws_max_size=1024,
            ws_per_message_deflate=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=3,
        )
        uvicorn.Server(config).run(sockets=[listener])
