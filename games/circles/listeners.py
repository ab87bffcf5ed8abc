from accounts import hooks as account
from games.people import hooks as people
from games.people import ownership
from games.play import hooks as play
from games.stats import hooks as stats

from . import belongings, selectors
from .services import accounts, counting, crowns, days, ending
from .views import door

ownership.listed.add(lambda: belongings.ALL)
account.guest_gone.add(accounts.find_heirs)
account.lets_newcomers_in.add(door.is_an_open_circle)
people.merging.add(accounts.merge)
people.changing_custody.add(accounts.change_custody)
people.erasing.add(accounts.erase)
people.erased.add(ending.hurry)
play.game_finished.add(counting.count_game)
play.game_started.add(crowns.wear)
play.due_work.add(crowns.due)
play.due_work.add(days.due)
play.due_work.add(ending.due)
play.companions.add(selectors.companions)
play.wards.add(selectors.wards)
play.circles_with.add(selectors.notes_allowed_in_circles_with)
play.circle_people.add(selectors.people_around)
play.may_listen.add(selectors.may_listen)
play.holds_code.add(selectors.holds_code)
stats.recounting.add(counting.recount_for)
stats.rebuilding.add(counting.recount_all)
