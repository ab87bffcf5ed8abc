import pytest

from games.api.views import guards
from tests.api.helpers import make_bot


@pytest.fixture(autouse=True)
def fresh_limits():
    guards._paid_until.clear()


@pytest.fixture
def robo(ada):
    return make_bot(ada)
