from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


def use_confirmed_addresses(apps: Any, schema_editor: Any) -> None:
    """A mistyped first address stayed the primary one after the right one was confirmed."""
    addresses = apps.get_model("account", "EmailAddress").objects
    settled = addresses.filter(verified=True, primary=True).values("user")
    for address in list(addresses.filter(verified=True).exclude(user__in=settled).order_by("-pk")):
        addresses.filter(user=address.user_id).update(primary=False)
        addresses.filter(pk=address.pk).update(primary=True)
        apps.get_model("accounts", "User").objects.filter(pk=address.user_id).update(
            email=address.email
        )


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0009_emailaddress_unique_primary_email"),
        ("accounts", "0004_suspensions"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="signup_key",
            field=models.CharField(blank=True, editable=False, max_length=64),
        ),
        migrations.CreateModel(
            name="Letter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.CharField(db_index=True, max_length=254)),
                ("kind", models.CharField(max_length=100)),
                ("content", models.JSONField(default=dict)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("has_failed", models.BooleanField(default=False)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="letters",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.RunPython(use_confirmed_addresses, migrations.RunPython.noop),
    ]
