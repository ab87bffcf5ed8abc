from tests.sites import site_on_servers

CHECK = """
from games.notifications.models import Nudge
from sleepingqueens.runtime.database.prepared import Prepared
from tools import plans
@Prepared
def careless(now):
    return Nudge.objects.filter(due_at__lte=now)[:1]
print(*plans.complaints(), sep="\\n")
"""


def test_no_prepared_query_reads_a_large_table_whole_but_one_that_is_planted(
    tmp_path, real_servers
):
    site = site_on_servers(tmp_path, real_servers)
    found = site.python(CHECK)
    assert found == "careless reads 20000 rows of games_nudge by Seq Scan", found
