"""All that one player can say to another, each with a picture for those who cannot read yet."""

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
