from sleepingqueens.runtime import hooks as runtime

from . import nudges, selectors  # noqa: F401 (defining a kind of nudge lists it)
from .services import outcomes, owning

runtime.tried_to_send.add(outcomes.note)
runtime.link_for_first_owner.add(lambda: "" if selectors.owners() else owning.owners_path())
