from pathlib import Path

from tests.support.zips import unzipped

ARCHIVE = Path(__file__).parents[1] / "fixtures" / "archive-v1.zip"


def test_a_gm_imports_a_campaign_and_exports_it_again(embedded, screen, tmp_path):
    embedded.serve()
    embedded.add_user("Gwen")
    gm = screen("Gwen")
    gm.sign_in(embedded.url)
    gm.open("Import")
    gm.inspect("import")
    (broken := tmp_path / "broken.zip").write_bytes(ARCHIVE.read_bytes()[:-100])
    gm.field("file").set_input_files(broken)
    gm.tap("Import")
    gm.sees("it is damaged", gm.dialog)

    gm.field("file").set_input_files(ARCHIVE)
    gm.confirm("Import")
    gm.sees("Reyes")
    gm.page.goto(f"{gm.page.url}settings/")
    with gm.page.expect_download() as download:
        gm.tap("Export the campaign")
    assert b"Born in" in unzipped(download.value.path().read_bytes())["characters/0001.json"]
    assert "Traceback" not in embedded.output, embedded.output
