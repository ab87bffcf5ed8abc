"""Making, changing and dropping a planned move. Nobody else is told. turns.py plays it."""

from django.db import transaction
from django.utils.translation import gettext as _

from games import engine
from games.engine.moves import ANSWERS
from games.play import plans
from games.play.models import Game, Seat
from games.play.presenters.plans import DROPPED_BECAUSE
from games.play.presenters.words import explain
from games.play.refusals import Invalid, NotYours, Refused
from games.play.selectors.tables import has_open_hands, logged_moves, shown_hands

from . import turns
from .locks import lock, lock_running, require_playing, require_seat


@transaction.atomic
def plan(*, game_id: str, user_id: int | None, ply: str, notation: str) -> Game:
    """An empty `notation` drops the plan. If the turn has come since `ply`, the move is played."""
    game = lock(game_id)
    seat, seen = require_seat(game, user_id), turns.read_ply(ply)
    try:
        move = engine.Move.parse(notation) if notation.strip() else None
        since = [logged.event for logged in logged_moves(game, since=seen) if logged.ply >= seen]
        here = {one.number for one in game.seats_at(user_id)}
        turns_taken = [e.move for e in since if e.seat in here and e.move.action not in ANSWERS]
        if move in turns_taken:
            return game  # it was sent twice, and has been played
        require_playing(game)
        # On a shared device, an older page may have shown another seat's hand.
        if turns_taken or seen > game.ply or (since and game.is_shared_by(user_id)):
            raise turns.moved_on()
        if seat not in shown_hands(game, user_id):  # a refusal would tell what is in the hand
            if move and any(one.plan == str(move) for one in game.seats_at(user_id)):
                return game  # it was sent twice, and the first closed the curtain
            # Translators: On a shared device, a curtain hides a hand until its player taps it.
            raise Refused("curtain_closed", _("Open the curtain first."))
        if move:
            _require_plannable(game, seat, move, since)
    except engine.GameError as error:
        raise Invalid("bad_move", explain(error)) from error
    seat.plan, seat.plan_dropped = str(move or ""), ""
    seat.save(update_fields=["plan", "plan_dropped"])
    if move and not has_open_hands(game, user_id):
        _lift_for(game, user_id, None)
    if move and turns.has_the_turn(game, seat):
        turns.carry_on(game)
    return game


@transaction.atomic
def lift_curtain(*, game_id: str, user_id: int, ply: str, seat_number: str) -> Game:
    """Shows one hand on a shared device while it waits, until the next move. With no
    `seat_number`, the curtain falls again."""
    game, acting = lock_running(game_id, user_id)
    if ply != str(game.ply) or game.to_move == acting.number:
        raise turns.moved_on()
    here = [seat for seat in game.seats_at(user_id) if not seat.has_left]
    chosen = next((seat for seat in here if str(seat.number) == seat_number), None)
    if seat_number and not chosen:
        raise NotYours("not_a_player", _("You are not playing in this game."))
    _lift_for(game, user_id, chosen)
    return game


def _lift_for(game: Game, user_id: int | None, chosen: Seat | None) -> None:
    for seat in game.seats_at(user_id):
        if seat.planning_at != (at := game.ply if seat is chosen else None):
            seat.planning_at = at
            seat.save(update_fields=["planning_at"])


def _require_plannable(
    game: Game, seat: Seat, move: engine.Move, since: list[engine.Event]
) -> None:
    if move.action in ANSWERS:
        raise Invalid("bad_move", _("You can plan a card to play, or cards to discard."))
    if turns.has_the_turn(game, seat) and not since:
        raise Refused("your_turn", _("It is your turn, so make your move now."))
    if since and (reason := plans.why_dropped(move, seat.number, since, game.state)):
        raise Refused("plan_dropped", str(DROPPED_BECAUSE[reason]))
    plans.require_legal(move, game.state, seat.number)
