"""Carries signals between processes: over Redis, or else as datagrams on the loopback address."""

import asyncio
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from django.conf import settings

from sleepingqueens.runtime.processes import loopback

from .topics import EVERYTHING

if TYPE_CHECKING:
    import redis

RETRY_SECONDS = 2
Deliver = Callable[[str], None]


def publish(message: str) -> None:
    """Send space-separated signals, each `topic` or `topic=version`, to every web process."""
    if settings.REDIS_URL:
        redis_client().publish(_channel(), message)
        return
    loopback.send(_listeners(settings.DATA_DIR), message.encode())


async def listen(deliver: Deliver) -> None:
    await (_listen_to_redis if settings.REDIS_URL else _listen_on_loopback)(deliver)


@cache
def redis_client() -> "redis.Redis":
    import redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    return redis.Redis.from_url(
        settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1, retry=Retry(NoBackoff(), 1)
    )


def _channel() -> str:
    """Redis keeps keys apart by database, but not channels."""
    return f"sleepingqueens.runtime.live.{int(urlsplit(settings.REDIS_URL).path[1:])}"


async def _listen_to_redis(deliver: Deliver) -> None:
    from redis import RedisError
    from redis.asyncio import Redis

    while True:
        try:
            client = Redis.from_url(settings.REDIS_URL, socket_connect_timeout=1)
            async with client, client.pubsub() as subscription:
                await subscription.subscribe(_channel())
                pinged = False
                while (message := await subscription.get_message(timeout=5)) or not pinged:
                    pinged = message is None
                    if message is None:
                        await subscription.ping()
                    elif message["type"] == "message":
                        deliver(message["data"].decode())
                    elif message["type"] == "subscribe":
                        deliver(EVERYTHING)
        except (RedisError, OSError):
            pass
        deliver(EVERYTHING)  # while Redis is away, this is how browsers keep up
        await asyncio.sleep(RETRY_SECONDS)


@cache
def _listeners(data_dir: Path) -> Path:
    """Named for its own path, so that a copy of the data folder does not signal the original."""
    return data_dir / "listeners" / sha256(bytes(data_dir)).hexdigest()[:12]


async def _listen_on_loopback(deliver: Deliver) -> None:
    class Receiver(asyncio.DatagramProtocol):
        def datagram_received(self, data: bytes, addr: object) -> None:
            deliver(data.decode(errors="replace"))

    with loopback.listening(_listeners(settings.DATA_DIR)) as listener:
        loop = asyncio.get_running_loop()
        transport, _ = await loop.create_datagram_endpoint(Receiver, sock=listener.dup())
        try:
            await asyncio.Future()
        finally:
            transport.close()
