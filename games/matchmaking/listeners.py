from accounts import hooks as account
from games.people import hooks as people
from games.people import ownership
from games.play import hooks as play

from . import belongings, selectors, services

ownership.listed.add(lambda: belongings.ALL)
account.guest_gone.add(services.stop)
account.suspended.add(services.stop)
people.merging.add(services.merge)
people.changing_custody.add(services.stop)
people.erasing.add(services.stop)
play.due_work.add(services.due)
play.may_listen.add(selectors.may_listen)
