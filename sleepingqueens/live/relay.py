"""Carries signals between processes: over Redis, or else as datagrams on the loopback address."""

import asyncio
import socket
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

from .topics import EVERYTHING

if TYPE_CHECKING:
    import redis

CHANNEL = "sleepingqueens.live"
RETRY_SECONDS = 2
Deliver = Callable[[str], None]


def publish(message: str) -> None:
    """Send space-separated signals, each `topic` or `topic=version`, to every web process."""
    if settings.REDIS_URL:
        redis_client().publish(CHANNEL, message)
        return
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
        for listener in _listeners().glob("*"):
            sender.sendto(message.encode(), ("127.0.0.1", int(listener.name)))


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


async def _listen_to_redis(deliver: Deliver) -> None:
    from redis import RedisError
    from redis.asyncio import Redis

    while True:
        try:
            client = Redis.from_url(settings.REDIS_URL, socket_connect_timeout=1)
            async with client, client.pubsub() as subscription:
                await subscription.subscribe(CHANNEL)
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


def _listeners() -> Path:
    return settings.DATA_DIR / "listeners"


async def _listen_on_loopback(deliver: Deliver) -> None:
    class Receiver(asyncio.DatagramProtocol):
        def datagram_received(self, data: bytes, addr: object) -> None:
            deliver(data.decode(errors="replace"))

    _listeners().mkdir(parents=True, exist_ok=True)
    _forget_dead_listeners()
    loop = asyncio.get_running_loop()
    transport, _ = await loop.create_datagram_endpoint(Receiver, local_addr=("127.0.0.1", 0))
    sign = _listeners() / str(transport.get_extra_info("sockname")[1])
    sign.touch()
    try:
        await asyncio.Future()
    finally:
        sign.unlink(missing_ok=True)
        transport.close()


def _forget_dead_listeners() -> None:
    for sign in _listeners().glob("*"):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            try:
                probe.bind(("127.0.0.1", int(sign.name)))
            except OSError:
                continue  # still in use
        sign.unlink(missing_ok=True)
