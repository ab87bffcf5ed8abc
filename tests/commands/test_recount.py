"""A backup that 1.0.0 wrote, of games that people left: to bots, early, all at once, and late."""

import pytest

from tests.positions import DATA
from tools.servers import addresses
from tools.stack import Stack

COMPARE = """
from games.stats.services import rebuilding
from tests.stats.test_ledger import figures

def older_figures():
    "Without those that only the rebuild after an upgrade adds."
    standings, ratings, _months, *rest = figures()
    months = Month.objects.filter(games__gt=0).values_list("user", "month", "games", "wins", "above_chance")
    def plain(value):
        if isinstance(value, dict):
            return {key: plain(part) for key, part in value.items() if not key.startswith("kings")}
        return [plain(part) for part in value] if isinstance(value, list | tuple) else value
    return plain([standings, ratings, sorted(months), *rest])

migrated = older_figures()
rebuilding.run_due()
assert SiteStats.objects.get().tally["kings:people"] and not Rebuild.objects.exists()
assert older_figures() == migrated, (older_figures(), migrated)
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
