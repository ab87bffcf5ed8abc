from games.people import hooks as people
from games.people import ownership
from games.play import hooks as play
from games.play import jobs

from . import belongings
from .models import Rebuild, Recount
from .selectors import players
from .services import ledger, rebuilding, recounts

ownership.listed.add(lambda: belongings.ALL)
people.history_moved.add(recounts.ask)
people.merged.add(recounts.hurry)
play.game_finished.add(ledger.enter_game)
play.rating_changes.add(players.rating_changes)
play.faults_in.add(players.faults_in)
play.recent_opponents.add(players.recent_opponents)
play.swept.add(jobs.when_due(Recount, recounts.TASK))
play.swept.add(jobs.when_due(Rebuild, rebuilding.TASK))
play.tidying.add(lambda: [recounts.tidy])
