from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0003_keep_sign_ins")]

    operations = [
        migrations.RenameField("campaign", "staged_at", "discard_at"),
        migrations.AlterField(
            "campaign",
            "discard_at",
            models.DateTimeField(
                db_index=True,
                help_text="Set while it is being imported, and once deleted.",
                null=True,
            ),
        ),
    ]
