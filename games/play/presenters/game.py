"""The table of a live game, with its talk, hints and result, and that of a scenario."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from games.bots import baseline
from games.bots.reasons import may_win
from games.engine import Record, View, view_of
from games.play import outcomes
from games.play.phrases import PHRASES
from games.play.selectors.tables import Occupant, Sight

from .endings import result
from .people import Player, cast
from .story import as_logged
from .table import Remark, Table, lay_table, point_out_longest_discard
from .words import listed, say

SHOWN_REMARKS = 5


def game_table(
    sight: Sight,
    players: Sequence[Player],
    reader: User | None,
    changes: Mapping[int, float],
    *,
    whole_story: bool,
    can_plan: bool,
) -> Table:
    view, summary = sight.view, sight.summary
    assert view
    if summary.ending:
        view.to_move = None  # also when it ended by leaving, with a move still open
    table = lay_table(
        view,
        players,
        sight.moves,
        can_move=view.seat is not None,
        from_memory=summary.from_memory,
        whole_story=whole_story,
        facing=sight.own.number if sight.own and sight.own.is_playing else None,
        open_hands=sight.open_hands,
        can_plan=can_plan,
    )
    playing_here = [p for p in players if p.seat.is_here and p.seat.left_ply is None]
    if is_shared := len(playing_here) > 1:
        _pass_round(table, view, players)
    elif playing_here and view.seat is None and view.to_move is not None:
        _draw_curtain(table, playing_here[0])
    if summary.ending:
        table.phase = "over"
        table.result = result(summary.ending, view, players, changes, sight.moves)
    is_little = summary.choice.preset == "little"
    if (is_little or sight.wants_helper) and not _can_do_better(table, view, is_little):
        point_out_longest_discard(table, view)
    if table.helper and is_shared:
        table.helper = f"{players[view.seat or 0].name}: {table.helper}"
    if not (reader and reader.mute_talk):
        table.remarks = [_remark(said, players) for said in sight.remarks[-SHOWN_REMARKS:]]
        table.has_banter = True
    return table


def _can_do_better(table: Table, view: View, is_little: bool) -> bool:
    """A small child does as the helper says. Anyone else is only not led away from a win."""
    if is_little:
        return bool(table.moves) and not baseline.choices(view)[0].cards
    return any(may_win(move, view) for move in table.moves)


def _pass_round(table: Table, view: View, players: Sequence[Player]) -> None:
    """The curtain's words are the same whatever is asked, and whatever the hand holds."""
    player = None if view.to_move is None else players[view.to_move]
    if not (player and player.seat.is_here and player.seat.left_ply is None):
        return
    if view.seat is None:
        _draw_curtain(table, player)
    else:
        table.prompt = f"{player.name}: {table.prompt}"


def _draw_curtain(table: Table, player: Player) -> None:
    table.curtain = player
    table.prompt = say(_("Pass the device to %(name)s."), name=player.name)


def score_in_words(wins: Mapping[int | None, int], players: Mapping[int, Player]) -> str:
    """`players` are the people, by user."""
    scores = [(player.name, wins.get(user, 0)) for user, player in players.items()]
    scores += [(_("Bots"), wins.get(None, 0))] * (len(players) == 1)
    in_order = listed(f"{name} {won}" for name, won in sorted(scores, key=lambda s: -s[1]))
    # Translators: As in: Mia 3, Dad 2.
    return _("Wins so far: %(scores)s") % {"scores": in_order}


def _remark(said: Mapping[str, Any], players: Sequence[Player]) -> Remark:
    phrase = PHRASES[said["phrase"]]
    return Remark(said["id"], players[said["seat"]], phrase.picture, _(phrase.text))


@dataclass
class Scenario:
    """A position and a goal, on the real table but in no game: the lesson, and each puzzle."""

    record: Record  # it leads to the position
    seat: int
    occupants: Sequence[Occupant]
    goal: str = ""  # none once it is reached

    def table(self, *, with_result: bool = False) -> Table:
        state, events = self.record.replay()
        view, players = view_of(state, self.seat), cast(self.occupants)
        moves = as_logged(events, ())
        table = lay_table(view, players, moves, can_move=bool(self.goal), whole_story=True)
        table.prompt = self.goal or table.prompt
        if with_result:
            table.result = result(outcomes.natural_ending(state), view, players, {}, moves)
        return table
