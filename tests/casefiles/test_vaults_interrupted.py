import pytest

from blackfile.tasks import work_through_due
from casefiles.vaults import importing
from tests.support.zips import zipped

NOTES = {f"Note {number:02}.md": f"Text {number}." for number in range(25)}


@pytest.fixture
def job(world_clock, cabinet):
    return cabinet.start_import(NOTES)


@pytest.fixture
def failing(monkeypatch):
    """The titles whose saving fails."""
    titles, write = set(), importing.write

    def unreliable(file, content, *rest):
        if content["title"] in titles:
            raise OSError
        write(file, content, *rest)

    monkeypatch.setattr(importing, "write", unreliable)
    return titles


def test_it_runs_in_the_background_in_turns_with_progress(cabinet, gm, job, monkeypatch):
    assert (job["state"], job["done"], job["total"], cabinet.titles(gm)) == ("running", 0, 25, [])
    monkeypatch.setattr("campaign.background.TURN_SECONDS", -1)
    before = cabinet.nudges(gm)
    assert importing.take_a_turn(cabinet.game.id)
    assert 0 < cabinet.report(job)["done"] == len(cabinet.titles(gm)) < 25
    assert cabinet.nudges(gm) > before
    second = gm.send_file(f"{cabinet.path}vault-imports/", "V.zip", zipped(NOTES))
    assert second.json()["errors"][0]["code"] == "import_running"
    work_through_due()
    assert cabinet.report(job)["counts"] == {"added": 25}


def test_it_resumes_where_it_was_cut_off(world_clock, cabinet, gm, job, failing):
    failing.add("Note 14")
    assert work_through_due() == 1
    failing.clear()
    work_through_due()
    assert 0 < cabinet.report(job)["done"] == len(cabinet.titles(gm)) < 25
    world_clock.shift(61)
    work_through_due()
    assert (cabinet.report(job)["state"], cabinet.report(job)["counts"]) == ("done", {"added": 25})
    assert cabinet.titles(gm) == [path.removesuffix(".md") for path in NOTES]


def keep_trying(world_clock):
    for _ in range(7):
        work_through_due()
        world_clock.shift(61)


def test_a_note_that_always_fails_is_skipped(world_clock, cabinet, job, failing):
    failing.add("Note 18")
    keep_trying(world_clock)
    report = cabinet.report(job)
    assert (report["state"], report["counts"]) == ("done", {"added": 24, "skipped": 1})
    assert report["remarks"][0]["path"] == "Note 18.md"


def test_an_import_whose_zip_is_lost_ends_and_blocks_no_other(world_clock, cabinet, job, tmp_path):
    (tmp_path / cabinet.game.id / job["id"]).unlink()
    keep_trying(world_clock)
    assert "Send the ZIP again" in cabinet.report(job)["remarks"][0]["text"]
    assert cabinet.bring(NOTES)["counts"] == {"added": 25}
