import pytest

from tests.sites import new_site


@pytest.fixture
def site(tmp_path, request):
    """A site that is not started yet."""
    with new_site(tmp_path, request) as site:
        yield site
