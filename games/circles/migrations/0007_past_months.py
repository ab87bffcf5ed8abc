"""The leaders of past months get their crowns too."""

from django.db import migrations
from django.db.migrations.state import StateApps
from django.utils import timezone


def ask(apps: StateApps, schema_editor: object) -> None:
    model = apps.get_model("circles.Crowning")
    circles = apps.get_model("circles.Wins").objects.values_list("circle", flat=True).distinct()
    model.objects.bulk_create(model(circle_id=circle, due_at=timezone.now()) for circle in circles)


class Migration(migrations.Migration):
    dependencies = [("circles", "0006_crowns")]

    operations = [migrations.RunPython(ask, migrations.RunPython.noop)]
