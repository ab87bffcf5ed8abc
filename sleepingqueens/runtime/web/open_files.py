"""Each browser costs a file, and many systems start a process with room for only 256 or 1024."""

import resource
from contextlib import suppress

from sleepingqueens.runtime.live.hub import TOO_MANY_STREAMS

from .asgi_types import App, Receive, Scope, Send


def raise_limit() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (2**20, 10_240):  # macOS calls its hard limit infinite, and may refuse more
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 <= soft < allowed:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
                return


def leaving_room_for_pages(hub: App) -> App:
    """Waiting browsers get half the files. Later ones poll, and pages keep working for all."""
    waiting = 0

    async def admit(scope: Scope, receive: Receive, send: Send) -> None:
        nonlocal waiting
        if 0 <= resource.getrlimit(resource.RLIMIT_NOFILE)[0] // 2 <= waiting:
            await receive()
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": TOO_MANY_STREAMS})
            return
        waiting += 1
        try:
            await hub(scope, receive, send)
        finally:
            waiting -= 1

    return admit
