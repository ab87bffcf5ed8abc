"""Which pages a socket may hear of: those that its reader could open."""

from collections.abc import Collection, Sequence

from accounts.models import PlayerKind, User
from games.play import hooks
from games.play.models import Game, Invitation, Seat

from .access import may_see_game


def may_listen(asked: Sequence[tuple[int, str]]) -> dict[tuple[int, str], bool]:
    """Each is a user's id, or 0, and a game's id or the name of a feature's page."""
    pages = [(user, name) for user, name in asked if "-" in name]
    allowed = set().union(*hooks.may_listen(pages)) if pages else set()
    at_games = set(asked) - set(pages)
    private = _with_children({name for _user, name in at_games})
    playing = Seat.objects.filter(game__in=private, left_ply=None).values_list("user", "game")
    allowed |= {(user, name) for user, name in at_games if name not in private} | set(playing)
    for user, name in at_games - allowed:
        if may_see_game(User.objects.filter(pk=user).first(), Game.with_id(name)):
            allowed.add((user, name))
    return {question: question in allowed for question in asked}


def _with_children(ids: Collection[str]) -> set[str]:
    child = PlayerKind.CHILD
    seats = Seat.objects.filter(game__in=ids, user__kind=child).values_list("game")
    invited = Invitation.objects.filter(game__in=ids, invitee__kind=child).values_list("game")
    hosted = Game.objects.filter(pk__in=ids, host__kind=child).values_list("pk")
    return {game_id for (game_id,) in seats.union(invited, hosted)}
