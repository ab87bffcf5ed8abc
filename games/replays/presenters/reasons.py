"""Why one move was better than another, in the coach's words."""

from django.utils.translation import gettext_lazy, ngettext_lazy

from games.engine import Card
from games.play.presenters.words import Sentence

# Each is true of the position, and of only one of the two moves.
REASONS: dict[str, Sentence] = {
    "sure_knight": gettext_lazy(
        "Your Knight could take the %(queen)s for the win, and no Dragon could stop him."
    ),
    "sure_bed": gettext_lazy("Waking bed %(bed)s was a certain win."),
    # Translators: These are the Cat Queen and the Dog Queen.
    "quarrel": gettext_lazy("Bed %(bed)s held the %(queen)s, and you had the %(rival)s."),
    "thrown_away": {
        Card.KING: gettext_lazy("That threw away your King."),
        Card.JESTER: gettext_lazy("That threw away your Jester."),
        Card.KNIGHT: gettext_lazy("That threw away your Knight."),
        Card.POTION: gettext_lazy("That threw away your Potion."),
        Card.DRAGON: gettext_lazy("That threw away your Dragon."),
        Card.WAND: gettext_lazy("That threw away your Wand."),
    },
    "seen_guard": {
        Card.DRAGON: gettext_lazy("Everyone had seen %(name)s get a Dragon."),
        Card.WAND: gettext_lazy("Everyone had seen %(name)s get a Wand."),
    },
    "could_block": {
        Card.DRAGON: gettext_lazy("Your Dragon could have saved the %(queen)s."),
        Card.WAND: gettext_lazy("Your Wand could have saved the %(queen)s."),
    },
    "could_save_guard": {
        Card.DRAGON: gettext_lazy(
            "Letting the %(queen)s go would have kept your Dragon for later."
        ),
        Card.WAND: gettext_lazy("Letting the %(queen)s go would have kept your Wand for later."),
    },
    "knight_may_win": gettext_lazy(
        "Taking the %(queen)s would have won the game, unless a Dragon came."
    ),
    "bed_may_win": ngettext_lazy(
        "Of the %(total)s queens who could be in bed %(bed)s, %(count)s would have won you the game.",
        "Of the %(total)s queens who could be in bed %(bed)s, %(count)s would have won you the game.",
        "count",
    ),
    "near_a_win": {
        Card.KNIGHT: gettext_lazy(
            "%(name)s was one queen from winning, and your Knight could go after their %(queen)s."
        ),
        Card.POTION: gettext_lazy(
            "%(name)s was one queen from winning, and your Potion could go after their %(queen)s."
        ),
    },
    "rose_was_seen": gettext_lazy("Bed %(bed)s held the %(queen)s, who wakes a friend."),
    # Translators: Here other is a second queen.
    "richer_bed": gettext_lazy(
        "Bed %(bed)s held the %(queen)s (%(points)s), and bed %(other_bed)s only the %(other)s (%(other_points)s)."
    ),
    "seen_or_guess": gettext_lazy(
        "Everyone had seen the %(queen)s go to sleep in bed %(bed)s. Bed %(other_bed)s was a guess."
    ),
    "seen_and_king": gettext_lazy(
        "You had a King, and everyone had seen the %(queen)s go to sleep in bed %(bed)s."
    ),
    "poor_bed": gettext_lazy(
        "Bed %(bed)s held only the %(queen)s (%(points)s). An unseen bed was worth about %(average)s to you."
    ),
    "rose_may_be_there": gettext_lazy(
        "The %(queen)s, who wakes a friend, could have been in bed %(bed)s."
    ),
    "unguarded": {
        Card.DRAGON: gettext_lazy("Counting the cards, %(name)s could not have had a Dragon."),
        Card.WAND: gettext_lazy("Counting the cards, %(name)s could not have had a Wand."),
    },
    "king_is_sure": gettext_lazy("Nothing can block a King, and %(name)s might have had a Dragon."),
    "knight_gains": gettext_lazy(
        "A Knight could make the %(queen)s yours. A Potion only puts a queen to bed."
    ),
    # Translators: Here other is a second queen.
    "richer_queen": gettext_lazy(
        "The %(queen)s is worth %(points)s points, and the %(other)s only %(other_points)s."
    ),
    "was_ahead": gettext_lazy("%(name)s was ahead of %(other_name)s."),
    "rose_to_bed": gettext_lazy(
        "That would put the %(queen)s back in bed, and whoever wakes her gets two queens."
    ),
    # Translators: The cards are a pair or a sum, as in 2 + 3 = 5.
    "swaps_more": gettext_lazy("You held %(cards)s, which swaps %(count)s cards at once."),
    "keeps_a_sum": gettext_lazy("The other discard would have kept %(cards)s for your next turn."),
    "jester_may_lose": gettext_lazy(
        "A Jester’s count could land on %(name)s, who was one queen from winning."
    ),
    "jester_gamble": gettext_lazy(
        "With %(count)s of the ten numbers, a Jester’s count lands on someone else."
    ),
    "king_wakes": gettext_lazy(
        "You had a King to wake a queen, and your move could bring you none."
    ),
    "sleep_then_wake": gettext_lazy(
        "Your Potion could put the %(queen)s to bed, and you had a King to wake her later."
    ),
    "knight_takes": gettext_lazy(
        "Your Knight could take the %(queen)s from %(name)s: one more for you, and one fewer for them."
    ),
    "potion_takes": gettext_lazy("Your Potion could cost %(name)s the %(queen)s."),
    "jester_chance": gettext_lazy(
        "You had a Jester, who can bring you a queen or another turn. A discard brings neither."
    ),
    "spare": {
        Card.KING: gettext_lazy("You held more than one King, so you could spare one."),
        Card.JESTER: gettext_lazy("You held more than one Jester, so you could spare one."),
        Card.KNIGHT: gettext_lazy("You held more than one Knight, so you could spare one."),
        Card.POTION: gettext_lazy("You held more than one Potion, so you could spare one."),
        Card.DRAGON: gettext_lazy("You held more than one Dragon, so you could spare one."),
        Card.WAND: gettext_lazy("You held more than one Wand, so you could spare one."),
    },
    "sum_first": gettext_lazy("Your King could wait, and %(cards)s swaps %(count)s cards at once."),
    "no_guard_yet": {
        Card.DRAGON: gettext_lazy(
            "Your King could wait: a Knight was still about, and you had no Dragon to guard a new queen."
        ),
        Card.WAND: gettext_lazy(
            "Your King could wait: a Potion was still about, and you had no Wand to guard a new queen."
        ),
    },
    "king_is_safe": gettext_lazy(
        "Your King could wait: nobody can take him from your hand, but a woken queen can be attacked."
    ),
    "bed_is_known": gettext_lazy(
        "Your Potion would show everyone that the %(queen)s sleeps in bed %(bed)s."
    ),
    "may_be_guarded": {
        Card.DRAGON: gettext_lazy("%(name)s might have had a Dragon."),
        Card.WAND: gettext_lazy("%(name)s might have had a Wand."),
    },
}
