from pathlib import Path

from tests.archives.moving import imported, play_on

ARCHIVE = Path(__file__).parents[1] / "fixtures" / "archive-v1.zip"


def test_an_archive_of_the_first_format_opens_and_plays_on(gm):
    game = imported(gm, ARCHIVE.read_bytes())
    assert gm.sheet(game.named("characters", "Reyes"))["biography"] == "Born in Łódź."
    assert gm.get(f"{game.path}search/?q=statue")["results"][0]["title"] == "SCP-173"
    play_on(game)
