"""What may be left at a table, and who may read it."""

from typing import NamedTuple

from accounts.models import PlayerKind, User
from accounts.selectors import avoided_by
from games.play import hooks
from games.play.models import Game, Note, NoteReader, Seat

from .access import unseen


class Allowed(NamedTuple):
    warm_phrases: bool = False
    stickers: bool = False
    text: bool = False


class Received(NamedTuple):
    note: Note
    is_read: bool


def audience(game: Game) -> list[Seat]:
    """Those who play, or may come back."""
    staying = [seat for seat in game.persons if not seat.has_left or seat.timed_out]
    return [seat for seat in staying if seat.user and not seat.user.is_deleted]


def allowed_at(game: Game) -> Allowed:
    """Stickers and text need one circle that has everyone in it. Someone who plays only on
    another's device need not be in it, but that device's owner must."""
    seats = audience(game)
    if not game.started_at or len({seat.device_id for seat in seats}) < 2:
        return Allowed()
    people = [seat.user for seat in seats if seat.user and seat.user.kind != PlayerKind.LOCAL]
    ids = {person.pk for person in people} | {seat.holder_id for seat in seats if seat.holder_id}
    keepers_agree = [answer for answers in hooks.circles_with(ids) for answer in answers]
    if not keepers_agree:
        return Allowed(warm_phrases=not game.among_strangers)
    has_child = any(person.kind == PlayerKind.CHILD for person in people)
    return Allowed(True, True, any(keepers_agree) or not has_child)


def received(game: Game, reader: User | None) -> list[Received]:
    """The oldest first, the reader's own among them."""
    if not (game.has_notes and reader and game.seats_at(reader.pk)):
        return []
    rows = NoteReader.objects.filter(user=reader, note__game=game).select_related("note__author")
    found = [Received(row.note, row.is_read) for row in rows.order_by("note")]
    authors = {one.note.author for one in found}
    unheard = avoided_by(reader) | unseen(reader, authors)
    hidden = {
        author
        for author in authors
        if unheard & {author.pk, _device_of(game, author)}
        or (reader.mute_talk and _device_of(game, author) != reader.pk)
    }
    return [one for one in found if one.note.author not in hidden]


def _device_of(game: Game, author: User) -> int | None:
    seat = game.seat_of(author.pk)
    return seat.device_id if seat else author.pk
