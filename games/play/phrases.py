"""Ready-made things to say, each with a picture for those who cannot read yet."""

from typing import NamedTuple

from games.engine.errors import gettext_noop


class Phrase(NamedTuple):
    text: str
    picture: str


PHRASES = {
    "hello": Phrase(gettext_noop("Hello!"), "sunflower"),
    "luck": Phrase(gettext_noop("Good luck!"), "ladybug"),
    "nice": Phrase(gettext_noop("Nice move!"), "wand"),
    "wow": Phrase(gettext_noop("Wow!"), "rainbow"),
    "laugh": Phrase(gettext_noop("Ha ha!"), "jester"),
    "oops": Phrase(gettext_noop("Oops!"), "bot-easy"),
    "no": Phrase(gettext_noop("Oh no, my queen!"), "potion"),
    "sorry": Phrase(gettext_noop("Sorry!"), "dog"),
    "thanks": Phrase(gettext_noop("Thank you!"), "heart"),
    "wait": Phrase(gettext_noop("Back in a minute."), "king-4"),
    "stop": Phrase(gettext_noop("Let’s stop the leader!"), "knight"),
    "close": Phrase(gettext_noop("Watch out, someone is about to win!"), "dragon"),
    "not_me": Phrase(gettext_noop("Not me, I’m not winning!"), "cat"),
    "gg": Phrase(gettext_noop("Good game!"), "cake"),
}
# Not for strangers. These are left as notes, so they wait to be read.
WARM_PHRASES = {
    "morning": Phrase(gettext_noop("Good morning!"), "sunflower"),
    "night": Phrase(gettext_noop("Good night!"), "moon"),
    "love": Phrase(gettext_noop("I love you!"), "heart"),
    "miss": Phrase(gettext_noop("I miss you!"), "dog"),
    "proud": Phrase(gettext_noop("I’m proud of you!"), "starfish"),
    "tomorrow": Phrase(gettext_noop("See you tomorrow!"), "rainbow"),
}
STICKERS = ("heart", "cake", "pancake", "cat", "jester", "dragon")
