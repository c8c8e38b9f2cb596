import pytest

from tests.casefiles.cabinet import Cabinet


@pytest.fixture
def cabinet(game, settings, tmp_path, monkeypatch):
    settings.MEDIA_ROOT = tmp_path
    monkeypatch.setattr("campaign.background.BREATH_SECONDS", 0)
    return Cabinet(game)
