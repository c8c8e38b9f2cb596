"""A new model or column fails here until it is exported, or listed as left out."""

import pytest
from django.apps import apps
from django.conf import settings

from blackfile.archives.parts import LEFT_OUT, PARTS
from blackfile.backups.layout import APPS

OURS = [app for app in apps.get_app_configs() if app.path.startswith(str(settings.ASSETS))]
OURS = [app for app in OURS if "site-packages" not in app.path]


def test_every_model_is_exported_or_left_out():
    models = [model for app in OURS for model in app.get_models(include_auto_created=True)]
    listed = [*(part.model for part in PARTS), *LEFT_OUT]
    assert sorted(map(str, listed)) == sorted(map(str, models))


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.name)
def test_every_column_is_exported_or_left_out(part):
    listed = [part.model._meta.get_field(n) for n in (*part.record.model_fields, *part.left_out)]
    # An import gives each row its campaign, and its place in the table.
    given = [f for f in part.model._meta.concrete_fields if f.name == "campaign" or f.auto_created]
    assert sorted([*listed, *given]) == sorted(part.model._meta.concrete_fields)


def test_a_backup_takes_every_app_that_has_models():
    assert {app.label for app in OURS if list(app.get_models())} == set(APPS)
