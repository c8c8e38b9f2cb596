from types import SimpleNamespace

import pytest

from blackfile.demo import add_sample_campaign


@pytest.fixture
def sample(gm, player):
    """The player has taken the invite that carries Agent Reyes, who has clearance 2."""
    add_sample_campaign()
    [campaign] = gm.get("campaigns/")["results"]
    path = f"campaigns/{campaign['id']}/"
    [invite] = (each for each in gm.get(f"{path}invites/")["results"] if each["character"])
    player.post(f"invites/{invite['code']}/accept/")
    files = {each["title"]: each["id"] for each in gm.get(f"{path}files/")["results"]}
    return SimpleNamespace(path=path, files=files)


def test_a_player_reads_the_files_as_far_as_their_clearance(sample, player):
    listed = {each["title"] for each in player.get(f"{sample.path}files/")["results"]}
    assert listed == {"The Waterline", "The Drowned Wing"}
    html = player.get(f"files/{sample.files['The Waterline']}/")["html"]
    assert "house telephone" in html
    assert sample.files["The Drowned Wing"] in html
    assert not any(secret in html for secret in ("drowns", "hired", "Porter"))


def test_every_link_in_the_files_and_the_plan_leads_somewhere(sample, gm):
    sessions = gm.get(f"{sample.path}sessions/")["results"]
    [planned] = (each for each in sessions if each["status"] == "planned")
    paths = [f"/sessions/{planned['id']}/", *(f"/files/{pk}/" for pk in sample.files.values())]
    pages = [gm.browser.get(path).text for path in paths]
    assert sample.files["The Waterline"] in pages[0]
    assert not any("unwritten" in page or "[[" in page for page in pages)


def test_a_players_home_shows_the_next_session_and_the_card_once_handed_out(sample, gm, player):
    gm.post(f"{sample.path}handouts/", file=sample.files["A card from the front desk"])
    home = player.browser.get(f"/{sample.path}").text
    assert "Late checkout" in home
    assert "You will not need your coats" in home
    assert "This is a handout" not in home
