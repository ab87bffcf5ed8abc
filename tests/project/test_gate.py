import asyncio

import time_machine

from sleepingqueens.gate import Gate
from sleepingqueens.live.relay import redis_client


async def page(scope, receive, send):
    await send({"type": "http.response.start", "status": 200})


def statuses(gate, count):
    found = []

    async def receive():
        return {"type": "http.request"}

    async def send(message):
        found.append(message.get("status"))

    async def ask():
        for _ in range(count):
            await gate({"path": "/", "headers": [], "client": ("127.0.0.1", 1)}, receive, send)

    asyncio.run(ask())  # which also waits for the reports to Redis
    return set(found) - {None}


def test_web_processes_share_one_request_limit(settings, real_servers):
    settings.REDIS_URL, settings.REQUESTS_PER_SECOND = real_servers[1].url, 12
    redis_client.cache_clear()
    first, second = Gate(page), Gate(page)
    with time_machine.travel(1_800_000_000, tick=False) as clock:
        assert statuses(first, 100) == statuses(second, 49) == {200}
        statuses(second, 1)
        assert statuses(second, 1) == {429}
        clock.shift(10)
        assert statuses(second, 1) == {200}
    redis_client.cache_clear()


def test_a_body_that_dawdles_gets_408_and_no_thread(monkeypatch):
    monkeypatch.setattr("sleepingqueens.gate.BODY_SECONDS", 0.05)
    sent = []

    async def drip():
        await asyncio.sleep(0.01)
        return {"type": "http.request", "body": b"x", "more_body": True}

    async def send(message):
        sent.append(message)

    asyncio.run(asyncio.wait_for(Gate(page)({"path": "/", "headers": []}, drip, send), 10))
    assert sent[0]["status"] == 408 and b"too long to arrive" in sent[1]["body"]
