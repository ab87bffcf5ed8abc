"""A backup that 1.0.0 wrote, of games that people left: to bots, early, all at once, and late."""

import pytest

from tests.positions import DATA
from tools.servers import addresses
from tools.stack import Stack

COMPARE = """
from games.stats.services.rebuilding import rebuild
from tests.stats.test_ledger import figures
migrated = figures()
rebuild()
assert figures() == migrated, (figures(), migrated)
ada = Standing.objects.get(user__username="ada")
print(ada.best_streak, ada.tally["games:4"], ada.rated_games, ada.rated_opponents)
"""


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_migrated_totals_are_those_that_rebuild_gives(database, tmp_path, request):
    servers = addresses(*request.getfixturevalue("real_servers")) if database != "sqlite" else {}
    site = Stack(tmp_path, servers)
    site.manage("restore", str(DATA / "leavers-1.0.0.gz"))
    assert "agree with their logs" in site.manage("verify").stdout
    assert site.python(COMPARE) == "3 1 6 2"
