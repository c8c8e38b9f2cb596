from importlib import import_module

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from casefiles.models import CaseFile

MIGRATION = "0002_index_hidden_footnotes"


def test_a_footnote_that_was_indexed_as_open_text_leaves_a_players_search(cabinet, gm, player):
    file = cabinet.shared(body="The porter. The wombat did it.")
    CaseFile.objects.filter(pk=file["id"]).update(
        body="The porter. %%He lies.[^1]%%\n\n[^1]: The wombat did it."
    )
    assert cabinet.found(player, "wombat")

    apps = MigrationLoader(connection).project_state(("casefiles", MIGRATION)).apps
    import_module(f"casefiles.migrations.{MIGRATION}").index_files_with_footnotes(apps, None)
    assert cabinet.found(player, "wombat") == []
    assert [hit["snippet"] for hit in cabinet.search(player, "porter")] == ["The porter."]
    assert cabinet.found(gm, "wombat") == [file["title"]]
