"""Leaving a note, a sticker or a warm phrase, and reading those of others."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.nicknames import clean_line
from accounts.selectors import avoided_by
from games.play import hooks, limits
from games.play.models import Game, Note, NoteReader
from games.play.phrases import STICKERS, WARM_PHRASES
from games.play.refusals import Invalid, NotYours, OverLimit, Refused
from games.play.selectors.access import Right
from games.play.selectors.notes import allowed_at, audience

from .locks import lock, lock_user, publish
from .talk import require_speaker


@transaction.atomic
def leave(
    *, game_id: str, user: User, text: str = "", sticker: str = "", phrase: str = "", name: str = ""
) -> None:
    """`name` says which player on a shared device it is from. By default it is the owner."""
    user = lock_user(user, Right.MOVE)
    game = lock(game_id)
    speaker = require_speaker(game, user.pk)
    here = [seat.user for seat in game.seats_at(user.pk) if seat.user and not seat.has_left]
    author = next((one for one in here if one.username == (name or user.username)), speaker.user)
    assert author
    note = Note(game=game, author=author, ply=game.ply, sticker=sticker, phrase=phrase)
    note.text = _cleaned(text)
    _require_allowed(game, note)
    _require_room(game, here)
    note.save()
    people = {one for seat in audience(game) for one in (seat.user_id, seat.holder_id) if one}
    readers = people - avoided_by(user) - avoided_by(author)
    NoteReader.objects.bulk_create(
        NoteReader(note=note, user_id=one, is_read=one in (user.pk, author.pk)) for one in readers
    )
    game.has_notes = True
    if game.to_move is not None and game.to_move != speaker.number and not game.bot_to_move:
        hooks.note_left(game, game.seated[game.to_move], author)
    publish(game, "has_notes")


def mark_read(game: Game, user_id: int | None, *, up_to: int | None = None) -> None:
    """`up_to` is a note's id, so that one which came a moment ago still waits."""
    if game.has_notes:
        rows = NoteReader.objects.filter(user=user_id or 0, note__game=game, is_read=False)
        (rows if up_to is None else rows.filter(note__lte=up_to)).update(is_read=True)


def _cleaned(text: str) -> str:
    try:
        line = clean_line(text)
    except ValidationError:
        raise Invalid("bad_note", _("That note cannot be shown. Please use letters.")) from None
    if len(line) > limits.NOTE_LENGTH:
        said = _("A note can have up to %(limit)s characters.")
        raise Invalid("note_too_long", said % {"limit": limits.NOTE_LENGTH})
    return line


def _require_allowed(game: Game, note: Note) -> None:
    if not (note.text or note.sticker or note.phrase):
        raise Invalid("empty_note", _("Write something, or tap a picture."))
    if note.sticker not in ("", *STICKERS) or note.phrase not in ("", *WARM_PHRASES):
        raise Invalid("bad_choice", _("That is not one of the choices."))
    allowed = allowed_at(game)
    if note.text and allowed.stickers and not allowed.text:
        raise Refused("notes_are_off", _("A keeper must turn notes on where a child plays."))
    if not (allowed.stickers if note.text or note.sticker else allowed.warm_phrases):
        raise NotYours(
            "not_one_circle", _("Notes are for tables at which everyone is in one circle.")
        )


def _require_room(game: Game, authors: list[User]) -> None:
    today = game.notes.filter(author__in=authors, at__gt=timezone.now() - limits.DAY)
    if today.count() >= limits.NOTES_A_DAY:
        said = _("You can leave %(limit)s notes a day in each game.")
        raise OverLimit("too_many_notes", said % {"limit": limits.NOTES_A_DAY})
