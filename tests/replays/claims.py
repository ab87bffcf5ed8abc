"""Checks what the coach says, from the English alone.

This knows the engine and nothing of how the coach chooses its words, so that the two cannot share
a mistake. Each sentence must be true, and must tell the two moves apart. "Could" and "might" go by
what the mover can see on the table.
"""

import re
from collections import Counter
from dataclasses import dataclass
from math import prod

from games.engine import DECK, Action, Card, Move, Phase, Queen, State, legal_moves, play, view_of

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed")
GUARDS = {Action.KNIGHT: Card.DRAGON, Action.POTION: Card.WAND}
RIVALS = {Queen.CAT: Queen.DOG, Queen.DOG: Queen.CAT}
WAKINGS = (Action.KING, Action.WAKE)


def moves_of(state):
    return legal_moves(view_of(state, state.to_move))


def after(state, move):
    return play(state, move, tuple)


def could_be_in(state, bed):
    if state.seen[bed - 1]:
        return [state.seen[bed - 1]]
    return [queen for queen in state.asleep if queen and queen not in state.seen]


def with_queen_in(state, bed, queen):
    beds = list(state.asleep)
    beds[beds.index(queen)], beds[bed - 1] = beds[bed - 1], queen
    changed = state.copy()
    changed.asleep = tuple(beds)
    return changed


def owner(state, queen):
    return next((seat for seat, queens in enumerate(state.awake) if queen in queens), None)


def unseen_cards(state, seat):
    cards = Counter(DECK) - Counter(state.hands[seat]) - Counter(state.discard_pile)
    for other, shown in enumerate(state.shown):
        if other != seat:
            cards -= Counter(shown)
    return cards


def might_hold(state, seat, other, card):
    shown = state.shown[other]
    has_room = len(state.hands[other]) > len(shown)
    return card in shown or (has_room and card in unseen_cards(state, seat))


def could_turn_up(state, seat):
    return set(unseen_cards(state, seat) if state.draw_pile else (*state.discard_pile, Card.JESTER))


def with_card_on_top(state, card):
    changed = state.copy()
    changed.draw_pile = (card, *state.draw_pile)
    return changed


def is_won(state, seat):
    """Over and won, or bound to be by the wakings that are still due."""
    if state.phase is not Phase.WAKE:
        return seat in state.winners
    # Unseen beds are all alike, so one stands for the rest.
    choices = {state.seen[move.bed - 1]: move for move in moves_of(state)}.values()
    enough = any if state.to_move == seat else all
    return enough(surely_wins(state, seat, move) for move in choices)


def winners_in(state, seat, move):
    """For each queen who could be in the move's bed, whether she wins the game."""
    for queen in could_be_in(state, move.bed):
        yield is_won(after(with_queen_in(state, move.bed, queen), move), seat)


def wins_if_allowed(state, seat, move):
    if move.action is not Action.KNIGHT:
        return False
    return seat in after(after(state, move), Move(Action.ALLOW)).winners


def surely_wins(state, seat, move):
    if move.action in WAKINGS:
        return all(winners_in(state, seat, move))
    if move.action is Action.JESTER:
        cards = sorted(could_turn_up(state, seat))
        return all(jester_wins(after(with_card_on_top(state, c), move), seat) for c in cards)
    return wins_if_allowed(state, seat, move) and not might_hold(
        state, seat, owner(state, move.queen), Card.DRAGON
    )


def jester_wins(state, seat):
    if state.phase is Phase.WAKE:
        return is_won(state, seat)
    again = (move for move in moves_of(state) if move.action is not Action.JESTER)
    return any(surely_wins(state, seat, move) for move in again)


def wins_by_waking_one(state, seat):
    waking = state.copy()
    waking.phase, waking.to_move = Phase.WAKE, seat
    return any(seat in after(waking, move).winners for move in moves_of(waking))


def wins_by_taking_one(state, seat):
    taking = state.copy()
    taking.turn = taking.to_move = seat
    taking.hands = tuple((Card.KNIGHT,) if s == seat else h for s, h in enumerate(state.hands))
    return any(wins_if_allowed(taking, seat, move) for move in moves_of(taking))


class Wrong(Exception):
    pass


def true(condition, why):
    if not condition:
        raise Wrong(f"false: {why}")


def apart(condition, why):
    if not condition:
        raise Wrong(f"does not tell the moves apart: {why}")


