from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0019_nudges_about_anything"),
    ]

    operations = [
        migrations.DeleteModel(
            name="Repeat",
        ),
    ]
