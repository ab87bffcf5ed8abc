"""Tells people that a table went on without them, or that they are left waiting at one."""

from collections.abc import Iterable

from accounts.models import User
from games.play import hooks
from games.play.models import Game, News


def not_coming(game: Game, invitee: User) -> None:
    if game.host and _is_new(game, News.Kind.DECLINED, game.host, about=invitee):
        hooks.news_for_seated(game, News.Kind.DECLINED, game.host, invitee)


def tell_seated(game: Game, kind: News.Kind, people: Iterable[User]) -> None:
    for user in people:
        if game.host and _is_new(game, kind, user, about=game.host):
            hooks.news_for_seated(game, kind, user, game.host)


def tell_invited(game: Game, kind: News.Kind, invitees: Iterable[User]) -> None:
    for invitee in invitees:
        if game.host and _is_new(game, kind, invitee, about=game.host):
            hooks.news_for_invited(game, kind, invitee, game.host)


def mark_read(user: User) -> None:
    user.news.filter(is_read=False).update(is_read=True)


def forget(game: Game, invitee: User) -> None:
    """The invitee has a seat or an invitation again, so what was said no longer holds."""
    News.objects.filter(game=game, kind=News.Kind.DECLINED, about=invitee).update(is_read=True)
    News.objects.filter(game=game, kind=News.Kind.REMOVED, user=invitee).update(is_read=True)


def _is_new(game: Game, kind: News.Kind, user: User, *, about: User) -> bool:
    """Said again, it shows again but sends nothing: coming and going must not flood a mailbox."""
    _news, is_new = News.objects.update_or_create(
        user=user, game=game, kind=kind, about=about, defaults={"is_read": False}
    )
    return is_new