@dataclass
class Case:
    state: State
    events: list
    played: Move
    better: Move | None = None  # praise is about one move

    @property
    def me(self):
        return self.state.to_move

    @property
    def hand(self):
        return self.state.hands[self.me]

    def target(self, move):
        return owner(self.state, move.queen)

    def attacks(self, move, seat, guard):
        return GUARDS.get(move.action) is guard and self.target(move) == seat

    def may_be_blocked(self, move):
        return might_hold(self.state, self.me, self.target(move), GUARDS[move.action])

    def is_sure(self, move):
        return surely_wins(self.state, self.me, move)

    def quarrels(self, queen):
        return RIVALS.get(queen) in self.state.awake[self.me]

    def watched(self, bed):
        """The queen whom the table saw going into this bed, if she is still there."""
        for event in reversed(self.events):
            if event.bed == bed and event.move.action in WAKINGS:
                return event.queen if event.quarrel else None
            if event.bed == bed and event.move.action is Action.ALLOW:
                return event.queen
        return None

    def was_seen_to_get(self, seat, card):
        """Whether a Jester gave the seat such a card, and it has not been laid down since."""
        held = 0
        for event in self.events:
            if event.seat != seat or (event.card is not card and card not in event.move.cards):
                continue
            if event.move.action is Action.JESTER:
                held += 1
            elif event.move.action in (Action.BLOCK, Action.DISCARD):
                held = max(0, held - 1)
        return held > 0

    def lands_on(self, number):
        state = with_card_on_top(self.state, Card(number))
        return after(state, Move(Action.JESTER)).to_move

    def sets_kept(self, move):
        kept = self.state.copy()
        hand = tuple(sorted((Counter(self.hand) - Counter(move.cards)).elements()))
        kept.hands = tuple(hand if s == self.me else h for s, h in enumerate(kept.hands))
        return [other.cards for other in moves_of(kept) if len(other.cards) > 1]

    def check_held(self, bed, queen):
        true(self.state.asleep[bed - 1] is queen, "she was not in that bed")
        true(could_be_in(self.state, bed) == [queen], "nobody could know who was there")

    def check_points(self, *pairs):
        true(all(queen.points == points for queen, points in pairs), "those are not her points")
        apart(not self.state.rules.counts_queens, "points do not count in this game")


def wakes(move, bed):
    return move.action in WAKINGS and move.bed == bed


def takes(move, queen):
    return move.action is Action.KNIGHT and move.queen is queen


def puts_to_bed(move, queen):
    return move.action is Action.POTION and move.queen is queen


def read_sum(text):
    cards = tuple(Card(int(number)) for number in re.findall(r"\d+", text))
    if "=" not in text:
        true(len(cards) == 2 and cards[0] == cards[1], "that is no pair")
    else:
        true(not ("+" in text and "×" in text), "it mixes adding and multiplying")
        true((sum if "+" in text else prod)(cards[:-1]) == cards[-1], "the arithmetic is wrong")
    return tuple(sorted(cards))


BLANKS = {
    "queen": (r"([A-Z][a-z]+(?: [A-Z][a-z]+)?) Queen", lambda t: Queen(t.replace(" ", "").lower())),
    "card": ("(King|Jester|Knight|Potion|Dragon|Wand)", lambda text: Card[text.upper()]),
    "name": (f"({'|'.join(NAMES)})", NAMES.index),
    "n": (r"(\d+)", int),
    "sum": (r"(\d+, \d+|\d+(?: [+×] \d+)+ = \d+)", read_sum),
}
REASONS, PRAISE = [], []


def says(sentence, among=REASONS):
    """Registers the check of a sentence, which gets what fills the blanks, in order."""
    parts = re.split(r"<(\w+)>", sentence)
    pattern = "".join(BLANKS[p][0] if i % 2 else re.escape(p) for i, p in enumerate(parts))

    def register(check):
        among.append((re.compile(pattern), [BLANKS[blank][1] for blank in parts[1::2]], check))
        return check

    return register


def fault_in(sentence, case):
    """What is wrong with a reason (or with praise, if there is no better move), or None."""
    for pattern, readers, check in REASONS if case.better else PRAISE:
        if match := pattern.fullmatch(sentence):
            try:
                check(case, *(read(t) for read, t in zip(readers, match.groups(), strict=True)))
            except Wrong as wrong:
                return f"{check.__name__}: {wrong}"
            return None
    return "no pattern matches"


@says("Your Knight could take the <queen> for the win, and no Dragon could stop him.")
def sure_knight(c, queen):
    apart(takes(c.better, queen), "the better move is another")
    true(c.is_sure(c.better), "it was no certain win")
    apart(not c.is_sure(c.played), "the played move was a certain win too")


@says("Waking bed <n> was a certain win.")
def sure_bed(c, bed):
    apart(wakes(c.better, bed), "the better move is another")
    true(c.is_sure(c.better), "it was no certain win")
    apart(not c.is_sure(c.played), "the played move was a certain win too")


