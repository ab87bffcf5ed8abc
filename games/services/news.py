"""Tells people that a table went on without them, or that they are left waiting at one."""

from collections.abc import Iterable

from accounts.models import User
from games.models import Game, Kind, News, Nudge

from . import nudging


def not_coming(game: Game, guest: User) -> None:
    if game.host and _is_new(game, Kind.DECLINED, game.host, about=guest):
        nudging.tell(game, Kind.DECLINED, [game.host], sender=guest)


def tell_seated(game: Game, kind: Kind, people: Iterable[User]) -> None:
    told = [user for user in people if game.host and _is_new(game, kind, user, about=game.host)]
    nudging.tell(game, kind, told, sender=game.host)


def tell_invited(game: Game, kind: Kind, guests: Iterable[User]) -> None:
    """The nudge goes only where the invitation's went."""
    for guest in guests:
        if game.host and _is_new(game, kind, guest, about=game.host):
            sent = guest.nudges.filter(game=game, kind=Kind.INVITED, state=Nudge.State.SENT)
            channels = set(sent.values_list("channel", flat=True))
            nudging.tell(game, kind, [guest], sender=game.host, only_by=channels)


def mark_read(user: User) -> None:
    user.news.filter(is_read=False).update(is_read=True)


def forget(game: Game, guest: User) -> None:
    """The guest has a seat or an invitation again, so what was said no longer holds."""
    News.objects.filter(game=game, kind=Kind.DECLINED, about=guest).update(is_read=True)
    News.objects.filter(game=game, kind=Kind.REMOVED, user=guest).update(is_read=True)


def _is_new(game: Game, kind: Kind, user: User, *, about: User) -> bool:
    """Said again, it shows again but sends nothing: coming and going must not flood a mailbox."""
    _news, is_new = News.objects.update_or_create(
        user=user, game=game, kind=kind, about=about, defaults={"is_read": False}
    )
    return is_new
