import pytest

from tests.rules.cthulhu_lite.investigator import Investigator
from tests.rules.harness import forbidden, invalid

GOVERNED = {
    "dexterity": ["reflex", "firearms"],
    "wisdom": ["will", "listen"],
    "constitution": ["toughness"],
    "strength": ["fortitude", "melee", "throwing"],
    "charisma": ["wealth", "psychic"],
    "intelligence": ["occult"],
}


@pytest.mark.parametrize("stat", GOVERNED)
def test_an_untrained_skill_is_checked_against_its_stat(stat):
    hero = Investigator(stats={stat: 14})
    for skill in GOVERNED[stat]:
        assert hero.do("check", skill=skill, dice=[1])["target"] == 14, skill


def test_a_stat_is_checked_against_itself_whatever_is_trained():
    hero = Investigator(stats={"wisdom": 7}, trained=["will", "listen"])
    assert hero.passing_faces(stat="wisdom") == [*range(1, 7)]


@pytest.mark.parametrize(("penalty", "highest"), [(3, 6), (9, 0), (-4, 13), (-20, 19)])
def test_a_penalty_is_added_to_the_die_and_a_20_always_fails(penalty, highest):
    assert Investigator().passing_faces(skill="will", penalty=penalty) == [*range(1, highest + 1)]


def test_every_one_of_several_rolls_is_made_even_after_a_failure():
    hero = Investigator()
    hero.dice.will_show(20, 1, 2)
    told = hero.do("check", skill="will", times=3)
    assert (told["dice"], told["success"], told.flags) == ([20, 1, 2], False, ())


def test_several_rolls_pass_if_all_do():
    assert Investigator().do("check", skill="will", times=3, dice=[9, 1, 9])["success"]


def test_typed_dice_and_a_players_own_penalty_are_flagged():
    hero, body = Investigator(), {"skill": "will", "penalty": -2, "dice": [3]}
    assert set(hero.do("check", **body).flags) == {"typed_dice", "modifier"}
    assert hero.gm("check", **body).flags == ("typed_dice",)


def test_a_skill_that_the_gm_adds_can_be_checked():
    hero = Investigator(stats={"charisma": 15})
    hero.stock("skill", name="Snake charming", stat="charisma")
    assert hero.do("check", skill="Snake charming", dice=[1])["target"] == 15


@pytest.mark.parametrize("name", ["Listen", "Wisdom"])
def test_an_added_skill_cannot_take_the_name_of_a_built_in_or_a_stat(name):
    with invalid(saying="already part of the game"):
        Investigator().stock("skill", name=name, stat="charisma")


@pytest.mark.parametrize(
    ("body", "attr"),
    [
        ({}, None),
        ({"skill": "will", "stat": "wisdom"}, None),
        ({"skill": "juggling"}, "skill"),
        ({"stat": "agility"}, "stat"),
        ({"skill": "will", "times": 0}, "times"),
        ({"skill": "will", "dice": [21]}, "dice"),
        ({"skill": "will", "dice": [0]}, "dice"),
        ({"skill": "will", "dice": [1, 2]}, "dice"),
        ({"skill": "will", "times": 2, "dice": [1]}, "dice"),
    ],
)
def test_a_bad_check_is_invalid_even_for_the_dead(body, attr):
    hero = Investigator()
    hero.gm("kill")
    with invalid(attr):
        hero.do("check", **body)


def test_a_private_check_is_not_told_to_the_table():
    told = Investigator().do("check", skill="will", dice=[3], secrecy="private")
    assert (told.table.text, told.table.result, told["dice"]) == ("", {}, [3])


def test_a_blind_check_is_the_gms_until_it_is_revealed():
    hero = Investigator()
    hero.dice.will_show(17)
    told = hero.do("check", skill="listen", secrecy="blind")
    assert (told.owner.result, told.gm.result["dice"]) == ({}, [17])
    assert "17" not in told.owner.text
    assert hero.reveal(told).table.result["dice"] == [17]


def test_a_secret_check_is_for_a_gm_and_leaves_no_trace():
    hero, body = Investigator(), {"skill": "listen", "dice": [3], "secrecy": "secret"}
    assert vars(hero.gm("check", **body).owner) == {"text": "", "result": {}}
    with forbidden():
        hero.do("check", **body)
