from tools.servers import addresses
from tools.stack import Stack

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
    site = Stack(tmp_path, addresses(*real_servers))
    site.manage("migrate")
    found = site.python(CHECK)
    assert found == "careless reads 20000 rows of games_nudge by Seq Scan", found
