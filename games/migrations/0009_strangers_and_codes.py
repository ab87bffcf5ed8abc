import secrets
from typing import Any

from django.db import migrations


def fill(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects
    games.filter(is_public=True).update(among_strangers=True)
    waiting = list(games.filter(status="waiting").values_list("pk", flat=True))
    codes: set[str] = set()
    while len(codes) < len(waiting):
        codes.add("".join(secrets.choice("3479CDFHJKMNPQRTWXY") for _ in range(6)))
    for game_id, code in zip(waiting, codes, strict=True):
        games.filter(pk=game_id).update(code=code)


class Migration(migrations.Migration):
    dependencies = [("games", "0008_devices_codes_reports")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
