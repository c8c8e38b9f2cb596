from django.apps.registry import Apps
from django.db import migrations, models


def mark_those_that_wait(apps: Apps, schema_editor: object) -> None:
    waits = models.Q(document__calls__0__isnull=False) | models.Q(document__hits__0__isnull=False)
    apps.get_model("characters", "Character").objects.filter(waits).update(waits_on_gm=True)


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_between_sessions")]

    operations = [
        migrations.AddField("character", "waits_on_gm", models.BooleanField(default=False)),
        migrations.RunPython(mark_those_that_wait, migrations.RunPython.noop),
    ]
