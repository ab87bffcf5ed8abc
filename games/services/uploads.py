import json
from itertools import islice

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine import BadRecord
from games.engine.reading import read_bytes
from games.models import Upload
from games.presenters.words import explain

from .refusals import Invalid


def keep(*, data: bytes, user: User | None) -> Upload:
    found = list(islice(read_bytes(data), 2))
    try:
        if not found:
            raise Invalid(_("Choose a file, or paste a record."))
        if isinstance(record := found[0], BadRecord):
            raise record
        if len(found) > 1:
            raise Invalid(_("There is more after the first record. Give one record at a time."))
        record.replay()
    except BadRecord as error:
        raise Invalid(explain(error)) from error
    return Upload.objects.create(user=user, record=json.dumps(record.to_json()))
