"""A note in words and pictures."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.avatars import AVATARS
from games.play.models import Game, Note
from games.play.phrases import WARM_PHRASES
from games.play.selectors.notes import Received
from games.play.selectors.tables import name_at


class ShownNote(NamedTuple):
    id: int
    ply: int
    name: str
    avatar: str
    picture: str
    text: str
    picture_name: str  # for whoever cannot see a sticker
    is_read: bool = True

    @property
    def sentence(self) -> str:
        parts = [f"{self.name}:", self.text and f"“{self.text}”"]
        if self.picture_name:
            parts.append(_("(sticker: %(picture)s)") % {"picture": self.picture_name})
        return " ".join(filter(None, parts))


def shown_note(game: Game, note: Note) -> ShownNote:
    phrase = WARM_PHRASES.get(note.phrase)
    return ShownNote(
        note.pk,
        note.ply,
        name_at(game, note.author),
        note.author.avatar,
        note.sticker or (phrase.picture if phrase else ""),
        " ".join(filter(None, [note.text, phrase and _(phrase.text)])),
        str(AVATARS.get(note.sticker, "")),
    )


def shown_notes(game: Game, notes: Iterable[Received]) -> list[ShownNote]:
    return [shown_note(game, note)._replace(is_read=is_read) for note, is_read in notes]
