from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0012_states"),
    ]

    operations = [
        migrations.CreateModel(
            name="Repeat",
            fields=[
                ("key", models.CharField(max_length=80, primary_key=True, serialize=False)),
                ("result", models.CharField(blank=True, max_length=40)),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.RemoveField(
            model_name="letter",
            name="has_failed",
        ),
        migrations.RemoveField(
            model_name="ticket",
            name="spent_by",
        ),
        migrations.RemoveField(
            model_name="user",
            name="signup_key",
        ),
    ]
