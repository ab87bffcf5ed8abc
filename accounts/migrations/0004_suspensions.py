from typing import Any

from django.db import migrations, models


def end_sessions_of_the_suspended(apps: Any, schema_editor: Any) -> None:
    apps.get_model("accounts", "User").objects.filter(is_active=False).update(suspensions=1)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_name_keys")]
    operations = [
        migrations.AddField(
            "user", "suspensions", models.PositiveIntegerField(default=0, editable=False)
        ),
        migrations.RunPython(end_sessions_of_the_suspended, migrations.RunPython.noop),
    ]