@says("Bed <n> held the <queen>, and you had the <queen>.")
def quarrel(c, bed, queen, rival):
    c.check_held(bed, queen)
    true(RIVALS.get(queen) is rival and c.quarrels(queen), "there was no quarrel")
    apart(wakes(c.played, bed), "the played move is another")


@says("That threw away your <card>.")
def thrown_away(c, card):
    true(card in c.played.cards, "it was not discarded")
    apart(card not in c.better.cards, "both discard it")


@says("Everyone had seen <name> get a <card>.")
def seen_guard(c, seat, card):
    true(c.was_seen_to_get(seat, card) and card in c.state.hands[seat], "not seen, or since gone")
    apart(c.attacks(c.played, seat, card), "that card cannot block the played move")
    if guard := GUARDS.get(c.better.action):
        apart(not c.was_seen_to_get(c.target(c.better), guard), "both meet a seen guard")


def check_guard(c, card, queen):
    attack = c.state.attack
    true(attack and attack.queen is queen, "she was not under attack")
    true(card is GUARDS[attack.action] and card in c.hand, "that is not the guard in hand")


@says("Your <card> could have saved the <queen>.")
def could_block(c, card, queen):
    check_guard(c, card, queen)
    apart(c.better.action is Action.BLOCK, "the played move saved her")


@says("Letting the <queen> go would have kept your <card> for later.")
def could_save_guard(c, queen, card):
    check_guard(c, card, queen)
    apart(c.better.action is Action.ALLOW, "the played move let her go")
    true(not after(c.state, c.better).winners, "letting her go ends the game, so there is no later")


@says("Taking the <queen> would have won the game, unless a Dragon came.")
def knight_may_win(c, queen):
    apart(takes(c.better, queen), "the better move is another")
    true(wins_if_allowed(c.state, c.me, c.better), "it would not have won")
    apart(not wins_if_allowed(c.state, c.me, c.played), "so would the played Knight")
    apart(not c.is_sure(c.played), "the played move was a certain win")


@says("Of the <n> queens who could be in bed <n>, <n> would have won you the game.")
def bed_may_win(c, total, bed, count):
    apart(wakes(c.better, bed), "the better move is another")
    wins = list(winners_in(c.state, c.me, c.better))
    true(len(wins) == total, "another number of queens could be there")
    true(sum(wins) == count > 0, "another number of them would have won")
    apart(not c.is_sure(c.played), "the played move was a certain win")
    if c.played.action in WAKINGS:
        others = list(winners_in(c.state, c.me, c.played))
        apart(sum(others) * total < count * len(others), "the played bed was as likely to win")


@says("<name> was one queen from winning, and your <card> could go after their <queen>.")
def near_a_win(c, seat, card, queen):
    near = wins_by_waking_one(c.state, seat) or wins_by_taking_one(c.state, seat)
    true(near, "no one queen would have won it for them")
    true(owner(c.state, queen) == seat and card in c.hand, "not their queen, or not your card")
    apart(c.better.queen is queen and c.better.action == str(card), "the better move is another")
    apart(c.target(c.played) != seat, "the played move goes after them too")


@says("Bed <n> held the <queen>, who wakes a friend.")
def rose_was_seen(c, bed, queen):
    c.check_held(bed, queen)
    true(queen is Queen.ROSE, "she has no such power")
    true(sum(map(bool, c.state.asleep)) > 1, "no friend was left to wake")
    apart(wakes(c.better, bed), "the better move is another")


@says("Bed <n> held the <queen> (<n>), and bed <n> only the <queen> (<n>).")
def richer_bed(c, bed, queen, points, other_bed, other, other_points):
    c.check_held(bed, queen)
    c.check_held(other_bed, other)
    c.check_points((queen, points), (other, other_points))
    true(points > other_points, "the other is worth as much")
    apart(wakes(c.better, bed) and wakes(c.played, other_bed), "those are not the moves' beds")
    apart(not c.quarrels(queen), "the richer queen would go back to sleep")


@says("Everyone had seen the <queen> go to sleep in bed <n>. Bed <n> was a guess.")
def seen_or_guess(c, queen, bed, other_bed):
    true(c.watched(bed) is queen, "nobody saw that")
    apart(wakes(c.better, bed) and wakes(c.played, other_bed), "those are not the moves' beds")
    true(len(could_be_in(c.state, other_bed)) > 1, "only one queen could be in the other bed")


