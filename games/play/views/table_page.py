"""What a game's templates are given for one reader. It needs no request, so a socket can ask too."""

from collections import ChainMap
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.conf import settings
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine import Move
from games.engine.seal import seal_of
from games.play import hooks
from games.play.models import Game, Seat, Source, Status
from games.play.presenters import hints
from games.play.presenters.game import game_table, score_in_words
from games.play.presenters.links import path_to
from games.play.presenters.notes import shown_notes
from games.play.presenters.people import Player, cast
from games.play.presenters.plans import DROPPED_BECAUSE
from games.play.presenters.table import SHOWN_MOVES
from games.play.presenters.words import say
from games.play.selectors import access, lists, policy, seat_links, tables
from games.play.selectors.notes import received
from games.play.selectors.running_score import running_score

# A template takes longer over a missing name than over many that are there.
_USUALLY_ABSENT = dict.fromkeys(
    [
        "aside",
        "awaits_a_program",
        "can_poke",
        "shows_seat_link",
        "poke_by_hand",
        "has_own_ending",
        "refusal",
        "silence_ends",
    ],
    "",
)
_PASSING: dict[str, Any] = dict.fromkeys(("id", "ply", "version", "to_move", "deadline"))


class _About(NamedTuple):
    summary: tables.Summary  # without fields that change each move, so it can be cached
    is_playing: bool


def game_context(game: Game, user: User | None, *, whole_story: bool) -> dict[str, Any]:
    """Has a `table` once the game has started."""
    user_id, url = user.pk if user else None, path_to("game", game.id)
    sight = tables.sight_of(game, user_id, latest=None if whole_story else SHOWN_MOVES)
    return {
        "game": sight.summary,
        "own": sight.own,
        "parts_language": translation.get_language(),
        "url": url,
        "own_url": url,
        "is_shared": game.is_shared_by(user_id),
        "has_open_hands": tables.has_open_hands(game, user_id),
        "playing_here": [o for o in sight.occupants if o.is_here and o.left_ply is None],
    } | (_table(game, sight, user, whole_story) if sight.view else {})


def _table(game: Game, sight: tables.Sight, user: User | None, whole_story: bool) -> dict[str, Any]:
    user_id = user.pk if user else 0
    own, seat, players = sight.own, game.acting_seat(user_id), cast(sight.occupants)
    changes = ChainMap(*hooks.rating_changes(game, user))
    playing = bool(own and own.is_playing and game.status == Status.PLAYING)
    unheard = policy.unheard_seats(game, user)
    sight.remarks = [remark for remark in sight.remarks if remark["seat"] not in unheard]
    is_idle = user and own and (game.to_move != own.number or not playing)
    # Nobody waits long for a bot, and a child who taps ahead of one must not move by mistake.
    can_plan = bool(playing and is_idle and not game.is_on_one_device)
    notes = shown_notes(game, received(game, user))
    is_a_side = bool(user and user.is_local)
    score = ""
    if own and game.has_result and not game.origin:
        people = {s.user_id: p for s, p in zip(game.seated, players, strict=True) if s.user_id}
        score = score_in_words(running_score(game), people)
    return {
        **_USUALLY_ABSENT,
        "table": game_table(
            sight, players, user, changes, whole_story=whole_story, can_plan=can_plan
        ),
        "next_game": user and is_idle and lists.next_game(user, other_than=game.id),
        "running_score": score,
        "seal": seal_of(game.secret),
        "real": game.origin and own and _of_the_real_game(game, own.number, user),
        "move_url": path_to("move", game.id),
        "is_playing": playing,
        "speaker": playing
        and seat
        and seat.holder_id == user_id
        and seat.user
        and seat.user.username,
        "about": _About(sight.summary._replace(**_PASSING), bool(own and own.is_playing)),
        "confirms": bool(user and user.confirm_moves),
        "offers_hints": playing and tables.allows_hints(game),
        "hint": hints.hint(own.hint, players) if own and own.hint else None,
        "has_guests": not own and any(s.user and s.user.is_guest for s in game.people),
        "has_company": not game.is_on_one_device,
        "can_report": user and not is_a_side and not (own and game.is_on_one_device),
        "can_replace": seat and not is_a_side and policy.may_replace(game, seat),
        "left_seat": seat if seat and seat.has_left and game.status == Status.PLAYING else None,
        "can_claim": playing and policy.may_claim(game),
        "can_come_back": user and policy.seats_to_take_back(game, user),
        "can_give_time": playing and policy.has_room_for_more_time(game),
        "is_short_of_time": _is_short_of_time(game),
        "notes": notes[::-1],
        "unread_notes": [note for note in notes if not note.is_read],
        "rematch": policy.rematch_offer(game, user),
        "planned": Move.parse(own.plan) if playing and own and own.plan else "",
        "plan_dropped": playing and own and DROPPED_BECAUSE.get(own.plan_dropped),
        "planners": can_plan and seat and _planners(game, seat, players),
    } | ({} if is_a_side else _waiting_for(game, seat, players))


