"""An archive that is damaged, newer, illegal or too large is refused whole, with the cause."""

import io
import random
from datetime import timedelta

import pytest

from blackfile.archives.importing import Importer
from blackfile.archives.reading import Archive
from blackfile.discarding import campaigns_due_discarding
from blackfile.tasks import discard
from campaign import zips
from sessions.tasks import campaigns_due_awards
from tests.archives.moving import Existing, Opened, export, rows, send_archive
from tests.archives.rich import png, rich_campaign
from tests.support.zips import unzipped, zipped

NOWHERE = "bf1d0000ffffffffffff"


def refusal(caller, archive, status=400):
    before, response = rows(), send_archive(caller, archive)
    assert response.status_code == status, response.content
    assert rows() == before
    return response.json()["errors"][0]["detail"]


def sheet(opened, name="Reyes"):
    return opened.one("characters", name=name)["document"]


def swap(opened, folder, content):
    opened[next(name for name in opened if name.startswith(folder) and "." not in name)] = content


def to_change(opened, field):
    changes = (change for entry in opened.part("log") for change in entry["changes"])
    return next(change for change in changes if change["path"][:1] == [field])


STAT_99 = {"subject": "", "path": ["stats", "agility"], "before": 4, "after": 99}

# By what the refusal must say.
SCP_EDITS = {
    "newer version": lambda a: a["manifest.json"].update(version=2),
    "not a campaign's export": lambda a: a["manifest.json"].update(format="blackfile-backup"),
    "no manifest.json": lambda a: a.pop("manifest.json"),
    "manifest.json is not JSON": lambda a: a.update({"manifest.json": b"{"}),
    "records in log/": lambda a: a.part("log").pop(),
    "records in tables/": lambda a: a.pop("tables/0001.json"),
    "In log/0001.json, Invalid JSON": lambda a: a.update({"log/0001.json": b"[{"}),
    "not UTF-8": lambda a: a.update({"files/0001.json": "[]".encode("utf-16")}),
    "null character": lambda a: sheet(a)["gear"][0].update(name="a\0"),
    "control character": lambda a: a.one("campaign").update(name="a\x1b"),
    "no game called “dnd”": lambda a: a.one("campaign").update(system="dnd"),
    "house rules": lambda a: a.one("campaign").update(house_rules={"anything": True}),
    "more than one campaign": lambda a: a.part("campaign").append(
        a.one("campaign") | {"id": NOWHERE}
    ),
    "Agility is 99": lambda a: sheet(a)["stats"].update(agility=99),
    "stats.agility": lambda a: sheet(a)["stats"].update(agility="4"),
    "Pistols is 13": lambda a: sheet(a)["skills"].update(pistols=13),
    "is -5": lambda a: sheet(a)["xp"].update(pistols=-5),
    "is -1": lambda a: sheet(a).update(free_xp=-1),
    "is 500": lambda a: sheet(a)["hp"].update(current=500),
    "next hour is": lambda a: sheet(a)["hp"].update(next_hour=10**30),
    "not this game's": lambda a: sheet(a)["skills"].update(flying=3),
    "Only an NPC can be hidden": lambda a: a.one("characters", name="Pike").update(hidden=True),
    "blind roll breaks the rules": lambda a: a.one("withheld_rolls")["changes"].append(STAT_99),
    "not a whole number": lambda a: to_change(a, "xp").update(after="many"),
    "not finite": lambda a: to_change(a, "gear").update(before=float("nan")),
    "the table Weather": lambda a: a.one("tables")["document"]["rows"].pop(),
    "the library's": lambda a: a.one("library").update(listing={}),
    "portrait_id names something": lambda a: a.one("characters").update(portrait_id=NOWHERE),
    "cause_id names something": lambda a: a.one("log").update(cause_id=a.one("log")["id"]),
    "two records clash": lambda a: a.part("log")[1].update(id=a.part("log")[0]["id"]),
    "player is not known here. If a newer": lambda a: a.one("characters").update(player="ana"),
    "audience": lambda a: a.one("files").update(audience="private"),
    "not in its history": lambda a: a.one("files").update(version=9),
    "sessions do not agree": lambda a: a.one("campaign").update(sessions_ended=5),
    "encounters do not agree": lambda a: a.one("characters").update(in_encounter=False),
    "clock runs": lambda a: a.one("campaign").update(clock_anchor="2020-01-01T00:00:00Z"),
    "is missing": lambda a: a.pop(f"uploads/{a.one('uploads')['id']}"),
    "A picture": lambda a: swap(a, "portraits/", png("red")),
    "not what it says": lambda a: a.one("uploads", name="report.pdf").update(
        media_type="text/html"
    ),
}
LITE_EDITS = {
    "Wisdom is 99": lambda a: sheet(a)["stats"].update(wisdom=99),
    "Wounds is -1": lambda a: sheet(a).update(wounds=-1),
    "Sanity is 101": lambda a: sheet(a).update(sanity=101),
    "in play though dead or lost": lambda a: sheet(a).update(sanity=0),
    "not this game's": lambda a: sheet(a)["stats"].pop("wisdom"),
}


@pytest.mark.parametrize(
    ("system", "edits"), [("scp-d12", SCP_EDITS), ("cthulhu-lite", LITE_EDITS)], ids=["scp", "lite"]
)
def test_each_fault_is_named_and_leaves_no_row(system, edits, gm, player, other):
    archive, said = export(rich_campaign(gm, player, other, system).game), {}
    for cause, edit in edits.items():
        edit(opened := Opened(archive))
        said[cause] = refusal(gm, opened.closed())
    assert {cause: detail for cause, detail in said.items() if cause not in detail} == {}


def test_a_broken_zip_is_refused(game, gm):
    archive = export(game)
    for broken in (b"Not a ZIP", archive[:-30], archive[200:], archive[:60] + b"x" + archive[61:]):
        assert "not a ZIP, or it is damaged" in refusal(gm, broken)


def test_no_damaged_byte_gives_a_server_error_or_another_campaign(game, gm):
    archive, rng = export(game), random.Random(0)
    # The list of members, at the end, is the only part with no checksum.
    for at in rng.sample(range(len(archive) - 260, len(archive)), 60):
        response = send_archive(gm, archive[:at] + bytes([archive[at] ^ 0x81]) + archive[at + 1 :])
        assert response.status_code in (201, 400, 413), at
        if response.status_code == 201:
            assert export(Existing(gm, response.json())) == archive


def test_one_that_unpacks_past_a_limit_is_refused(game, gm, monkeypatch):
    members = unzipped(export(game))
    swollen = zipped(members | {"log/0001.json": b" " * 17_000_000})
    assert "log/0001.json is larger than 16 MB" in refusal(gm, swollen, 413)
    monkeypatch.setattr(zips, "MAX_UNPACKED", 10**6)
    assert "unpacks to at most" in refusal(gm, swollen, 413)
    monkeypatch.setattr(zips, "MAX_FILES", 2)
    assert "at most 2 files" in refusal(gm, zipped(members), 413)


def test_an_import_that_a_crash_cut_short_is_idle_and_gone_after_a_day(
    gm, player, other, world_clock
):
    archive = export(rich_campaign(gm, player, other, live=False).game)
    before = rows()
    left = Importer(Archive(io.BytesIO(archive))).load()
    assert len(gm.get("campaigns/")["results"]) == 1
    assert left.pk not in campaigns_due_awards()
    assert not campaigns_due_discarding()
    world_clock.shift(timedelta(hours=25))
    assert list(campaigns_due_discarding()) == [left.pk]
    discard(left.pk)
    assert rows() == before