@says("You had a King, and everyone had seen the <queen> go to sleep in bed <n>.")
def seen_and_king(c, queen, bed):
    true(Card.KING in c.hand and c.watched(bed) is queen, "no King, or nobody saw that")
    apart(wakes(c.better, bed), "the better move is another")
    apart(not (c.played.action is Action.KING and c.watched(c.played.bed)), "both beds were seen")


@says("Bed <n> held only the <queen> (<n>). An unseen bed was worth about <n> to you.")
def poor_bed(c, bed, queen, points, average):
    c.check_held(bed, queen)
    c.check_points((queen, points))
    apart(wakes(c.played, bed), "the played move is another")
    apart(c.better.action in WAKINGS and not c.watched(c.better.bed), "no unseen bed is woken")
    worth = [0 if c.quarrels(q) else q.points for q in could_be_in(c.state, c.better.bed)]
    true(abs(sum(worth) / len(worth) - average) <= 0.5, "that is not the average")
    apart(average > points, "the unseen bed was worth no more")


@says("The <queen>, who wakes a friend, could have been in bed <n>.")
def rose_may_be_there(c, queen, bed):
    apart(wakes(c.better, bed), "the better move is another")
    true(queen is Queen.ROSE and queen in could_be_in(c.state, bed), "she could not be there")
    if c.played.action in WAKINGS:
        apart(queen not in could_be_in(c.state, c.played.bed), "she could be in either bed")


@says("Counting the cards, <name> could not have had a <card>.")
def unguarded(c, seat, card):
    true(not might_hold(c.state, c.me, seat, card), "they could")
    apart(c.attacks(c.better, seat, card), "that card could not block the better move")
    apart(c.played.action not in GUARDS or c.may_be_blocked(c.played), "neither could be blocked")


@says("Nothing can block a King, and <name> might have had a Dragon.")
def king_is_sure(c, seat):
    true(might_hold(c.state, c.me, seat, Card.DRAGON), "they could not")
    apart(c.better.action is Action.KING, "the better move is no King")
    apart(c.attacks(c.played, seat, Card.DRAGON), "their Dragon could not block the played move")


@says("A Knight could make the <queen> yours. A Potion only puts a queen to bed.")
def knight_gains(c, queen):
    apart(takes(c.better, queen) and c.played.action is Action.POTION, "those are not the moves")


@says("The <queen> is worth <n> points, and the <queen> only <n>.")
def richer_queen(c, queen, points, other, other_points):
    c.check_points((queen, points), (other, other_points))
    true(points > other_points, "the other is worth as much")
    apart((c.better.queen, c.played.queen) == (queen, other), "those are not the moves' queens")


@says("<name> was ahead of <name>.")
def was_ahead(c, seat, other):
    score, awake = c.state.rules.score, c.state.awake
    true(score(awake[seat]) > score(awake[other]), "not by what places go by")
    apart((c.target(c.better), c.target(c.played)) == (seat, other), "those are not the targets")


@says("That would put the <queen> back in bed, and whoever wakes her gets two queens.")
def rose_to_bed(c, queen):
    true(queen is Queen.ROSE and puts_to_bed(c.played, queen), "it does not put Rose to bed")
    apart(not puts_to_bed(c.better, queen), "both put her to bed")


@says("You held <sum>, which swaps <n> cards at once.")
def swaps_more(c, cards, count):
    true(Move(Action.DISCARD, cards) in moves_of(c.state), "that was no discard in hand")
    true(len(cards) == count, "it swaps another number")
    apart(c.better.cards == cards, "the better move is another")
    apart(len(c.played.cards) < count, "the played move swaps as many")


@says("The other discard would have kept <sum> for your next turn.")
def keeps_a_sum(c, cards):
    true(c.better.cards and c.played.cards, "they are not both discards")
    true(cards in c.sets_kept(c.better), "it does not keep them")
    apart(all(len(kept) < len(cards) for kept in c.sets_kept(c.played)), "both keep as long a set")


@says("A Jester’s count could land on <name>, who was one queen from winning.")
def jester_may_lose(c, seat):
    apart(c.played.action is Action.JESTER and seat != c.me, "no Jester, or no opponent")
    numbers = [card for card in could_turn_up(c.state, c.me) if card.is_number]
    true(any(c.lands_on(number) == seat for number in numbers), "no number left lands on them")
    true(wins_by_waking_one(c.state, seat), "no sleeping queen would have won it for them")


@says("With <n> of the ten numbers, a Jester’s count lands on someone else.")
def jester_gamble(c, count):
    apart(c.played.action is Action.JESTER, "the played move is no Jester")
    true(sum(c.lands_on(number) != c.me for number in range(1, 11)) == count, "miscounted")


