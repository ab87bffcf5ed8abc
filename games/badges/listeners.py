from games.people import ownership
from games.play import hooks as play
from games.stats import hooks as stats

from . import awarding, belongings

ownership.listed.add(lambda: belongings.ALL)
play.game_finished.add(awarding.award_game)
stats.recounting.add(awarding.rebuild)
stats.rebuilding.add(awarding.rebuild)
