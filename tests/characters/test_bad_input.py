import pytest

HUGE = "9" * 400


@pytest.mark.parametrize(
    ("action", "body", "attr", "detail"),
    [
        ("roll", {"skill": "pistol"}, "skill", "no skill called “pistol”. Did you mean Pistols?"),
        ("roll", {"skill": "sneak", "dice": [13]}, "dice", "A d12 shows 1 to 12, not 13."),
        ("roll", {"skill": "pistols", "dice": [7, 1]}, "dice", "A d6 shows 1 to 6, not 7."),
        ("roll", {"skill": "sneak", "modifer": 1}, "modifer", "is not a field here"),
        ("roll", {"skill": "a\0b"}, "skill", "cannot hold control characters"),
        ("roll", {}, "skill", "Skill is required."),
        ("allocate", {"stats": {"agility": -1}}, "stats.agility", "must be at least 0"),
        ("damage", f'{{"amount": {HUGE}}}', "amount", "Amount must be at most 10,000."),
        ("damage", {"amount": True}, "amount", "Amount must be a whole number"),
        ("damage", {"amount": 1.5}, "amount", "Amount must be a whole number"),
        ("damage", '{"amount": NaN}', "amount", "Amount must be a whole number"),
        ("damage", '{"amount": 1', None, "not valid JSON"),
        ("damage", "[" * 5000, None, "not valid JSON"),
        ("damage", "[]", None, "The body must be an object."),
        ("roll", '{"skill": "\\ud800"}', None, "not valid JSON"),
        ("buy", {"stat": "agility", "skill": "pistols"}, None, "Name one stat or one skill."),
    ],
)
def test_it_gets_a_clear_error_and_changes_nothing(game, player, hero, action, body, attr, detail):
    game.start()
    before = player.sheet(hero), game.log()
    refused = player.refused("POST", f"characters/{hero['id']}/actions/{action}/", body)
    assert (refused.status, refused.attr) == (400, attr)
    assert detail in refused.detail
    assert (player.sheet(hero), game.log()) == before


@pytest.mark.parametrize("name", ["Re\0yes", "", " \u200b ", "x" * 81, "\u202eseyeR"])
def test_a_name_must_be_readable(game, gm, name):
    for path, body in [("campaigns/", {"system": "scp-d12"}), (f"{game.path}characters/", {})]:
        refused = gm.refused("POST", path, {"name": name, **body})
        assert (refused.status, refused.attr) == (400, "name")


def test_names_are_taken_as_people_type_them(player, hero):
    for spelling in ("Big Guns", "big-guns", " BIG_GUNS "):
        assert player.act(hero, "roll", skill=spelling)["entry"]["result"]["skill"] == "big_guns"


def test_checks_come_in_order_401_404_403_400_409(game, gm, player, other, outsider):
    draft = player.post(f"{game.path}characters/", name="Reyes")
    path, bad = f"characters/{draft['id']}/actions/roll/", {"skill": "juggling"}
    assert gm.http.post(f"/api/v1/{path}").status_code == 401
    assert gm.send("POST", path, bad, Authorization="Bearer wrong").status_code == 401
    assert [who.refused("POST", path, bad).status for who in (outsider, other, player)] == [
        404,
        403,
        400,
    ]
    assert player.cannot(draft, "roll", skill="sneak").code == "not_active"


@pytest.mark.parametrize("path", ["nowhere/", "characters/%00/", "characters/x/actions/fly/"])
def test_an_unknown_address_is_a_json_404(gm, path):
    assert gm.refused("POST", path).code == "not_found"


def test_a_malformed_cursor_is_absent(game, gm):
    assert gm.refused("GET", f"{game.path}log/?after=%00").status == 404
