"""The API's own limits, which its page of docs states. A bot's clock is in games/play/limits.py."""

from datetime import timedelta

BOTS_A_MEMBER = 5
REQUESTS_A_SECOND = 50  # for each token, in each web process
BURST = 500
GAMES_AT_ONCE = 20  # that a bot has started itself
GAMES_A_DAY = 2000
LONGEST_WAIT = 60  # in seconds
PAGE = 100  # games in one answer
STILL_CONNECTED = timedelta(seconds=60)  # after a bot's last wait has ended
