from pathlib import Path
from queue import Empty
from threading import Timer

import pytest
from celery import signals
from kombu import Connection

from sleepingqueens.runtime.folder_broker import Transport


@pytest.fixture
def channel(tmp_path):
    options = {"data_folder_in": str(tmp_path)}
    with Connection(transport=Transport, transport_options=options) as connection:
        yield connection.channel()


def test_a_worker_cannot_take_a_message_that_is_half_written(channel, monkeypatch):
    def write_slowly(path, text):
        with path.open("w") as file:
            print(text[:5], end="", file=file, flush=True)
            with pytest.raises(Empty):
                channel._get("bots")
            file.write(text[5:])
        halves.append(path)

    halves = []
    monkeypatch.setattr(Path, "write_text", write_slowly)
    channel._put("bots", {"body": "a turn"})
    assert halves and channel._get("bots") == {"body": "a turn"}
    with pytest.raises(Empty):
        channel._get("bots")


def test_an_idle_worker_does_not_look_until_a_sender_wakes_it(channel, monkeypatch):
    monkeypatch.setattr("sleepingqueens.runtime.folder_broker.LOOK_SECONDS", 600)
    looks, taken, get = [], [], channel._get
    monkeypatch.setattr(channel, "_get", lambda queue, **_: looks.append(queue) or get(queue))
    channel.basic_consume("bots", True, lambda message: taken.append(message.body), "tag")
    message = {"body": "a turn", "properties": {"delivery_tag": "1"}}
    Timer(0.3, channel._put, ("bots", message)).start()
    channel.connection.drain_events(channel.connection, timeout=60)
    assert len(taken) == 1 and len(looks) <= 2


def test_a_worker_that_is_told_to_stop_waits_for_no_more_work(channel, monkeypatch):
    monkeypatch.setattr("sleepingqueens.runtime.folder_broker.LOOK_SECONDS", 600)
    channel.basic_consume("bots", True, pytest.fail, "tag")
    Timer(0.3, signals.worker_shutting_down.send, ("worker",)).start()
    for _ in range(2):  # Celery asks once more
        with pytest.raises(TimeoutError):
            channel.connection.drain_events(channel.connection)
