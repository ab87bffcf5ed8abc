"""The limits on play, which docs/playing.md states.

Those on sign-in and on the size of a request are in the settings, and those on a record in the engine.
"""

from datetime import timedelta

DAY = timedelta(days=1)

SEATS = 5
OPEN_TABLES = 10
GAMES_AT_ONCE = 100
INVITATIONS_A_DAY = 40
POKES_A_DAY = 20
RATED_GAMES_A_DAY = 5  # among the same people
REVIEWS_A_DAY = 20
REMARKS_A_MINUTE = 4
NOTES_A_DAY = 30  # from one device, in each game
NOTE_LENGTH = 140
PUSH_BROWSERS = 8
PEOPLE_HERE = 40  # remembered by one player's device
REPORTS_A_DAY = 10

BOT_CLOCK = timedelta(seconds=20)  # for a bot account's move, whatever the table's pace
BOT_CLOCK_ALONE = timedelta(hours=1)  # against the site's bots only, who do not mind

MOVES_IN_A_GAME = 1000
MISSED_MOVES = 3  # in a row, until a bot takes the seat
CLOCK_IN_MOVES = 4  # the most that a clock holds once time is given
AT_THE_TABLE = timedelta(minutes=5)  # after a look or a move
PRESENCE = timedelta(minutes=2)  # how lately a live game's people must have been at its table
SILENCE = timedelta(days=14)  # with no deadline, until the others may seat a bot
SILENCE_WARNING = timedelta(days=3)  # before that
LOST_AFTER = DAY  # of silence, until the host may issue a link to a guest's seat
SEAT_LINK_LIFE = timedelta(days=7)
VACATION = timedelta(days=30)
VACATION_YEAR = timedelta(days=365)

LIVE_LOBBY_LIFE = timedelta(minutes=30)
LOBBY_LIFE = timedelta(days=3)
TABLE_LIFE = timedelta(days=14)
UPLOAD_LIFE = timedelta(days=30)
NUDGE_LIFE = timedelta(days=30)
NEWS_LIFE = timedelta(days=7)
