from typing import Any

from django.db import migrations

import accounts.models
from accounts.names import key_of, look_of


def fill_keys(apps: Any, schema_editor: Any) -> None:
    """Of two players with one key, both keep their name, and the earlier one gets the key."""
    users, taken = apps.get_model("accounts", "User").objects, set()
    for pk, name in list(users.order_by("pk").values_list("pk", "username")):
        key = f"{key_of(name)}#{pk}" if key_of(name) in taken else key_of(name)
        taken.add(key)
        users.filter(pk=pk).update(name_key=key, name_look=look_of(name))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_rate_limits")]
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.RemoveConstraint("user", "unique_name_in_any_case")],
            # `restore` drops it earlier, since the rows of a backup from SQLite may break it.
            database_operations=[
                migrations.RunSQL(
                    "DROP INDEX IF EXISTS unique_name_in_any_case",
                    "CREATE UNIQUE INDEX IF NOT EXISTS unique_name_in_any_case ON accounts_user (LOWER(username))",
                )
            ],
        ),
        migrations.AddField(
            "user",
            "name_key",
            accounts.models.NameKeyField(default="", editable=False, max_length=200),
            preserve_default=False,
        ),
        migrations.AddField(
            "user",
            "name_look",
            accounts.models.NameLookField(
                db_index=True, default="", editable=False, max_length=200
            ),
            preserve_default=False,
        ),
        migrations.RunPython(fill_keys, migrations.RunPython.noop),
        migrations.AlterField(
            "user",
            "name_key",
            accounts.models.NameKeyField(editable=False, max_length=200, unique=True),
        ),
    ]
