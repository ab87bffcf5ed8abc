"""Games that ended before there were awards earn theirs."""

from django.db import migrations
from django.db.migrations.state import StateApps

from games.badges.awarding import award_history


def award_old_games(apps: StateApps, schema_editor: object) -> None:
    award_history(apps)


class Migration(migrations.Migration):
    dependencies = [("honours", "0001_initial")]

    operations = [migrations.RunPython(award_old_games, migrations.RunPython.noop)]
