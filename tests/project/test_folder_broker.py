from pathlib import Path
from queue import Empty

import pytest
from kombu import Connection

from sleepingqueens.folder_broker import Transport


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
