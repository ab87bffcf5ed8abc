from sleepingqueens.runtime import hooks as runtime

from . import selectors
from .services import outcomes, owning

runtime.tried_to_send.add(outcomes.note)
runtime.link_for_first_owner.add(lambda: "" if selectors.owners() else owning.owners_path())
