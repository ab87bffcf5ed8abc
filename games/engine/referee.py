"""Refuses an illegal move and says why, from nothing that the mover does not know."""

from .cards import JESTER, KING, KNIGHT, POTION, PROTECTED, RIVAL, Card, Cards
from .errors import IllegalMove, gettext_noop
from .legal import guard_against, is_product, is_sum
from .moves import Action, Move
from .state import DEFEND, TURN, WAKE, Phase, State, owner_of

CARD_PLAYED = {
    Action.KING: KING,
    Action.JESTER: JESTER,
    Action.KNIGHT: KNIGHT,
    Action.POTION: POTION,
}
_PHASE_OF = dict.fromkeys(Action, TURN) | {
    Action.WAKE: WAKE,
    Action.BLOCK: DEFEND,
    Action.ALLOW: DEFEND,
}


def check(state: State, move: Move) -> int:
    """Return the seat that makes `move`, or raise IllegalMove."""
    seat = state.to_move
    if seat is None:
        raise IllegalMove(gettext_noop("The game is over."))
    action, cards, queen, bed = move
    if _PHASE_OF[action] is not state.phase:
        raise IllegalMove(_wrong_moment(state.phase, action))
    hand = state.hands[seat]
    if cards:
        _check_discard(hand, cards, state.rules.has_products)
    elif action in CARD_PLAYED:
        _check_held(hand, CARD_PLAYED[action])
    elif state.attack and action is Action.BLOCK:
        _check_held(hand, guard_against(state.attack))
    elif action is Action.DISCARD:
        raise IllegalMove(gettext_noop("Choose a card to discard."))
    if bed > len(state.asleep):
        said = gettext_noop("There is no bed %(word)s: the beds are 1 to %(beds)s.")
        raise IllegalMove(said, word=bed, beds=len(state.asleep))
    if queen:
        _check_attack(state, seat, move)
    elif bed and not state.asleep[bed - 1]:
        raise IllegalMove(gettext_noop("Nobody is asleep in bed %(bed)s."), bed=bed)
    return seat


def _wrong_moment(phase: Phase, action: Action) -> str:
    if phase is WAKE:
        return gettext_noop("First pick a queen to wake.")
    if phase is DEFEND:
        return gettext_noop("First block the attack or allow it.")
    if action is Action.WAKE:
        return gettext_noop("You need a King to wake a queen now.")
    return gettext_noop("Nobody is attacking you.")


def _check_held(hand: Cards, card: Card) -> None:
    if card not in hand:
        # Translators: Any card’s name, or a number. Word it so that the name needs no article.
        raise IllegalMove(gettext_noop("You have no %(card)s."), card=card)


def _check_discard(hand: Cards, cards: Cards, products: bool) -> None:
    for card in cards:
        if cards.count(card) > hand.count(card):
            _check_held(hand, card)
            # Translators: Any card’s name, or a number. Word it so that the name needs no
            # article.
            raise IllegalMove(gettext_noop("You need another %(card)s for that."), card=card)
    if len(cards) == 1:
        return
    *rest, largest = cards
    if largest > 10:
        raise IllegalMove(gettext_noop("A power card can only be discarded on its own."))
    if is_sum(cards) or (products and is_product(cards)):
        return
    if len(rest) == 1:
        raise IllegalMove(
            gettext_noop("%(first)s and %(second)s are not a pair."), first=rest[0], second=largest
        )
    added, multiplied = (sign.join(map(str, rest)) for sign in (" + ", " × "))
    if products:
        said = gettext_noop("Neither %(sum)s nor %(product)s is %(total)s.")
        raise IllegalMove(said, sum=added, product=multiplied, total=largest)
    # Translators: As in: 2 + 3 is not 6.
    raise IllegalMove(gettext_noop("%(sum)s is not %(total)s."), sum=added, total=largest)


def _check_attack(state: State, seat: int, move: Move) -> None:
    queen = move.queen
    owner = owner_of(state.awake, queen)
    if queen not in state.rules.queens:
        raise IllegalMove(gettext_noop("The %(queen)s is not in this game."), queen=queen)
    if owner is None:
        raise IllegalMove(gettext_noop("The %(queen)s is still asleep."), queen=queen)
    if owner == seat:
        raise IllegalMove(gettext_noop("The %(queen)s is already yours."), queen=queen)
    if queen in PROTECTED:
        raise IllegalMove(gettext_noop("No Knight or Potion can touch the %(queen)s."), queen=queen)
    if move.bed:
        if state.asleep[move.bed - 1]:
            raise IllegalMove(gettext_noop("Someone is asleep in bed %(bed)s."), bed=move.bed)
    elif queen in RIVAL and RIVAL[queen] in state.awake[seat]:
        raise IllegalMove(gettext_noop("The Cat Queen and the Dog Queen cannot live together."))
