from accounts import hooks as account
from games.bots import readiness
from games.play import jobs
from sleepingqueens.runtime import hooks as runtime

from .selectors import listening, tables
from .services import downtime, hard_bot
from .views import joining, pushes

runtime.start_warnings.add(readiness.warning)
runtime.bots_worker_started.add(hard_bot.compile_hard_meanwhile)
runtime.pulse.add(downtime.beat)
runtime.may_listen.add(listening.may_listen)
runtime.versions_of.add(tables.versions_of)
runtime.draw_page.add(pushes.table_for)
account.lets_newcomers_in.add(joining.is_an_open_table)
account.signed_out.add(lambda user: jobs.recheck_sockets(user.pk))
