from django.apps.registry import Apps
from django.db import migrations


def keep_everyone_signed_in(apps: Apps, schema_editor: object) -> None:
    old, new = apps.get_model("sessions", "Session"), apps.get_model("campaign", "SignIn")
    new.objects.bulk_create(new(**row) for row in old.objects.values())
    old.objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("campaign", "0002_between_sessions"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(keep_everyone_signed_in, migrations.RunPython.noop)]
