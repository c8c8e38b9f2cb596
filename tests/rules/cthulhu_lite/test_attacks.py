import pytest

from tests.rules.cthulhu_lite.investigator import Investigator, cultist, duel
from tests.rules.harness import forbidden, invalid, refused

CLAWS = {"skill": "melee", "damage_dc": 5, "wounds": 3}


def test_a_miss_ends_the_attack():
    hero, foe = duel()
    hero.dice.will_show(20)
    told = hero.shoot()
    assert (told["dice"], told["outcome"], foe.wounds) == ([20], "miss", (0, 10))


def test_the_penalty_counts_against_the_skill_and_not_the_damage_die():
    hero, _ = duel()
    assert hero.shoot(penalty=5, dice=[15])["outcome"] == "miss"
    assert hero.shoot(by_gm=True, penalty=5, dice=[14, 12, 9])["outcome"] == "survived"


@pytest.mark.parametrize(("house", "wounds"), [({}, 0), ({"survivor_wounded": True}, 2)])
def test_a_survivor_takes_wounds_only_under_the_house_rule(house, wounds):
    hero, foe = duel(house=house)
    assert hero.shoot(by_gm=True, dice=[5, 12, 9])["outcome"] == "survived"
    assert (foe.status, foe.wounds) == ("active", (wounds, 10))


def test_a_survivors_wounds_can_still_kill():
    hero, foe = duel(cultist(stats={"constitution": 2}), house={"survivor_wounded": True})
    assert hero.shoot(by_gm=True, dice=[5, 12, 1])["outcome"] == "killed"
    assert foe.status == "dead"


@pytest.mark.parametrize(("face", "outcome"), [(19, "survived"), (20, "killed")])
def test_a_target_trained_in_toughness_dies_only_on_a_20(face, outcome):
    hero, _ = duel(cultist(trained=["toughness"]))
    assert hero.shoot(by_gm=True, dice=[5, 1, face])["outcome"] == outcome


@pytest.mark.parametrize("typed", [None, [5, 12]])
def test_the_server_rolls_the_third_die_and_only_the_gm_sees_it(typed):
    hero, _ = duel(cultist(stats={"constitution": 18}))
    hero.dice.will_show(*([] if typed else [5, 12]), 17)
    told = hero.shoot(dice=typed)
    assert (told["dice"], told["outcome"]) == ([5, 12], "survived")
    assert told.table.result == told.owner.result
    assert told.gm.result["dice"] == [5, 12, 17]
    assert "17" not in told.owner.text
    assert "18" not in told.owner.text


def test_a_player_cannot_type_the_targets_die():
    hero, _ = duel()
    with forbidden():
        hero.shoot(dice=[5, 12, 20])


@pytest.mark.parametrize("dice", [[5], [20, 5], [5, 13, 5], [5, 12, 5, 5], [21], [5, 0]], ids=str)
def test_typed_dice_are_one_real_face_for_each_step_reached(dice):
    hero, _ = duel()
    with invalid("dice"):
        hero.shoot(by_gm=True, dice=dice)


def test_the_table_learns_the_wounds_dealt_but_not_what_would_kill():
    hero, _ = duel(cultist(stats={"constitution": 17}))
    harm = hero.shoot(dice=[5, 13]).others["foe"]
    assert harm.table.result == {"amount": 2}
    assert "17" not in harm.table.text


def test_onlookers_get_an_npcs_outcome_without_its_numbers():
    monster = cultist()
    victim = monster.fight(Investigator())
    told = monster.gm("attack", target="foe", weapon=CLAWS, dice=[9, 5])
    assert told.onlookers.result == {"outcome": "wounded"}
    assert told.onlookers.text == "Cultist hits Ada for 3 wounds."
    assert told.gm.text == (
        "Cultist hits Ada for 3 wounds. "
        "Melee 9 (typed in), needing below 10, a pass; then 5 against DC 5."
    )
    assert told.gm.result == {"outcome": "wounded", "dice": [9, 5]}
    assert victim.wounds == (3, 10)


def test_a_hidden_target_is_not_named():
    hero, foe = duel()
    foe.gm("reveal", on=False)
    assert "Cultist" not in hero.shoot(by_gm=True, dice=[20]).table.text


