"""The review's first words to a player: how the game went, and up to three of their own moments."""

from collections.abc import Container, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.bots.contrasts import contrast
from games.bots.finds import Find, finds_at
from games.engine import Move, Queen, Step, View, view_of
from games.play.presenters.people import Player
from games.play.presenters.words import cards_in_words, move_label, say

MOST_MOMENTS = 3
# Each is true of the position, and of only one of the two moves.
_REASONS = {
    "sure_knight": gettext_lazy(
        "Your Knight could take the %(queen)s for the win, and no Dragon could stop him."
    ),
    "sure_bed": gettext_lazy("Waking bed %(bed)s was a certain win."),
    "quarrel": gettext_lazy("Bed %(bed)s held the %(queen)s, and you had the %(rival)s."),
    "thrown_away": gettext_lazy("That threw away your %(card)s."),
    "seen_guard": gettext_lazy("Everyone had seen %(name)s get a %(card)s."),
    "could_block": gettext_lazy("Your %(card)s could have saved the %(queen)s."),
    "could_save_guard": gettext_lazy(
        "Letting the %(queen)s go would have kept your %(card)s for later."
    ),
    "knight_may_win": gettext_lazy(
        "Taking the %(queen)s would have won the game, unless a Dragon came."
    ),
    "bed_may_win": gettext_lazy(
        "Of the %(total)s queens who could be in bed %(bed)s, %(count)s would have won you the game."
    ),
    "near_a_win": gettext_lazy(
        "%(name)s was one queen from winning, and your %(card)s could go after their %(queen)s."
    ),
    "rose_was_seen": gettext_lazy("Bed %(bed)s held the %(queen)s, who wakes a friend."),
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
    "unguarded": gettext_lazy("Counting the cards, %(name)s could not have had a %(card)s."),
    "king_is_sure": gettext_lazy("Nothing can block a King, and %(name)s might have had a Dragon."),
    "knight_gains": gettext_lazy(
        "A Knight could make the %(queen)s yours. A Potion only puts a queen to bed."
    ),
    "richer_queen": gettext_lazy(
        "The %(queen)s is worth %(points)s points, and the %(other)s only %(other_points)s."
    ),
    "was_ahead": gettext_lazy("%(name)s was ahead of %(other_name)s."),
    "rose_to_bed": gettext_lazy(
        "That would put the %(queen)s back in bed, and whoever wakes her gets two queens."
    ),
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
    "spare": gettext_lazy("You held more than one %(card)s, so you could spare one."),
    "sum_first": gettext_lazy("Your King could wait, and %(cards)s swaps %(count)s cards at once."),
    "no_guard_yet": gettext_lazy(
        "Your King could wait: a %(attack)s was still about, and you had no %(card)s to guard a new queen."
    ),
    "king_is_safe": gettext_lazy(
        "Your King could wait: nobody can take him from your hand, but a woken queen can be attacked."
    ),
    "bed_is_known": gettext_lazy(
        "Your Potion would show everyone that the %(queen)s sleeps in bed %(bed)s."
    ),
    "may_be_guarded": gettext_lazy("%(name)s might have had a %(card)s."),
}


class Moment(NamedTuple):
    ply: int
    title: str
    reason: str
    is_praise: bool = False


class Coaching(NamedTuple):
    player: Player
    summary: str
    moments: list[Moment]


def coaching(
    player: Player,
    review: Mapping[str, Any],
    steps: Sequence[Step],
    players: Sequence[Player],
    unaided: Container[int],
) -> Coaching:
    """`unaided` holds the plies of the moves that people chose with no hint or helper."""
    names = [one.name for one in players]
    slips = [found for found in review["better_moves"] if found["seat"] == player.number]
    taken = {found["ply"] for found in slips}
    own = (
        (ply, view_of(before, event.seat), event.move)
        for ply, (before, event, _after) in enumerate(steps)
        if event.seat == player.number and ply in unaided and ply not in taken
    )
    made = [
        (ply, view, find)
        for ply, view, move in own
        for find in finds_at(view, move)
        if find.was_made
    ]
    praised = [
        Moment(
            ply,
            say(_("Well spotted: “%(move)s”"), move=move_label(find.move)),
            praise(view, find),
            True,
        )
        for ply, view, find in sorted(made, key=lambda one: -_merit(one[2]))[:1]
    ]
    moments = [_slip(found, steps, names) for found in slips[: MOST_MOMENTS - len(praised)]]
    summary = _summary(player, review, has_slipped=bool(slips))
    return Coaching(player, summary, sorted(moments + praised))


def _slip(found: Mapping[str, Any], steps: Sequence[Step], names: Sequence[str]) -> Moment:
    played, better = Move.parse(found["played"]), Move.parse(found["move"])
    view = view_of(steps[found["ply"]].before, found["seat"])
    template = _("You played “%(played)s”. Better was “%(better)s”.")
    title = say(template, played=move_label(played), better=move_label(better))
    in_figures = _("Played out many times, it wins about %(gain)s more games in 100.")
    said = reason(view, played, better, names) or in_figures % {"gain": round(100 * found["gain"])}
    return Moment(found["ply"], title, said)


def reason(view: View, played: Move, better: Move, names: Sequence[str]) -> str:
    """Empty if no single fact tells the two apart."""
    found = contrast(view, played, better)
    if found is None:
        return ""
    why, facts = found
    for key, fact in list(facts.items()):
        if key.endswith("seat") and isinstance(fact, int):
            facts[key.replace("seat", "name")] = names[fact]
        elif isinstance(fact, Queen):
            facts["points" if key == "queen" else f"{key}_points"] = fact.points
        elif isinstance(fact, tuple):
            facts[key] = cards_in_words(fact)
    return say(str(_REASONS[why]), **facts)


def praise(view: View, find: Find) -> str:
    move = find.move
    if find.kind == "sums":
        template = _("No other discard swapped more than these %(count)s cards.")
        return template % {"count": len(move.cards)}
    if find.kind == "queens":
        template = _("You remembered that the %(queen)s was asleep in bed %(bed)s.")
        return say(template, queen=view.seen[move.bed - 1], bed=move.bed)
    return _("It won whatever was hidden, and not every move did.")


def _merit(find: Find) -> int:
    """Counting Dragons is the hardest, and a King that wins in any bed the easiest."""
    if find.kind == "wins":
        return 6 if find.move.queen else 0
    return len(find.move.cards) if find.kind == "sums" else 4


def _summary(player: Player, review: Mapping[str, Any], *, has_slipped: bool) -> str:
    if player.seat.left_ply is not None:
        return _("You left before the end, so only the moves that you made are looked at.")
    if not player.seat.rank:
        return _("This game ended with no winner.")
    chances = [at[player.number] for at in review["chances"][:-1]]
    if player.seat.rank == 1:
        if has_slipped:
            return _("You won, though there were better moves to find.")
        was_behind = min(chances, default=1) < 0.5 / len(review["chances"][0])
        return (
            _("You came from behind and won, with no clear mistake.")
            if was_behind
            else _("You won, with no clear mistake.")
        )
    if has_slipped:
        return _(
            "You did not win this time, and a better move would have given you more of a chance."
        )
    if max(chances, default=0) >= 0.7:
        return _("You came close and made no clear mistake: the cards turned against you.")
    return _("You made no clear mistake: the cards were not with you this time.")
