import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from blackfile.tasks import work_through_due
from tests.casefiles.cabinet import at, names
from tests.characters.pictures import picture
from tests.support.zips import zipped

HOME = """---
tags: [arkham]
culprit: canary
---
Ask [[Dr Armitage]], [[the librarian|someone]] or [[Nobody]] at [[cafe\u0301 noir.md]].
See [the cellar](Places/Old%20Mill.md), [[Old Mill#Cellar]], [[Clues/Letter#^a1]] and [[Index]].

| Who | Face |
|---|---|
| [[People/Dr Armitage\\|Henry]] | ![[face.png\\|100]] |

![[map.png|100]] ![Plan](Art/map.png) ![[Report.pdf]] ![[lost.png]] ![[Letter]]

%%canary ![[monster.png]]%%

> [!secret] canary
> canary
"""
VAULT = {
    "Home.md": HOME,
    "People/Dr Armitage.md": "---\naliases: [The Librarian]\n---\n[[Index]] [it](../Home.md)",
    "People/Index.md": "Of people.",
    "Places/Index.md": "Of places.",
    "Places/Old Mill.md": "## Cellar",
    "Places/Cafe\u0301 Noir.md": "",
    "Clues/Letter.md": "Come alone. ^a1",
    "Art/map.png": picture(side=8),
    "Art/face.png": picture(side=9),
    "Art/monster.png": picture(side=10),
    "Report.pdf": b"%PDF-1.7",
    "Board.canvas": "{}",
    "Cast.base": "views: []",
    "Old.md": "Caf\xe9".encode("cp1252"),
    "Long.md": "x" * 100_001,
    "macro.exe": b"MZ\0",
    ".obsidian/app.json": "{}",
    ".trash/Gone.md": "Gone.",
}


@pytest.fixture
def report(cabinet):
    inside = {f"My Vault/{path}": content for path, content in VAULT.items()}
    return cabinet.bring({**inside, "__MACOSX/My Vault/._Home.md": b"\0"})


def test_every_note_arrives_gm_only_and_the_rest_is_reported(cabinet, gm, player, report):
    assert {(file["title"], file["kind"]) for file in cabinet.listed(gm, "files")} == {
        ("Home", "note"),
        *(("Dr Armitage", "person"), ("Index", "person"), ("Letter", "clue")),
        *(("Index", "place"), ("Old Mill", "place"), ("Café Noir", "place")),
    }
    assert cabinet.titles(player) == []
    assert (report["state"], report["done"]) == ("done", report["total"])
    assert report["counts"] == {"added": 7, "attached": 4, "skipped": 5, "passed_over": 3}
    skipped = {each["path"] for each in report["remarks"] if each["skipped"]}
    assert skipped == {"Board.canvas", "Cast.base", "Old.md", "Long.md", "macro.exe"}
    page = gm.browser.get(f"/{cabinet.path}vault-imports/").text
    for remark in ("UTF-8", "lost.png", "“Index” could be People/Index.md or Places/Index.md"):
        assert remark in page


def test_links_lead_where_they_did(cabinet, gm, report):
    expected = ["Café Noir", "Dr Armitage", "Index", "Letter", "Old Mill"]
    assert names(cabinet.named("Home")["links"]) == expected
    home, index = cabinet.named("Dr Armitage")["links"]
    assert (home["name"], gm.get(at(index))["body"]) == ("Home", "Of people.")


def test_a_note_keeps_its_secrets_once_it_is_shared(cabinet, gm, player, report):
    home = gm.patch(at(cabinet.named("Home")), audience="table")
    seen = player.get(at(home))
    assert "canary" not in str(seen)
    assert "Come alone" not in str(seen)
    assert (seen["html"].count("<img"), home["html"].count("<img")) == (3, 4)
    fetched = {
        each["name"] for each in cabinet.listed(gm, "uploads") if cabinet.may_fetch(player, each)
    }
    assert fetched == {"map.webp", "face.webp", "Report.pdf"}


def test_links_may_name_a_vaults_only_folder(cabinet):
    cabinet.bring({"Lore/A.md": "[[Lore/B]]", "Lore/B.md": ""})
    assert names(cabinet.named("A")["links"]) == ["B"]


def test_paths_that_climb_out_stay_inside(cabinet, gm, tmp_path):
    cabinet.bring({"../../Up.md": "a", "/Root.md": "b", "Win\\Dows.md": "![](a%00.png)"})
    assert cabinet.titles(gm) == ["Dows", "Root", "Up"]
    assert not list(tmp_path.parent.glob("**/Up.md"))


def compressed(method):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        archive.writestr("Note.md", "Some text.")
        archive.writestr("Sound.md", "More words.")
    return packed.getvalue()


BAD_ZIPS = {
    "not a ZIP": b"Dear GM",
    "damaged": zipped({"Note.md": "Text."})[:-30],
    "no Markdown": zipped({".trash/Gone.md": "", "map.png": ""}),
    "ordinary compression": compressed(zipfile.ZIP_BZIP2),
}


@pytest.mark.parametrize("cause", BAD_ZIPS)
def test_a_bad_zip_is_refused_at_once(cabinet, gm, cause):
    response = gm.send_file(f"{cabinet.path}vault-imports/", "Vault.zip", BAD_ZIPS[cause])
    assert (response.status_code, cause in response.json()["errors"][0]["detail"]) == (400, True)
    assert cabinet.listed(gm, "vault-imports") == []


def test_one_damaged_note_does_not_stop_the_rest(cabinet, gm):
    damaged = compressed(zipfile.ZIP_STORED).replace(b"Some text.", b"Same text.")
    gm.browser.post(
        f"/{cabinet.path}vault-imports/", {"file": SimpleUploadedFile("V.zip", damaged)}
    )
    work_through_due()
    [remark] = cabinet.listed(gm, "vault-imports")[0]["remarks"]
    assert (remark["path"], "damaged" in remark["text"]) == ("Note.md", True)
    assert cabinet.titles(gm) == ["Sound"]


def test_imports_are_the_gms(cabinet, player, outsider):
    job, path = cabinet.start_import({"Note.md": ""}), f"{cabinet.path}vault-imports/"
    for caller, status in ((player, 403), (outsider, 404)):
        assert caller.send_file(path, "V.zip", zipped({"Note.md": ""})).status_code == status
        assert caller.refused("GET", path).status == status
        assert caller.browser.get(f"/{path}").status_code == status
        assert caller.refused("GET", f"vault-imports/{job['id']}/").status == 404


def test_the_report_names_each_note_with_a_query(cabinet):
    notes = {"Staff.md": "```dataview\nLIST\n```\n`= this.age`", "Code.md": "```js\na\n```\n`==`"}
    [remark] = cabinet.bring(notes)["remarks"]
    assert (remark["path"], "Dataview" in remark["text"]) == ("Staff.md", True)
