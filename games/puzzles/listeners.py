from accounts import hooks as account
from games.people import hooks as people
from games.people import ownership
from games.replays import hooks as replays

from . import belongings, keeping, own_games

ownership.listed.add(lambda: belongings.ALL)
account.signed_in.add(keeping.take_along)
people.merging.add(keeping.merge)
replays.reviewed.add(own_games.found_in)
