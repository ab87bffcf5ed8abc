import asyncio

import pytest

from sleepingqueens.runtime.web.programs import AT_ONCE, Programs


@pytest.mark.parametrize("status", [200, 429])
def test_a_request_that_had_to_queue_is_told_to_connect_anew_unless_it_is_refused(status):
    async def django(scope, receive, send):
        await asyncio.sleep(0)
        await send({"type": "http.response.start", "status": status, "headers": []})

    async def receive():
        return {"type": "http.request"}

    async def rush():
        programs, closed = Programs(django), []

        async def send(message):
            closed.append((b"connection", b"close") in message["headers"])

        scope = {"path": "/api/v1/me"}
        await asyncio.gather(*(programs(scope, receive, send) for _ in range(AT_ONCE + 1)))
        return closed

    assert asyncio.run(rush()) == [False] * AT_ONCE + [status == 200]
