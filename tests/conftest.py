import gc
import os
import shutil
from datetime import UTC, datetime
from random import Random

import hypothesis
import pytest
import time_machine
from django.conf import settings
from django.utils import translation

from tests.helpers import Clock, make_user
from tests.sites import ON_SERVERS, empty_database
from tools import servers

hypothesis.settings.register_profile("quick", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("quick")
# These files start first, so that no core is left idle at the end.
LONGEST = {
    "test_a_server.py",
    "test_everyone.py",
    "test_scale_out.py",
    "test_upgrades.py",
    "test_serve.py",
    "test_playing.py",
    "test_hangs.py",
    "test_data.py",
}


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if {"real_servers", "site"} & set(item.fixturenames):
            item.add_marker("stack")
        if item.get_closest_marker("stack") and not item.get_closest_marker("quick"):
            item.add_marker("slow")
    items.sort(key=lambda item: item.path.name not in LONGEST)


def pytest_collection_finish():
    # Otherwise much of a run goes on walking modules and tests, which are never garbage.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("SKIP_NOTHING"):
        report.outcome = "failed"
        report.longrepr = f"Skipping is not allowed here: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    if not ON_SERVERS:
        shutil.copy(empty_database(), settings.DATABASES["default"]["TEST"]["NAME"])


@pytest.fixture(scope="session")
def django_db_keepdb():
    return not ON_SERVERS


@pytest.fixture(autouse=True)
def english():
    translation.activate("en")


@pytest.fixture(autouse=True)
def predictable_bots(monkeypatch):
    for service in ("bot_turns", "leaving", "turns"):
        monkeypatch.setattr(f"games.play.services.{service}.Random", lambda seed=0: Random(seed))


@pytest.fixture
def ada(db):
    return make_user("ada")


@pytest.fixture
def bo(db):
    return make_user("bo")


@pytest.fixture
def cy(db):
    return make_user("cy")


@pytest.fixture
def clock(db):
    """A Monday noon that moves only when told to."""
    with time_machine.travel(datetime(2027, 3, 1, 12, tzinfo=UTC), tick=False) as traveller:
        yield Clock(traveller)


@pytest.fixture(scope="session")
def real_servers():
    if not servers.are_installed():
        pytest.skip("PostgreSQL and Redis are not installed")
    with servers.running() as running:
        yield running
