"""For rooms that keep totals of their own. A listener holds locks only briefly."""

from sleepingqueens.runtime.hooks import Hook

recounting = Hook[[int], None]()  # finished games have moved to or from this player
rebuilding = Hook[[], None]()
