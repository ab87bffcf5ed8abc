from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0026_chats")]

    operations = [migrations.RenameField("game", "seed", "secret")]