@pytest.mark.parametrize("outsider", [0, 1], ids=["attacker", "target"])
def test_a_player_needs_both_ends_in_the_encounter_and_a_gm_does_not(outsider):
    pair = hero, _ = duel()
    pair[outsider].open_encounter(taking_part=False)
    with refused("no_encounter"):
        hero.shoot(dice=[5, 13])
    assert hero.shoot(by_gm=True, dice=[5, 13])["outcome"] == "wounded"


def test_a_player_cannot_describe_a_weapon_or_borrow_the_librarys():
    hero, _ = duel()
    hero.give("Torch")
    with forbidden():
        hero.do("attack", target="foe", weapon=CLAWS)
    for name in ("Torch", "Shotgun"):
        with invalid("weapon"):
            hero.do("attack", target="foe", weapon=name)


def test_the_dead_are_no_target():
    hero, foe = duel()
    foe.gm("kill")
    with invalid("target"):
        hero.shoot(dice=[20])


def test_only_a_gm_adds_shock_and_a_miss_costs_none():
    hero, foe = duel()
    with forbidden():
        hero.shoot(sanity=4, dice=[5, 13])
    hero.shoot(by_gm=True, sanity=4, dice=[20])
    hero.shoot(by_gm=True, sanity=4, dice=[5, 13])
    assert (foe.sanity, hero.sanity) == ((96, 100), (100, 100))


@pytest.mark.parametrize(
    ("dice", "outcome", "wounds"),
    [([10], "miss", 0), ([9, 2], "wounded", 1), ([9, 1], "killed", 0)],
)
def test_anyone_has_bare_hands(dice, outcome, wounds):
    hero = Investigator()
    foe = hero.fight(cultist())
    hero.dice.will_show(10)
    assert hero.do("attack", target="foe", weapon="Bare hands", dice=dice)["outcome"] == outcome
    assert foe.wounds == (wounds, 10)


def test_a_weapon_must_still_be_named():
    with invalid("weapon", saying="is required"):
        duel()[0].do("attack", target="foe")


def test_a_gm_attacks_with_a_library_weapon_without_giving_it():
    monster = cultist()
    victim = monster.fight(Investigator())
    monster.gm("attack", target="foe", weapon="Shotgun", dice=[9, 16])
    assert (victim.wounds, monster.gm_view["gear"]) == ((4, 10), [])


@pytest.mark.parametrize("name", ["Cheap handgun", "cheap_handgun"])
def test_a_name_means_the_carried_weapon_before_the_librarys(name):
    hero, foe = duel()
    hero.stock("weapon", name="Cheap handgun", skill="firearms", damage_dc=13, wounds=7)
    hero.gm("attack", target="foe", weapon=name, dice=[5, 13])
    assert foe.wounds == (2, 10)


@pytest.mark.parametrize(
    ("dice", "constitution", "survivor_wounded", "opening"),
    [
        ([20], 10, False, "Ada misses Cultist:"),
        ([5, 13], 10, False, "Ada hits Cultist for 2 wounds:"),
        ([5, 13], 2, False, "Ada kills Cultist with 2 wounds:"),
        ([5, 12, 10], 10, False, "Ada kills Cultist outright:"),
        ([5, 12, 9], 10, False, "Cultist survives a killing blow from Ada, and takes no wounds:"),
        ([5, 12, 9], 10, True, "Cultist survives a killing blow from Ada, and takes 2 wounds:"),
    ],
)
def test_the_outcome_comes_first(dice, constitution, survivor_wounded, opening):
    foe = cultist(stats={"constitution": constitution})
    hero, _ = duel(foe, house={"survivor_wounded": survivor_wounded})
    assert hero.shoot(by_gm=True, dice=dice).table.text.startswith(opening)


def test_only_the_gm_learns_the_wounds_dealt_to_something_hidden():
    hero, foe = duel()
    foe.gm("reveal", on=False)
    told = hero.shoot(by_gm=True, dice=[5, 13])
    assert told.owner.text.startswith("Ada wounds something unseen:")
    assert ("2 wounds" in told.owner.text, "2 wounds to Cultist" in told.gm.text) == (False, True)
