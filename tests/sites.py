"""Real running sites for tests."""

import os

from tools.servers import addresses
from tools.stack import Stack


def new_site(folder, request):
    """On the same kind of database and broker as the rest of this run."""
    on_servers = os.environ.get("DATABASE_URL")
    return Stack(folder, addresses(*request.getfixturevalue("real_servers")) if on_servers else {})
