"""All that one player can say to another. There is no free text."""

from .engine.errors import gettext_noop

PHRASES = {
    "hello": gettext_noop("Hello!"),
    "luck": gettext_noop("Good luck!"),
    "nice": gettext_noop("Nice move!"),
    "wow": gettext_noop("Wow!"),
    "laugh": gettext_noop("Ha ha!"),
    "oops": gettext_noop("Oops!"),
    "no": gettext_noop("Oh no, my queen!"),
    "sorry": gettext_noop("Sorry!"),
    "thanks": gettext_noop("Thank you!"),
    "stop": gettext_noop("Let’s stop the leader!"),
    "close": gettext_noop("Watch out, someone is about to win!"),
    "not_me": gettext_noop("Not me, I’m not winning!"),
    "wait": gettext_noop("Back in a minute."),
    "gg": gettext_noop("Good game!"),
}
