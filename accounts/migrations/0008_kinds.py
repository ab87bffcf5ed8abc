from typing import Any

from django.conf import settings
from django.db import migrations, models


def player(*, null: bool = False, db_index: bool = True) -> "models.ForeignKey[Any, Any]":
    return models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", null=null, db_index=db_index
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_children")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="kind",
            field=models.CharField(
                choices=[
                    ("member", "Member"),
                    ("guest", "Guest"),
                    ("local", "Local"),
                    ("child", "Child"),
                ],
                default="member",
                max_length=6,
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="was_in_care",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(model_name="ticket", name="issuer", field=player(null=True)),
        migrations.CreateModel(
            name="Consent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_given", models.BooleanField(default=False)),
                ("owner", player()),
                ("user", player(db_index=False)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "owner"), name="one_consent")
                ]
            },
        ),
    ]
