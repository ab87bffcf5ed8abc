"""The things to draw on a table, made from a seat's view. Games, replays and lessons share it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.avatars import AVATARS
from games.engine import GUIDE, Action, Card, Move, Phase, Queen, Rules, State, View, legal_moves
from games.engine.cards import Cards, points
from games.engine.legal import discards_of, guard_against, knight_targets, potion_targets
from games.engine.rules import NEVER
from games.play.models import BY_HAND, Source
from games.play.plans import on_own_turn
from games.play.selectors.tables import Logged

from .endings import Result
from .people import Player
from .story import Line, prompt, story
from .words import for_a_child, say

SHOWN_MOVES = 30
# Clockwise from the reader, who sits at the bottom.
SPOTS = {
    2: ("bottom", "top"),
    3: ("bottom", "top-left", "top-right"),
    4: ("bottom", "left", "top", "right"),
    5: ("bottom", "left", "top-left", "top-right", "right"),
}


class Face(NamedTuple):
    card: Card
    art: str

    @property
    def king(self) -> str:
        """His own name, if this is a King."""
        return str(AVATARS[self.art]) if self.card is Card.KING else ""


class Held(NamedTuple):
    key: str  # the same while the card stays in the hand
    face: Face
    is_playable: bool = False
    why_not: str = ""


class Bed(NamedTuple):
    number: int
    is_full: bool
    sleeper: Queen | None  # if the reader may know her

    @property
    def asleep(self) -> str:
        return f"z-{self.sleeper}"

    @property
    def label(self) -> str:
        if self.sleeper:
            return say(_("Bed %(bed)s: %(queen)s, asleep"), bed=self.number, queen=self.sleeper)
        template = _("Bed %(bed)s: a sleeping queen") if self.is_full else _("Bed %(bed)s: empty")
        return template % {"bed": self.number}


class Awake(NamedTuple):
    queen: Queen
    owner: str
    threat: str  # the card that is aimed at her
    points: int  # 0 where they do not count


class Panel(NamedTuple):
    player: Player
    spot: str
    queens: tuple[Queen, ...]
    points: int
    goal_queens: int  # each is 0 if these rules have no such goal
    goal_points: int
    is_to_move: bool
    open_hand: tuple[Face, ...]  # in a replay, or on a device whose hands are open
    cards: int = 5
    attack: Move | None = None  # on one of these queens, and not yet answered
    counts_queens: bool = False

    @property
    def at_rest(self) -> "Panel":
        """The same whoever is to move and whoever reads, so its drawing is seldom made again."""
        seat = self.player.seat._replace(is_here=False, is_looked_after=False)
        return self._replace(player=self.player._replace(seat=seat), spot="", is_to_move=False)

    @property
    def awake(self) -> list[Awake]:
        threats = {self.attack.queen: self.attack.action.value} if self.attack else {}
        return [
            Awake(q, self.player.name, threats.get(q, ""), 0 if self.counts_queens else q.points)
            for q in self.queens
        ]

    @property
    def thrones(self) -> int:
        """How many places for queens to draw: at least one, even under rules with no goal."""
        return self.goal_queens or 1

    @property
    def free_thrones(self) -> range:
        return range(self.thrones - len(self.queens))


class Piles(NamedTuple):
    draw: int
    discards: int
    top: Face | None


class Remark(NamedTuple):
    id: int
    player: Player
    picture: str
    text: str


@dataclass
class Table:
    ply: int
    phase: str
    size: int
    panels: list[Panel]
    beds: list[Bed]
    piles: Piles
    hand: list[Held]
    prompt: str
    moves: list[Move]
    lines: list[Line]
    recap: list[Line]
    counts_self: bool
    has_earlier_lines: bool = False
    helper: str = ""
    helper_move: str = ""
    result: Result | None = None
    remarks: list[Remark] = field(default_factory=list)
    has_banter: bool = False  # whether bots may remark on moves
    since: int = 0  # the first move that the reader may not have seen
    curtain: Player | None = None  # who must open it, on a shared device
    rules: Rules = GUIDE
    plans: list[Move] = field(default_factory=list)  # the moves that the reader could plan

    @property
    def is_face_up(self) -> bool:
        return any(panel.open_hand for panel in self.panels)


def lay_table(
    view: View,
    players: Sequence[Player],
    moves: Sequence[Logged],
    *,
    can_move: bool,
    from_memory: bool = False,
    face_up: State | None = None,
    whole_story: bool = False,
    facing: int | None = None,
    open_hands: Mapping[int, Cards] | None = None,
    can_plan: bool = False,
) -> Table:
    """`face_up` shows everything, so it is only for a game that is over.

    `facing` sits at the bottom while the view has no seat, as behind a shared device's curtain.
    """
    facing = facing if view.seat is None else view.seat
    hands = dict(enumerate(face_up.hands)) if face_up else open_hands or {}
    legal = legal_moves(view) if can_move else []
    plans = legal_moves(ahead := on_own_turn(view)) if can_plan and not legal else []
    kings = Counter(m.event.seat for m in moves if _is_king(m.event.move))
    known = face_up.asleep if face_up else (None,) * len(view.seen) if from_memory else view.seen
    ply = moves[-1].ply + 1 if moves else 0
    lines = story(moves if whole_story else moves[-SHOWN_MOVES:], players, view.rules, until=ply)
    return Table(
        ply=ply,
        phase=view.phase,
        size=view.players,
        panels=_panels(view, players, kings, hands, facing or 0),
        beds=[Bed(n, *bed) for n, bed in enumerate(zip(view.occupied, known, strict=True), 1)],
        piles=_piles(view, moves, kings),
        hand=_hand(ahead, plans, kings) if plans else _hand(view, legal, kings),
        prompt=prompt(view, players, addressed=can_move),
        moves=legal,
        plans=plans,
        lines=lines[::-1],
        recap=_recap(lines, moves, facing if can_move or view.seat is None else None),
        counts_self=view.rules.jester_counts_from == "self",
        rules=view.rules,
        has_earlier_lines=not whole_story and ply > SHOWN_MOVES,
        since=ply if facing is None else _last_own_ply(moves, facing) + 1,
    )


def point_out_longest_discard(table: Table, view: View) -> None:
    discards = discards_of(view)
    if discards and len(discards[0].cards) > 1 and discards[0] in table.moves:
        table.helper = for_a_child(discards[0].cards)
        table.helper_move = str(discards[0])


def face(card: Card, *, seat: int = 0, kings_before: int = 0) -> Face:
    """Kings are all alike to the rules. A seat meets the eight pictures one after another."""
    if card is Card.KING:
        return Face(card, f"king-{(3 * seat + kings_before) % 8}")
    return Face(card, f"number-{card}" if card.is_number else str(card))


def _is_king(move: Move) -> bool:
    return move.action is Action.KING or Card.KING in move.cards


def _faces(cards: Cards, seat: int, kings: Counter[int]) -> tuple[Face, ...]:
    return tuple(
        face(card, seat=seat, kings_before=kings[seat] + cards[:i].count(card))
        for i, card in enumerate(cards)
    )


def _panels(
    view: View,
    players: Sequence[Player],
    kings: Counter[int],
    hands: Mapping[int, Cards],
    bottom: int,
) -> list[Panel]:
    needed = view.rules.goal(view.players)
    seats = [(bottom + step) % view.players for step in range(view.players)]
    return [
        Panel(
            player=players[seat],
            spot=spot,
            queens=view.awake[seat],
            points=points(view.awake[seat]),
            goal_queens=0 if needed.queens == NEVER else needed.queens,
            goal_points=0 if needed.points == NEVER else needed.points,
            is_to_move=seat == view.to_move,
            open_hand=_faces(hands.get(seat, ()), seat, kings) if seat != view.seat else (),
            cards=view.hand_sizes[seat],
            attack=view.attack if seat == view.to_move else None,
            counts_queens=view.rules.counts_queens,
        )
        for seat, spot in zip(seats, SPOTS[view.players], strict=True)
    ]


def _piles(view: View, moves: Sequence[Logged], kings: Counter[int]) -> Piles:
    if not view.discard_pile:
        return Piles(view.draw_pile, 0, None)
    seat = next((m.event.seat for m in reversed(moves) if _is_king(m.event.move)), 0)
    top = face(view.discard_pile[-1], seat=seat, kings_before=kings[seat] - 1)
    return Piles(view.draw_pile, len(view.discard_pile), top)


def _hand(view: View, legal: Sequence[Move], kings: Counter[int]) -> list[Held]:
    hand = []
    for i, shown in enumerate(_faces(view.hand, view.seat or 0, kings)):
        key = f"{shown.card}-{view.hand[:i].count(shown.card)}"
        if not legal:
            hand.append(Held(key, shown))
        elif view.phase is Phase.TURN:
            why_not = _why_not(shown.card, view)
            hand.append(Held(key, shown, not why_not, why_not))
        else:
            hand.append(
                Held(key, shown, bool(view.attack and shown.card is guard_against(view.attack)))
            )
    return hand


def _why_not(card: Card, view: View) -> str:
    if card is Card.DRAGON:
        return _("A Dragon stops a Knight. Keep it until you are attacked.")
    if card is Card.WAND:
        return _("A Wand stops a Potion. Keep it until you are attacked.")
    if card in (Card.KNIGHT, Card.POTION) and not potion_targets(view):
        if others := [q for seat, held in enumerate(view.awake) if seat != view.seat for q in held]:
            return say(_("No Knight or Potion can touch the %(queen)s."), queen=others[0])
        return _("Nobody else has a queen yet. Keep this card for later.")
    if card is Card.KNIGHT and not knight_targets(view):
        return _("The Cat Queen and the Dog Queen cannot live together.")
    return ""


def _recap(lines: list[Line], moves: Sequence[Logged], seat: int | None) -> list[Line]:
    """From the reader's own last move on; for someone watching, the last few."""
    if seat is None:
        return lines[-3:]
    since = _last_own_ply(moves, seat)
    return [line for line in lines if line.ply >= since]


def _last_own_ply(moves: Sequence[Logged], seat: int) -> int:
    own = (
        m.ply
        for m in reversed(moves)
        if m.event.seat == seat and m.source in (*BY_HAND, Source.COPIED, "")
    )
    return next(own, -1)
