"""What one seat did in a game that is worth telling, from the public events alone."""

from collections.abc import Container, Iterator, Sequence

from games.engine import Action, Card, Event, Queen, Rules
from games.engine.cards import Queens, points
from games.engine.events import awake_after
from games.engine.legal import is_sum
from games.engine.moves import ANSWERS

FAR_BEHIND = 30  # points
FEW_TURNS = 5
MANY_BLOCKS = 3
_WAKINGS = (Action.KING, Action.WAKE)


class Tale:
    def __init__(self, rules: Rules, players: int, events: Sequence[Event]) -> None:
        self.rules, self.goal, self.events = rules, rules.goal(players), events
        self.awake: list[tuple[Queens, ...]] = [((),) * players]  # before each move, and at the end
        for event in events:
            self.awake.append(awake_after(event, self.awake[-1]))

    def deeds(self, seat: int, *, has_won: bool, unchosen: Container[int]) -> dict[str, int]:
        """By name, the number of moves after which each was first done."""
        found: dict[str, int] = {}
        for ply, event in enumerate(self.events):
            if event.seat == seat and ply not in unchosen:
                for name in self._of_a_move(ply, unchosen):
                    found.setdefault(name, ply + 1)
        if has_won:
            names = ["crown", *(f"gilded:{queen}" for queen in self.awake[-1][seat])]
            if self._won_by_the_cards(seat):
                names += self._of_a_win(seat, unchosen)
            found |= dict.fromkeys(names, len(self.events))
        return found

    def _of_a_move(self, ply: int, unchosen: Container[int]) -> Iterator[str]:
        event, earlier = self.events[ply], self.events[:ply]
        action = event.move.action
        if len(event.move.cards) == 5 and is_sum(event.move.cards):
            yield "big-sum"
        if event.quarrel:
            yield "cats-and-dogs"
        if action is Action.BLOCK:
            own = (e for at, e in enumerate(earlier) if e.seat == event.seat and at not in unchosen)
            if sum(e.move.action is action for e in own) + 1 >= MANY_BLOCKS:
                yield "castle-wall"
            attacker = self.awake[ply][event.other or 0]
            if event.card is Card.DRAGON and event.queen and self._wins((*attacker, event.queen)):
                yield "last-dragon"
        if _goes_again(event) and earlier and _goes_again(earlier[-1]) and ply - 1 not in unchosen:
            yield "lucky-streak"
        if action in _WAKINGS and not event.quarrel:
            about_her = [at for at, e in enumerate(earlier) if e.queen is event.queen]
            if about_her and about_her[-1] - 1 not in unchosen:  # the Potion is the move before
                last = earlier[about_her[-1]]
                if last.move.action is Action.ALLOW and last.other == event.seat:
                    yield "good-memory"

    def _won_by_the_cards(self, seat: int) -> bool:
        """Whether the seat reached a goal, rather than winning because others left."""
        awake, score = self.awake[-1], self.rules.score
        if any(map(self._wins, awake)):
            return self._wins(awake[seat])
        all_awake = sum(map(len, awake)) == len(self.rules.queens)
        return all_awake and score(awake[seat]) == max(map(score, awake))

    def _of_a_win(self, seat: int, unchosen: Container[int]) -> Iterator[str]:
        *earlier, last = self.events
        if len(self.awake[-1][seat]) > len(self.awake[-2][seat]):
            is_a_steal = last.move.action is Action.ALLOW  # then the winner's move was the Knight
            if len(earlier) - is_a_steal in unchosen:
                return
            if is_a_steal:
                yield "bold-knight"
            if last.move.action is Action.WAKE:
                yield "rose-win" if earlier[-1].queen is Queen.ROSE else "last-laugh"
        behind = max(max(map(points, at)) - points(at[seat]) for at in self.awake)
        if behind >= FAR_BEHIND and not self.rules.counts_queens:
            yield "comeback"
        own = [e for e in self.events if e.seat == seat and e.move.action not in ANSWERS]
        if self._wins(self.awake[-1][seat]) and sum(not _goes_again(e) for e in own) <= FEW_TURNS:
            yield "early-bird"

    def _wins(self, queens: Queens) -> bool:
        return len(queens) >= self.goal.queens or points(queens) >= self.goal.points


def _goes_again(event: Event) -> bool:
    return event.move.action is Action.JESTER and event.other is None