def _of_the_real_game(game: Game, number: int, user: User | None) -> dict[str, Any] | None:
    """For a practice game's result. How the seat fared names nobody."""
    real = Game.objects.filter(pk=game.origin).first() if game.finished_at else None
    if real is None:
        return None
    rank = real.seated[number].rank
    said = _("In the real game, this seat finished in place %(rank)s of %(size)s.")
    if rank in (None, 1):
        said = _("In the real game, this seat won.") if rank else _("The real game had no winner.")
    return {
        "result": said % {"rank": rank, "size": real.size},
        "id": access.may_see_game(user, real) and real.id,
        "ply": game.moves.filter(source=Source.COPIED).count(),
    }


def _is_short_of_time(game: Game) -> bool:
    if not (game.pace and game.due_at):
        return False
    return game.is_live or game.due_at - timezone.now() < game.pace / 2


def _planners(game: Game, seat: Seat, players: Sequence[Player]) -> list[tuple[Player, bool]]:
    """Those who share the device, from the acting seat on, and whether each has a plan."""
    here = [one for one in game.seats_at(seat.device_id) if not one.has_left]
    here.sort(key=lambda one: (one.number - seat.number) % game.size)
    return [(players[one.number], bool(one.plan)) for one in here] if len(here) > 1 else []


def _waiting_for(game: Game, seat: Seat | None, players: Sequence[Player]) -> dict[str, Any]:
    """What the table says and offers while another person keeps it waiting."""
    if seat is None or game.to_move is None:
        return {}
    name, mover = players[game.to_move].name, game.seated[game.to_move]
    if mover.is_a_program and not mover.has_left:
        # Translators: The name is a bot that a member wrote, and whose program may have stopped.
        said = _("%(name)s has 20 seconds to answer.")
        return {"aside": say(said, name=name), "awaits_a_program": True}
    if game.is_live:
        return {}
    if seat_links.open_link(game):
        said = _("There is a link that moves %(name)s’s seat to another browser.")
        return {"aside": say(said, name=name), "shows_seat_link": True}
    awaited = policy.awaited_person(game, seat)
    contact = awaited and game.contact_of(awaited)
    context: dict[str, Any] = {"silence_ends": policy.silence_ends(game), "awaited_name": name}
    if not (awaited and contact):
        return context
    context |= {
        "can_poke": policy.offers_poke(game, seat),
        "shows_seat_link": seat_links.may_issue(game, seat.user_id),
    }
    if contact.away_until:
        said = _("%(name)s is on vacation, so the game waits.")
        return context | {"aside": say(said, name=name), "can_poke": False}
    if any(hooks.can_be_nudged(contact)):
        return context
    link = settings.BASE_URL + path_to("game", game.id)
    said = _("Waiting for %(name)s, who gets no reminders.")
    return context | {
        "aside": "" if policy.is_at_the_table(game, awaited) else say(said, name=name),
        "can_poke": context["can_poke"] and not game.among_strangers,  # no way to reach a stranger
        "poke_by_hand": (link, say(_("It is %(name)s’s turn."), name=name)),
    }
