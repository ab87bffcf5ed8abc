"""A card on the membership of someone who is no child shows that they were handed over."""

from django.db import migrations
from django.db.migrations.state import StateApps


def mark_handed_over(apps: StateApps, schema_editor: object) -> None:
    carded = apps.get_model("circles.Member").objects.exclude(card="").exclude(user__kind="child")
    users = apps.get_model("accounts.User").objects
    users.filter(pk__in=carded.values("user"), kind="guest").update(was_in_care=True)
    carded.update(card="", pictures="")


class Migration(migrations.Migration):
    dependencies = [("circles", "0002_house_rules"), ("accounts", "0010_drop_flags")]

    operations = [migrations.RunPython(mark_handed_over, migrations.RunPython.noop)]
