"""What a change of kind tells the other rooms. They answer in their listeners.py."""

from collections.abc import Iterable

from accounts.models import User
from sleepingqueens.runtime.hooks import Hook

# Under the roster's lock. Of two users, the first is the guest and the second the account.
merging = Hook[[User, User], Iterable[str] | None]()  # returns games whose seat stays the guest's
history_moved = Hook[[User, User], None]()
changing_custody = Hook[[User], None]()  # they get their own sign-in, or move to another's device
erasing = Hook[[User], None]()  # runs before the player's name is removed

# After the commit.
merged = Hook[[User, User], None]()
erased = Hook[[], None]()
