import pytest

from tests.characters.forms import fill_in


def shelf(caller, game):
    return {each["key"]: each for each in caller.get(f"{game.path}library/")["results"]}


def of_kind(listings, kind):
    return [each for each in listings.values() if each["kind"] == kind]


def put(game, key, **listing):
    return game.gm.call("PUT", f"{game.path}library/{key}/", {"listing": listing})


def test_scp_starts_with_the_armour_the_amulet_and_twelve_traumas(game, gm):
    found = shelf(gm, game)
    assert found["advanced_power_armor"]["listing"]["stats"] == {"strength": 4, "toughness": 4}
    assert found["daevite_battle_amulet"]["listing"]["supernatural"]
    assert found["knowledge_maths"]["listing"]["formula"] == ["knowledge", "knowledge", "wisdom"]
    assert len(of_kind(found, "trauma")) == 12


def test_cthulhu_starts_with_the_handgun_and_ten_professions(lite, gm):
    found = shelf(gm, lite)
    handgun = found["cheap_handgun"]["listing"]
    assert (handgun["skill"], handgun["damage_dc"], handgun["wounds"]) == ("firearms", 13, 2)
    assert {"listen", "firearms"} <= set(found["security_guard"]["listing"]["skills"])
    assert len(of_kind(found, "profession")) == 10
    assert len(of_kind(found, "skill")) >= 20


def test_every_starter_listing_survives_a_put_of_itself(each_game, gm):
    before = shelf(gm, each_game)
    for key, each in before.items():
        assert put(each_game, key, **each["listing"]) == each
    assert shelf(gm, each_game) == before


def test_every_starter_listing_survives_its_own_form(each_game, gm):
    before = shelf(gm, each_game)
    for key in before:
        fill_in(gm, f"/{each_game.path}library/{key}/")
    assert shelf(gm, each_game) == before


def test_a_listing_is_added_given_replaced_and_deleted(each_game, gm, player):
    character, path = each_game.character(player), f"{each_game.path}library/"
    added = gm.post(path, kind="item", listing={"name": "Red key", "description": "Warm."})
    gm.act(character, "give", listing=added["key"])
    put(each_game, added["key"], name="Blue key")
    replaced = gm.get(f"{path}{added['key']}/")["listing"]
    assert (replaced["name"], replaced["description"]) == ("Blue key", "")
    gm.call("DELETE", f"{path}{added['key']}/")
    assert gm.refused("GET", f"{path}{added['key']}/").status == 404
    [carried] = player.sheet(character)["gear"]
    assert (carried["name"], carried["description"]) == ("Red key", "Warm.")


def test_the_form_adds_a_listing_with_a_secret(game, gm):
    typed = {
        "listing.name": "Black ichor",
        "listing.stats.strength": "2",
        "listing.secret.note": "It spreads",
        "listing.secret.all": "−1",
    }
    fill_in(gm, f"/{game.path}new-listing/?kind=effect", typed)
    listing = shelf(gm, game)["black_ichor"]["listing"]
    assert (listing["stats"], listing["secret"]["all"]) == ({"strength": 2}, -1)


def test_sheets_keep_working_when_a_skill_is_renamed_and_its_name_reused(lite, gm, player):
    thief = lite.character(player, profession="criminal", trained=["stealth"])
    put(lite, "stealth", name="Skulking", stat="dexterity")
    new = gm.post(
        f"{lite.path}library/", kind="skill", listing={"name": "Stealth", "stat": "wisdom"}
    )
    entry = player.act(thief, "check", skill="Skulking", dice=[19])["entry"]
    assert (entry["result"]["target"], "Skulking" in entry["text"]) == (20, True)
    assert (
        player.act(thief, "check", skill=new["key"], dice=[19])["entry"]["result"]["target"] == 10
    )
    assert "Skulking" in player.browser.get(f"/characters/{thief['id']}/").text


def test_a_listing_in_use_cannot_be_deleted(lite, gm):
    lite.character(name="Vance", profession="criminal")
    on_a_sheet = gm.refused("DELETE", f"{lite.path}library/criminal/")
    in_a_profession = gm.refused("DELETE", f"{lite.path}library/stealth/")
    assert (on_a_sheet.code, "Vance" in on_a_sheet.detail) == ("in_use", True)
    assert (in_a_profession.code, "Criminal" in in_a_profession.detail) == ("in_use", True)
    assert {"criminal", "stealth"} <= shelf(gm, lite).keys()


def test_players_see_only_public_kinds(each_game, gm, player):
    path = f"{each_game.path}library/"
    gm.post(path, kind="item", listing={"name": "CANARY"})
    seen = shelf(player, each_game)
    assert {"skill"} <= {each["kind"] for each in seen.values()} <= {"skill", "profession"}
    assert "CANARY" not in player.browser.get(f"/{path}").text + str(each_game.log(player))
    for method in ("GET", "PUT", "DELETE"):
        assert player.refused(method, f"{path}canary/") == player.refused(method, f"{path}none/")
    assert player.browser.get(f"/{path}canary/").status_code == 404
    assert player.refused("DELETE", f"{path}{next(iter(seen))}/").status == 403
    assert player.refused("POST", path, {"kind": "item", "listing": {"name": "X"}}).status == 403


@pytest.mark.parametrize(
    ("kind", "listing", "attr"),
    [
        ("spaceship", {"name": "X"}, "kind"),
        ("item", {}, "listing.name"),
        ("item", {"name": "???"}, "listing.name"),
        ("item", {"name": "A\0"}, "listing.name"),
        ("item", {"name": "X", "colour": "red"}, "listing.colour"),
        ("item", [], "listing"),
        ("weapon", {"name": "X", "skill": "juggling"}, "listing.skill"),
    ],
)
def test_a_bad_field_is_named(each_game, gm, kind, listing, attr):
    refused = gm.refused("POST", f"{each_game.path}library/", {"kind": kind, "listing": listing})
    assert (refused.status, refused.attr) == (400, attr)


def test_two_listings_cannot_share_a_name(each_game, gm):
    body = {"kind": "item", "listing": {"name": "FISTS"}}
    assert gm.refused("POST", f"{each_game.path}library/", body).code == "name_taken"


def test_the_log_tells_a_new_listing_from_a_changed_one(game, gm):
    key = gm.post(f"{game.path}library/", kind="item", listing={"name": "Lamp"})["key"]
    put(game, key, name="Lantern")
    told = [entry["text"] for entry in gm.get(f"{game.path}log/?action=library")["results"]]
    assert told == ["Lamp joins the library.", "Lantern is changed in the library."]
