"""What play tells the other rooms, and what it asks them. They answer in their listeners.py."""

from collections.abc import Callable, Collection, Iterable, Sequence

from accounts.models import User
from sleepingqueens.runtime.hooks import Hook

from .models import Game, News, Seat

Work = Callable[[], object]

# Events, under the game's lock. Of two users, the first is told and the second has acted.
invited = Hook[[Game, User, User], None]()
awaited = Hook[[Game, Sequence[User]], None]()  # a live table is full, and they are not at it
news_for_seated = Hook[[Game, News.Kind, User, User], None]()
news_for_invited = Hook[[Game, News.Kind, User, User], None]()
game_started = Hook[[Game], None]()
turn_began = Hook[[Game, Seat], None]()  # only for a person's seat, not a bot's
turn_changed_device = Hook[[Game, Seat], None]()
clock_moved = Hook[[Game, Seat, bool], None]()  # True if a vacation ran out by itself
note_left = Hook[[Game, Seat, User], None]()  # with the seat to move
poked = Hook[[Game, User, User], None]()
seat_link_made = Hook[[Game, User, User | None], None]()
move_missed = Hook[[Game, User], None]()  # and was played for them
timed_out = Hook[[Game, User], None]()  # and the game goes on
game_finished = Hook[[Game], None]()  # also under the endings' lock

# Each piece of work runs alone, and may run twice.
due_work = Hook[[], Iterable[Work]]()  # asked every two seconds
swept = Hook[[], None]()  # runs after each sweep, to start workers on what is due
tidying = Hook[[], Iterable[Work]]()  # asked at each start, and every hour

# Questions about people.
companions = Hook[[User, Collection[int]], set[int]]()  # those of the ids who share a circle
wards = Hook[[User, Collection[int]], set[int]]()  # those who are children in the user's care
circle_people = Hook[[User], Iterable[tuple[User, str]]]()  # each with that circle's name
# For each circle that has all of the ids in it, whether its children may have notes.
circles_with = Hook[[Collection[int]], list[bool]]()
offered_bots = Hook[[], Iterable[User]]()  # the bot accounts that anyone may play just now
recent_opponents = Hook[[User], Iterable[User]]()
can_be_nudged = Hook[[User], bool]()
ways_to_remind = Hook[[User], Sequence[str]]()  # those to offer, if the player is yet to be asked
may_listen = Hook[[Collection[tuple[int, str]]], set[tuple[int, str]]]()  # a user, a page's topic

# Questions about games.
rating_changes = Hook[[Game, User | None], dict[int, float]]()  # by seat, as that reader may see
faults_in = Hook[[Game], Iterable[str]]()  # what a room has stored wrongly of a finished game
holds_code = Hook[[str], bool]()
