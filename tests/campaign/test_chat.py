import pytest


def test_table_talk_reaches_everyone_as_plain_text(game, player, other):
    said = player.post(f"{game.path}messages/", text="<b>Run</b>")["entry"]
    assert (game.log(other)[-1], said["text"]) == (said, "ana: <b>Run</b>")
    assert "&lt;b&gt;Run" in other.browser.get(f"/{game.path}log/").text


@pytest.mark.parametrize(
    ("route", "body"), [("messages", {"text": "CANARY"}), ("dice", {"expression": "d6 CANARY"})]
)
def test_a_third_party_sees_nothing_of_a_whisper(game, gm, player, other, outsider, route, body):
    game.seat(outsider)
    before = game.log(outsider)
    whisper = player.post(f"{game.path}{route}/", to="ben", **body)["entry"]
    assert {game.log(reader)[-1]["id"] for reader in (gm, player, other)} == {whisper["id"]}
    assert game.log(outsider) == before
    assert outsider.refused("GET", f"{game.path}log/?after={whisper['id']}").status == 404
    for page in ("", "log/"):
        assert "CANARY" not in outsider.browser.get(f"/{game.path}{page}").text


def test_on_a_page_a_blank_recipient_is_the_table(game, player, other):
    player.browser.post(f"/{game.path}say/", {"text": "Hello", "to": ""})
    player.browser.post(f"/{game.path}say/", {"text": "Psst", "to": "gm"})
    assert game.log(other)[-1]["text"] == "ana: Hello"
    assert game.log()[-1]["text"] == "ana (to gm): Psst"


@pytest.mark.parametrize(
    ("body", "attr"),
    [
        ({"text": " \n"}, "text"),
        ({"text": "a\0"}, "text"),
        ({"text": "x" * 2001}, "text"),
        ({"text": "Hi", "to": "zed"}, "to"),
        ({"text": "Hi", "to": "b\0en"}, "to"),
    ],
)
def test_a_bad_message_is_refused(game, player, outsider, body, attr):
    refused = player.refused("POST", f"{game.path}messages/", body)
    assert (refused.status, refused.attr) == (400, attr)


@pytest.mark.parametrize(
    ("typed", "understood", "count", "total"),
    [
        ("2D6 + 3 kick the door", "2d6+3", 2, lambda dice: sum(dice) + 3),
        ("4d6kh3", "4d6kh3", 4, lambda dice: sum(dice) - min(dice)),
    ],
)
def test_free_dice_give_the_faces_and_the_total(game, player, typed, understood, count, total):
    result = player.post(f"{game.path}dice/", expression=typed)["entry"]["result"]
    assert (result["expression"].replace(" ", ""), len(result["dice"])) == (understood, count)
    assert set(result["dice"]) <= {1, 2, 3, 4, 5, 6}
    assert result["total"] == total(result["dice"])


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3d6 1d4", "1d4"),
        ("1d6!", "explode"),
        ("1d0", "side"),
        ("101d6", "100"),
        ("d1001", "1,000"),
        ("d6 " + "y" * 200, "200"),
        ("7", "no dice"),
        ("d6 \0", "control characters"),
    ],
)
def test_refused_dice_name_the_cause(game, player, typed, cause):
    refused = player.refused("POST", f"{game.path}dice/", {"expression": typed})
    assert (refused.status, refused.attr) == (400, "expression")
    assert cause in refused.detail


@pytest.mark.parametrize(
    ("text", "by_enter", "action"),
    [
        ("2d6+1", True, "dice"),
        ("2d6+1", False, "say"),
        ("d6 is what I need", True, "say"),
        ("12", True, "say"),
    ],
)
def test_enter_rolls_bare_dice_and_says_anything_else(game, player, text, by_enter, action):
    key = {"guess": "true"} if by_enter else {}
    player.browser.post(f"/{game.path}say/", {"text": text, **key})
    assert game.log()[-1]["action"] == action
