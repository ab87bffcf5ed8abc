"""The one write path: people, bots, standing orders and timeouts all move through here."""

from datetime import timedelta
from random import Random

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Defence
from games import engine
from games.bots.beds import best_bed
from games.engine.cards import Cards, spell
from games.engine.legal import can_block
from games.engine.moves import ALLOW, BLOCK
from games.engine.record import shuffled
from games.engine.snapshot import dump_event, dump_state
from games.play import hooks, jobs, limits
from games.play.models import Ending, Game, Move, Seat, Source, Status
from games.play.outcomes import natural_ending
from games.play.presenters.words import explain
from games.play.refusals import Invalid, Refused
from games.play.selectors.tables import shown_hands
from games.play.services import attention
from sleepingqueens.runtime.database import prepared

from . import clocks
from .endings import finish
from .locks import lock, publish, require_playing, require_seat


@transaction.atomic
def play(*, game_id: str, user_id: int | None, ply: str, notation: str) -> Game:
    """A person's move, as their page sent it. The same move sent again changes nothing."""
    game = lock(game_id)
    seat = require_seat(game, user_id)
    try:
        number, move = _read_ply(ply), engine.Move.parse(notation)
        if _was_played(game, game.seats_at(user_id), number, move):
            return game
        _require_turn(game, seat, number)
        if seat not in shown_hands(game, user_id):  # a refusal would tell what is in the hand
            raise Refused("curtain_closed", _("Open the curtain first."))
        if seat.missed:
            seat.missed = 0
            seat.save(update_fields=["missed"])
        game.answered = user_id
        advance(game, move, Source.PLAYER)
    except engine.GameError as error:
        raise Invalid("bad_move", explain(error)) from error
    if game.is_shared_by(user_id):  # whoever is next on this device needs no nudge
        attention.mark_seen(game, seat, ply=game.ply, over=True)
    return game


@transaction.atomic
def play_for_bot(*, game_id: str, ply: int, move: engine.Move, stood_in: bool) -> None:
    game = lock(game_id)
    if game.bot_to_move and game.ply == ply:
        if stood_in:
            seat = game.seated[game.to_move or 0]
            seat.stood_in = True
            seat.save(update_fields=["stood_in"])
        advance(game, move, Source.BOT)


def advance(game: Game, move: engine.Move, source: Source) -> None:
    append(game, move, source)
    while game.ply < limits.MOVES_IN_A_GAME and (order := _standing_order(game)):
        append(game, order, Source.STANDING_ORDER)
    hand_over(game)


def append(game: Game, move: engine.Move, source: Source) -> None:
    new_pile: list[engine.Card] = []

    def reshuffle(discards: Cards) -> Cards:
        new_pile.extend(shuffled(discards, Random(f"{game.seed}:{game.ply}")))
        return tuple(new_pile)

    after = engine.play(game.state, move, reshuffle)
    event = engine.describe(game.state, move, after)
    row = Move(
        game=game,
        ply=game.ply,
        seat=event.seat,
        notation=str(move),
        source=source,
        reshuffle=spell(new_pile),
        event=dump_event(event),
    )
    prepared.insert(row)
    game.state, game.position = after, dump_state(after)
    game.ply += 1


def hand_over(game: Game, *changed: str) -> None:
    """Give the move to whoever is next, or end the game."""
    game.to_move = game.state.to_move
    if game.ready_seat != game.to_move:
        game.ready_seat = None
    if game.to_move is None:
        return finish(game, natural_ending(game.state))
    if game.ply >= limits.MOVES_IN_A_GAME:
        return finish(game, Ending.TOO_LONG)
    seat = game.seated[game.to_move]
    game.bot_to_move = bool(seat.bot)
    if seat.bot:
        game.due_at, game.frozen_clock = (
            timezone.now() + timedelta(seconds=settings.BOT_DELAY),
            None,
        )
        jobs.bot_turn(game.id, game.ply, delay=settings.BOT_DELAY)
    else:
        clocks.start(game, seat)
        hooks.turn_began(game, seat)
    return publish(game, *changed)


@transaction.atomic
def set_orders(*, game_id: str, user_id: int, defence: str, auto_wake: bool) -> None:
    """Orders are private and take effect from the next question, so nobody is told."""
    game = lock(game_id)
    require_seat(game, user_id)
    if defence not in Defence.values:
        raise Invalid("bad_choice", _("Choose whether to block or to be asked."))
    for seat in game.seats_at(user_id):
        seat.defence, seat.auto_wake = defence, auto_wake
        seat.save(update_fields=["defence", "auto_wake"])


def _standing_order(game: Game) -> engine.Move | None:
    state = game.state
    if game.status != Status.PLAYING or state.to_move in (None, state.turn):
        return None
    assert state.to_move is not None
    seat, view = game.seated[state.to_move], engine.view_of(state, state.to_move)
    if seat.bot:
        return None
    if view.phase is engine.Phase.DEFEND and seat.defence == Defence.BLOCK:
        return BLOCK if can_block(view) else ALLOW
    if view.phase is engine.Phase.WAKE and seat.auto_wake:
        return best_bed(view, Random())
    return None


def _read_ply(text: str) -> int:
    text = text.strip()
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Invalid("bad_ply", _("The form did not say which move it was for. Please try again."))
    return int(text)


def _was_played(game: Game, seats: list[Seat], ply: int, move: engine.Move) -> bool:
    if ply >= game.ply:
        return False
    theirs = game.moves.filter(seat__in=[seat.number for seat in seats])
    return theirs.filter(ply=ply, notation=str(move)).exists()


def _require_turn(game: Game, seat: Seat, ply: int) -> None:
    require_playing(game)
    if ply != game.ply:
        raise Refused("stale_ply", _("The game had moved on. Here is the table as it is now."))
    if game.to_move != seat.number:
        raise Refused("not_your_turn", _("It is not your turn."))
