from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0020_one_table_of_repeats")]

    operations = [
        migrations.RemoveConstraint("invitation", "one_invitation"),
        migrations.RenameField("invitation", "guest", "invitee"),
        migrations.AddConstraint(
            "invitation", models.UniqueConstraint(fields=("game", "invitee"), name="one_invitation")
        ),
    ]
