from django.apps.registry import Apps
from django.db import migrations

from casefiles.files.indexing import found_in
from rules.problems import Invalid


def index_files_with_footnotes(apps: Apps, schema_editor: object) -> None:
    """A footnote that only a secret cites is now hidden, so search must not find it either."""
    files = apps.get_model("casefiles", "CaseFile").objects
    for pk in list(files.filter(body__contains="[^").values_list("pk", flat=True)):
        file = files.get(pk=pk)
        try:
            texts, terms = found_in(file)
        except Invalid:
            # One text with too much formatting must not stop the upgrade.
            continue
        file.plain_texts.all().delete()
        for level, text in texts.items():
            file.plain_texts.create(level=level, text=text)
        file.terms.all().delete()
        term = file.terms.model
        term.objects.bulk_create(
            term(campaign_id=file.campaign_id, file=file, kind=kind.value, key=key, level=level)
            for (kind, key), level in terms.items()
        )


class Migration(migrations.Migration):
    dependencies = [("casefiles", "0001_initial")]

    operations = [migrations.RunPython(index_files_with_footnotes, migrations.RunPython.noop)]
