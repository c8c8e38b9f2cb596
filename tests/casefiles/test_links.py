import pytest

from tests.casefiles.cabinet import at, names


@pytest.mark.parametrize(
    ("link", "label"),
    [
        ("[[Café Noir]]", "Café Noir"),
        ("[[ CAFE\u0301  noir ]]", "CAFÉ  noir"),
        ("[[Café Noir|the café]]", "the café"),
        ("[[Café Noir#Cellar]]", "Café Noir"),
        ("[[The Black]]", "The Black"),
        ("| Where |\n|---|\n| [[Café Noir\\|there]] |", "there"),
    ],
)
def test_a_link_leads_to_a_file_which_links_back(cabinet, player, link, label):
    file = cabinet.shared(body=link)
    target = cabinet.shared("Café Noir", aliases=["The Black"])
    assert f'<a href="/{at(target)}">{label}</a>' in player.get(at(file))["html"]
    assert names(player.get(at(target))["backlinks"]) == ["The Well"]
    assert f'href="/{at(file)}"' in player.browser.get(f"/{at(target)}").text


def test_a_link_leads_to_a_character_unless_they_are_hidden(cabinet, game, gm, player, hero):
    lurker = game.character(name="Lurker", kind="npc")
    file = cabinet.shared(body="[[reyes]] and [[Lurker]]")
    assert names(gm.get(at(file))["links"]) == ["Lurker", "Reyes"]
    assert names(player.get(at(file))["links"]) == ["Reyes"]
    assert names(player.get(f"characters/{hero['id']}/mentions/")["results"]) == ["The Well"]
    assert player.refused("GET", f"characters/{lurker['id']}/mentions/").status == 404


def test_a_link_to_nothing_is_words_to_a_player_and_an_offer_to_a_gm(cabinet, gm, player):
    file = cabinet.shared(body="[[Old Mill]]")
    assert player.get(at(file))["html"].strip() == "<p>Old Mill</p>"
    assert "files/new/?title=Old+Mill" in gm.get(at(file))["html"]


def test_a_link_in_code_is_no_link(cabinet):
    cabinet.write("Farm")
    assert cabinet.write(body="`[[Farm]]`\n\n```\n[[Farm]]\n```")["links"] == []


def test_a_renamed_file_keeps_its_links(cabinet, gm, player):
    target, file = cabinet.shared("Farm"), cabinet.shared(body="[[Farm]]")
    gm.patch(at(target), title="Ruin")
    assert names(player.get(at(file))["links"]) == ["Ruin"]


def test_a_players_note_cannot_take_a_gms_links(cabinet, player, other):
    cabinet.shared("Farm", by=player)
    farm, file = cabinet.shared("Farm"), cabinet.shared(body="[[Farm]]")
    assert [link["id"] for link in other.get(at(file))["links"]] == [farm["id"]]


def test_completion_offers_the_files_and_characters_that_one_knows(cabinet, game, gm, player, hero):
    game.character(name="Revenant", kind="npc")
    cabinet.shared("The Réd Room")
    cabinet.write("Real killer")
    assert cabinet.offered(player, "r") == ["The Réd Room", "Reyes"]
    assert cabinet.offered(player, "room red") == ["The Réd Room"]
    assert set(cabinet.offered(gm, "RE")) == {"Real killer", "The Réd Room", "Reyes", "Revenant"}


def test_the_link_offered_for_an_awkward_title_leads_to_it(cabinet, gm):
    cabinet.write("Room #4 [A\\B]")
    page = gm.browser.get(f"/{cabinet.path}link-names/?q=room").text
    link = page.partition('data-link="')[2].partition('"')[0]
    assert names(cabinet.write(body=link)["links"]) == ["Room #4 [A\\B]"]
