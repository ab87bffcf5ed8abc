from accounts import hooks as account
from games.people import ownership
from games.play import hooks as play

from . import belongings
from .services import deletion, parting
from .views import arrivals

ownership.listed.add(lambda: belongings.ALL)
account.signed_in.add(arrivals.adopt_those_just_handed_over)
account.guest_gone.add(parting.leave_rooms)
account.suspended.add(parting.leave_everything)
play.tidying.add(deletion.due)
play.tidying.add(parting.repairs)
