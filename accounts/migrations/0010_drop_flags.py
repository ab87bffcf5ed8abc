import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_fill_kinds")]

    operations = [
        migrations.RemoveField(model_name="user", name="is_child"),
        migrations.RemoveField(model_name="user", name="is_guest"),
        migrations.RemoveField(model_name="user", name="is_local"),
        migrations.AlterField(
            model_name="user",
            name="device_of",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="people_here",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.CheckConstraint(
                name="only_locals_have_an_owner",
                condition=models.Q(kind="local", device_of__isnull=False)
                | (~models.Q(kind="local") & models.Q(device_of__isnull=True)),
            ),
        ),
    ]
