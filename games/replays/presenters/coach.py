"""The review's first words to a player: how the game went, and up to three of their own moments."""

from collections.abc import Container, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.bots.contrasts import contrast
from games.bots.finds import Find, finds_at
from games.engine import Move, Queen, Step, View, view_of
from games.play.presenters.people import Player
from games.play.presenters.words import cards_in_words, move_label, say

from .reasons import REASONS

MOST_MOMENTS = 3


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
    return say(REASONS[why], **facts)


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
