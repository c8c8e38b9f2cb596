import json
import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from blackfile import chunks
from campaign.models import Campaign
from rules.dice import FairDice
from rules.registry import GAMES
from sessions.models import Award
from sessions.tasks import campaigns_due_awards, grant_awards
from tests.archives.moving import ID, Opened, download, export, imported, play_on, replies
from tests.archives.rich import a_roll, rich_campaign
from tests.sessions.play import last, undo_path
from tests.sessions.random_play import Evening
from tests.support.api import Game
from tests.support.zips import unzipped, zipped

# Who plays, wrote, reads or is coming, which an archive does not carry.
OF_PEOPLE = {"player", "author", "readers", "answers", "audience", "new", "handed_out"}
THE_CODE = "12345678901234567890"


def impersonal(value):
    if isinstance(value, dict):
        return {k: impersonal(v) for k, v in sorted(value.items()) if k not in OF_PEOPLE}
    return list(map(impersonal, value)) if isinstance(value, list) else value


def comparable(seen):
    """With each id replaced by the order in which it first appears."""
    numbers = {}
    text = json.dumps([impersonal(reply) for reply in seen.values()])
    return json.loads(ID.sub(lambda found: str(numbers.setdefault(found[0], len(numbers))), text))


def test_export_import_export_gives_the_same_bytes(rich, outsider):
    archive = export(rich.game)
    again = export(imported(outsider, archive))
    assert unzipped(again) == unzipped(archive)
    assert again == archive


def test_a_part_may_run_over_many_files(scp, outsider, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_SIZE", 2000)
    archive = export(scp.game)
    assert "log/0011.json" in unzipped(archive)
    assert export(imported(outsider, archive)) == archive


def test_things_made_in_the_same_instant_keep_their_order(world_clock, gm, player, other):
    archive = export(rich_campaign(gm, player, other).game)
    assert unzipped(export(imported(gm, archive))) == unzipped(archive)


def test_the_copy_shows_its_gm_the_same_under_other_ids(rich, gm, player):
    # A player's note changes hands, which the tests of privacy cover.
    note = gm.get(f"{rich.game.path}files/?shelf=notes")["results"][0]
    player.call("DELETE", f"files/{note['id']}/")
    copy = imported(gm, export(rich.game))
    original, copied = replies(rich.game), replies(copy)
    assert comparable(copied) == comparable(original)
    assert set(ID.findall(str(original))) & set(ID.findall(str(copied))) == {THE_CODE}


def test_the_archive_holds_no_id_of_the_site(rich):
    texts = b" ".join(v for name, v in unzipped(export(rich.game)).items() if name.endswith("json"))
    assert {each for each in ID.findall(texts.decode()) if each[:8] != "bf1d0000"} == {THE_CODE}


def test_the_copy_is_playable_and_the_original_is_untouched(rich, gm, outsider):
    before, copy = export(rich.game), imported(outsider, export(rich.game))
    reyes = copy.named("characters", "Reyes")
    action, body = a_roll(rich.system)
    assert outsider.act(reyes, action, **body)["entry"]["result"]["dice"]

    outsider.post(undo_path(last(copy, "add_item")))
    assert "Rope" not in [item["name"] for item in outsider.sheet(reyes)["gear"]]

    blind = outsider.get(f"{copy.path}blind-rolls/")["results"][0]
    outsider.post(f"blind-rolls/{blind['id']}/reveal/")
    assert last(copy, "reveal_roll")["text"].startswith("Revealed: Reyes")

    file = outsider.get(f"files/{copy.named('files', 'SCP-173')['id']}/")
    picture = ID.search(file["body"])[0]
    assert download(outsider, f"uploads/{picture}/") == download(gm, f"uploads/{rich.map['id']}/")
    assert f"/uploads/{picture}/" in outsider.browser.get(f"/files/{file['id']}/").text
    portraits = (f"characters/{each['id']}/portrait/" for each in (reyes, rich.reyes))
    assert outsider.send("GET", next(portraits)).content == gm.send("GET", next(portraits)).content

    play_on(copy)
    assert export(rich.game) == before


def test_awards_that_waited_are_granted_in_the_copy(gm, player, other):
    copy = imported(gm, export(rich_campaign(gm, player, other, live=False).game))
    assert copy.id in campaigns_due_awards()
    grant_awards(copy.id)
    assert gm.sheet(copy.named("characters", "Reyes"))["free_xp"] == 6
    assert not Award.objects.filter(campaign=copy.id).exists()


def test_a_running_clock_runs_on_and_recovery_falls_due(game, gm, hero, world_clock):
    game.start()
    gm.act(hero, "damage", amount=7)
    game.end()
    copy = imported(gm, export(game))
    world_clock.shift(30 * 60)
    assert copy.clock["minutes"] == 30
    due = dict(Campaign.objects.values_list("pk", "due_at"))
    assert due[copy.id] == due[game.id] is not None


def test_an_archive_that_was_unpacked_and_zipped_again_imports(scp, gm):
    archive = export(scp.game)
    members = {f"site-19/{k}": v for k, v in reversed(unzipped(archive).items())}
    members["site-19/manifest.json"] = b"\xef\xbb\xbf" + members["site-19/manifest.json"]
    rezipped = zipped(members | {"__MACOSX/site-19/._manifest.json": b"\0", ".DS_Store": b"\0"})
    assert (
        export(imported(gm, rezipped)) == export(imported(gm, Opened(archive).closed())) == archive
    )


def test_a_repeated_import_acts_once(game, gm):
    headers = {"Authorization": f"Bearer {gm.token}", "Idempotency-Key": "again"}
    archive = export(game)
    first, second = (
        gm.http.post(
            "/api/v1/campaigns/import/",
            {"file": SimpleUploadedFile("a.zip", archive)},
            headers=headers,
        )
        for _ in range(2)
    )
    assert (second.status_code, second.json()) == (201, first.json())
    assert Campaign.objects.count() == 2


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("seed", range(2))
def test_no_campaign_is_refused_after_random_play_and_undos(system, seed, gm, player, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(FairDice, "roll", lambda self, sides: rng.randint(1, sides))
    evening = Evening(game := Game(gm, player, system=system), player, rng)
    game.start()
    for _ in range(4):
        evening.play(15)
        for _ in range(2):
            path = undo_path(rng.choice([entry for entry in game.log() if entry["undoable"]]))
            gm.post(path, also=gm.get(path)["also"])
        archive = export(game)
        assert unzipped(export(imported(gm, archive))) == unzipped(archive)
