from accounts import hooks as account
from games.people import ownership
from games.play import hooks as play

from . import belongings, selectors
from .services import bots, tokens

ownership.listed.add(lambda: belongings.ALL)
account.signed_out.add(tokens.end_with_the_account)
account.suspended.add(bots.call_away)
play.offered_bots.add(selectors.offered_bots)
