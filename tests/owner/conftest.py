import pytest

from games.owner import selectors, tasks
from games.owner.checks import machine
from games.owner.services import outcomes
from tests.helpers import make_user
from tools.mail_server import MailServer


@pytest.fixture
def owner(clock, monkeypatch, settings, tmp_path):
    """Of a site that has been up for a while, and whose workers answer."""
    monkeypatch.setattr(machine.app, "send_task", lambda task, args, **_: tasks.answer(*args))
    monkeypatch.setattr(selectors, "has_just_started", lambda: False)
    outcomes.note(selectors.ROUND)
    settings.REDIS_URL = ""
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    settings.EMAIL_BACKEND = "sleepingqueens.runtime.mail_folder.EmailBackend"
    return make_user("mum", mail=True, is_staff=True, is_superuser=True)


@pytest.fixture
def smtp(owner, settings):
    with MailServer() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server
