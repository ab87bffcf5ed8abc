"""Three flags become one kind. Apart from the schema's changes, as PostgreSQL requires."""

from django.db import migrations
from django.db.migrations.state import StateApps
from django.utils import timezone


def fill_kinds(apps: StateApps, schema_editor: object) -> None:
    users, consent = apps.get_model("accounts.User").objects, apps.get_model("accounts.Consent")
    guests = users.filter(is_guest=True)
    guests.update(kind="guest")
    guests.filter(is_local=True, device_of__isnull=False).update(kind="local")
    guests.filter(is_child=True).update(kind="child")
    users.filter(kind="guest", last_seen_on=None).update(last_seen_on=timezone.now().date())
    # Someone who got their own sign-in could still be seated on their first device.
    seatable = users.exclude(kind="local").filter(device_of__isnull=False)
    consent.objects.bulk_create(
        consent(user_id=user, owner_id=owner, is_given=True)
        for user, owner in seatable.values_list("pk", "device_of")
    )
    seatable.update(device_of=None)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0008_kinds")]

    operations = [migrations.RunPython(fill_kinds, migrations.RunPython.noop)]