@says("You had a King to wake a queen, and your move could bring you none.")
def king_wakes(c):
    apart(c.better.action is Action.KING, "the better move is no King")
    true(c.played.action in (Action.DISCARD, Action.POTION), "the played move could bring one")
    sleepers = could_be_in(c.state, c.better.bed)
    apart(not all(map(c.quarrels, sleepers)), "that King could bring none either")


@says("Your Potion could put the <queen> to bed, and you had a King to wake her later.")
def sleep_then_wake(c, queen):
    apart(puts_to_bed(c.better, queen), "the better move is another")
    true(Card.KING in c.hand and not c.quarrels(queen), "no King, or she would not stay awake")
    if c.played.action is Action.POTION:
        apart(c.quarrels(c.played.queen), "the played Potion allows the same")


@says("Your Knight could take the <queen> from <name>: one more for you, and one fewer for them.")
def knight_takes(c, queen, seat):
    true(owner(c.state, queen) == seat, "she was not theirs")
    apart(takes(c.better, queen), "the better move is another")
    apart(c.played.action is not Action.KNIGHT, "both are Knights")


@says("Your Potion could cost <name> the <queen>.")
def potion_takes(c, seat, queen):
    true(owner(c.state, queen) == seat, "she was not theirs")
    apart(puts_to_bed(c.better, queen), "the better move is another")
    apart(c.played.action not in GUARDS, "the played move could cost someone a queen too")


@says("You had a Jester, who can bring you a queen or another turn. A discard brings neither.")
def jester_chance(c):
    apart(c.better.action is Action.JESTER and c.played.cards, "those are not the moves")


@says("You held more than one <card>, so you could spare one.")
def spare(c, card):
    true(c.hand.count(card) > 1, "there was no second one")
    apart(c.better.cards == (card,), "the better move is another")
    if c.played.cards and not c.played.cards[0].is_number:
        apart(c.hand.count(c.played.cards[0]) == 1, "the played discard was a spare too")


def check_king_waits(c):
    apart(c.played.action is Action.KING, "the played move is no King")
    apart(c.better.action is not Action.KING, "both play the King")
    apart(Card.KING not in c.better.cards, "the better move throws a King away")


@says("Your King could wait, and <sum> swaps <n> cards at once.")
def sum_first(c, cards, count):
    check_king_waits(c)
    swaps_more(c, cards, count)


@says("Your King could wait: a <card> was still about, and you had no <card> to guard a new queen.")
def no_guard_yet(c, attack, guard):
    check_king_waits(c)
    true(GUARDS.get(str(attack)) is guard and guard not in c.hand, "wrong guard, or it was in hand")
    shown = any(attack in cards for seat, cards in enumerate(c.state.shown) if seat != c.me)
    true(shown or attack in unseen_cards(c.state, c.me), "none was left")


@says(
    "Your King could wait: nobody can take him from your hand, but a woken queen can be attacked."
)
def king_is_safe(c):
    check_king_waits(c)
    true(could_be_in(c.state, c.played.bed) != [Queen.STRAWBERRY], "she cannot be attacked")
    true(not c.is_sure(c.played), "waking her would have won, so no attack could follow")


@says("Your Potion would show everyone that the <queen> sleeps in bed <n>.")
def bed_is_known(c, queen, bed):
    true(puts_to_bed(c.played, queen) and c.played.bed == bed, "the played move is another")
    apart(c.better.action is not Action.POTION, "both Potions show a bed")


@says("<name> might have had a <card>.")
def may_be_guarded(c, seat, card):
    true(might_hold(c.state, c.me, seat, card), "they could not")
    apart(c.attacks(c.played, seat, card), "that card could not block the played move")
    apart(not (c.better.action in GUARDS and c.may_be_blocked(c.better)), "both might be blocked")


@says("No other discard swapped more than these <n> cards.", PRAISE)
def longest_discard(c, count):
    sizes = [len(move.cards) for move in moves_of(c.state) if move.cards]
    true(len(c.played.cards) == count == max(sizes), "it was not the longest")
    apart(min(sizes) < count, "every discard was as long")


@says("You remembered that the <queen> was asleep in bed <n>.", PRAISE)
def remembered(c, queen, bed):
    true(wakes(c.played, bed) and c.watched(bed) is queen, "there was nothing to remember")
    apart(sum(map(bool, c.state.asleep)) > 1, "there was no other bed")
    apart(not c.quarrels(queen), "she went back to sleep")


@says("It won whatever was hidden, and not every move did.", PRAISE)
def certain_win(c):
    true(c.is_sure(c.played), "it was no certain win")
    true(not all(map(c.is_sure, moves_of(c.state))), "every move won")
