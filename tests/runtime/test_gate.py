import asyncio

import pytest
import time_machine

from sleepingqueens.runtime.live.relay import redis_client
from sleepingqueens.runtime.web.gate import Gate
from tests.helpers import client_of, make_user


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
    monkeypatch.setattr("sleepingqueens.runtime.web.gate.BODY_SECONDS", 0.05)
    sent = []

    async def drip():
        await asyncio.sleep(0.01)
        return {"type": "http.request", "body": b"x", "more_body": True}

    async def send(message):
        sent.append(message)

    asyncio.run(asyncio.wait_for(Gate(page)({"path": "/", "headers": []}, drip, send), 10))
    assert sent[0]["status"] == 408 and b"too long to arrive" in sent[1]["body"]


def refusal(path="/records/", **headers):
    sent = []

    async def send(message):
        sent.append(message)

    headers = {"content_length": "9999999", "host": "queens.test", **headers}
    pairs = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    asyncio.run(Gate(page)({"method": "POST", "path": path, "headers": pairs}, None, send))
    assert sent[0]["status"] == 413
    return sent[1]["body"].decode()


@pytest.mark.parametrize(
    ("path", "referer", "back"),
    [
        ("/records/", "", "/records/"),
        (
            "/accounts/login/",
            "http://queens.test/accounts/login/?next=/a",
            "/accounts/login/?next=/a",
        ),
        ("/games/quick/", "http://elsewhere.test/trap/", "/"),
        ("/games/quick/", "http://queens.test//elsewhere.test/", "/"),
        ("/games/quick/", "http://[", "/"),
    ],
)
def test_a_refusal_is_a_page_with_a_way_back_on_this_site(path, referer, back):
    assert f'<a class="button" href="{back}">' in refusal(path, referer=referer)


@pytest.mark.parametrize(
    ("headers", "language"),
    [
        ({"accept_language": "it, ko;q=0.8, en;q=0.5"}, "ko"),
        ({"accept_language": "en", "cookie": "django_language=ko"}, "ko"),
        ({"accept_language": "ko", "cookie": "django_language=en"}, "en"),
    ],
)
def test_a_refusal_is_in_the_browsers_language(headers, language):
    assert f'<html lang="{language}">' in refusal(**headers)


def test_a_refusal_is_in_the_accounts_language(transactional_db):
    session = client_of(make_user("ada", language="ko")).cookies["sessionid"].value
    assert "돌아가서" in refusal(cookie=f"sessionid={session}", accept_language="en")


def test_a_refused_fragment_is_no_whole_page():
    assert refusal(hx_request="true").startswith("That is too much data")
