"""Release 2.0.0 starred wrong steps of the path, and gave a claimed win the badges of a last move."""

from django.db import migrations
from django.db.migrations.state import StateApps

from games.badges.awarding import award_history


def award_again(apps: StateApps, schema_editor: object) -> None:
    award_history(apps)


class Migration(migrations.Migration):
    dependencies = [("honours", "0002_old_games")]

    operations = [migrations.RunPython(award_again, migrations.RunPython.noop)]
