"""The one write path: people, bots, plans, standing orders and timeouts all move through here."""

from datetime import timedelta
from random import Random

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Defence
from games import engine
from games.bots import BOTS, READS_HISTORY
from games.bots.beds import best_bed
from games.engine import seal
from games.engine.cards import Cards, spell
from games.engine.legal import can_block
from games.engine.moves import ALLOW, ANSWERS, BLOCK
from games.engine.snapshot import dump_event, dump_state
from games.play import hooks, jobs, limits, plans
from games.play.models import BY_HAND, Ending, Game, Move, Seat, Source, Status
from games.play.outcomes import natural_ending
from games.play.presenters.words import explain
from games.play.refusals import Invalid, Refused
from games.play.selectors.tables import shown_hands
from games.play.services import attention, notes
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
        number, move = read_ply(ply), engine.Move.parse(notation)
        if _was_played(game, game.seats_at(user_id), number, move):
            return game
        _require_turn(game, seat, number)
        if seat not in shown_hands(game, user_id):  # a refusal would tell what is in the hand
            raise Refused("curtain_closed", _("Open the curtain first."))
        game.answered = user_id
        advance(game, move, Source.HELPED if _is_helped(game, seat) else Source.PLAYER)
    except engine.GameError as error:
        raise Invalid("bad_move", explain(error)) from error
    if game.is_shared_by(user_id):  # whoever is next on this device needs no nudge
        attention.mark_seen(game, seat, ply=game.ply, over=True)
    else:  # on a shared device, the next player has not read them yet
        notes.mark_read(game, user_id)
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
    carry_on(game)


def carry_on(game: Game) -> None:
    """Plays what people have left for the site to play. That commits with the move before it, so
    no crash can lose a plan or play it twice."""
    while game.ply < limits.MOVES_IN_A_GAME and game.state.to_move is not None:
        seat = game.seated[game.state.to_move]
        if seat.plan and has_the_turn(game, seat):
            append(game, engine.Move.parse(seat.plan), Source.PLAN)
        elif order := _standing_order(game):
            append(game, order, Source.STANDING_ORDER)
        elif seat.bot and seat.bot not in READS_HISTORY and not game.persons:
            # No person is watching, and these bots think for less time than a worker takes to wake.
            view = engine.view_of(game.state, seat.number)
            append(game, BOTS[seat.bot](view, (), Random()), Source.BOT)
        else:
            break
    hand_over(game)


def has_the_turn(game: Game, seat: Seat) -> bool:
    """To play a card, and not only to answer another's."""
    return game.state.to_move == seat.number and game.state.phase is engine.Phase.TURN


def append(game: Game, move: engine.Move, source: Source) -> None:
    new_pile: list[engine.Card] = []

    def reshuffle(discards: Cards) -> Cards:
        number = 1 + game.moves.exclude(reshuffle="").count()
        new_pile.extend(seal.reshuffled(game.secret, number, discards))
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
    for seat in game.seated:
        _follow(seat, event, source, after)


def _follow(seat: Seat, event: engine.Event, source: Source, after: engine.State) -> None:
    """What a move does to a seat's plan, and to its count of missed deadlines."""
    before = seat.plan, seat.plan_dropped, seat.missed
    if event.seat == seat.number and source in (*BY_HAND, Source.PLAN):
        seat.missed = 0
    if event.seat == seat.number and event.move.action not in ANSWERS:
        seat.plan = seat.plan_dropped = ""
    elif seat.plan and (
        reason := plans.why_dropped(engine.Move.parse(seat.plan), seat.number, [event], after)
    ):
        seat.plan, seat.plan_dropped = "", reason
    if before != (seat.plan, seat.plan_dropped, seat.missed):
        seat.save(update_fields=["plan", "plan_dropped", "missed"])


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
        delay = settings.BOT_DELAY if game.persons else 0
        game.due_at, game.frozen_clock = timezone.now() + timedelta(seconds=delay), None
        jobs.bot_turn(game.id, game.ply, delay=delay)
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


def read_ply(text: str) -> int:
    text = text.strip()
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Invalid("bad_ply", _("The form did not say which move it was for. Please try again."))
    return int(text)


def moved_on() -> Refused:
    return Refused("stale_ply", _("The game had moved on. Here is the table as it is now."))


def _is_helped(game: Game, seat: Seat) -> bool:
    if seat.is_a_program:
        return False
    has_hint = seat.hint.get("ply") == game.ply and "move" in seat.hint
    return has_hint or game.preset == "little" or bool(seat.user and seat.user.show_helper)


def _was_played(game: Game, seats: list[Seat], ply: int, move: engine.Move) -> bool:
    if ply >= game.ply:
        return False
    theirs = game.moves.filter(seat__in=[seat.number for seat in seats])
    return theirs.filter(ply=ply, notation=str(move)).exists()


def _require_turn(game: Game, seat: Seat, ply: int) -> None:
    require_playing(game)
    if ply != game.ply:
        raise moved_on()
    if game.to_move != seat.number:
        raise Refused("not_your_turn", _("It is not your turn."))
