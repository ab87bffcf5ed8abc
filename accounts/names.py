"""What a player may be called."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_LENGTH = 30
DELETED_PREFIX = "deleted-"
RESERVED = {"easy", "baseline", "hard"}  # records call the bots by these
_NAME = re.compile(r"[^\W_][\w.-]*")
_INVISIBLE = re.compile("[\u115f\u1160\u3164\uffa0]")  # Hangul fillers count as letters


def validate_name(name: str) -> None:
    if not _NAME.fullmatch(name) or _INVISIBLE.search(name) or len(name) > MAX_LENGTH:
        raise ValidationError(
            _("Use up to 30 letters or digits, with no spaces. You may put . - or _ between them.")
        )
    if name.lower() in RESERVED or name.lower().startswith(DELETED_PREFIX):
        raise ValidationError(_("That name is reserved. Please pick another."))


VALIDATORS = [validate_name]
