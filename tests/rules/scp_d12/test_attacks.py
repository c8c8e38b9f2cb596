import pytest

from tests.rules.harness import forbidden, invalid, refused
from tests.rules.scp_d12.agent import Agent, npc, shooter

CLAWS = {"skill": "martial_arts", "damage": 3}


def duel():
    hero = shooter(7)
    hero.stock("weapon", name="Revolver", skill="pistols", damage="1d8+1", lethal=True)
    hero.give("Revolver")
    return hero, hero.fight(npc())


def shoot(hero, face):
    """The damage, if it is rolled, is 5."""
    hero.dice.will_show(4)
    return hero.do("attack", target="foe", weapon="Revolver", dice=[face])


def test_a_miss_leaves_nothing_to_confirm():
    hero, _ = duel()
    assert (shoot(hero, 4)["success"], hero.gm_view["hits"]) == (False, [])


def test_a_hit_earns_xp_like_any_roll_and_its_damage_waits_unseen():
    hero, foe = duel()
    told = shoot(hero, 8)
    assert hero.pools == {"pistols": 3, "agility": 2, "perception": 1}
    assert (foe.hp, told.gm.result["amount"]) == ((12, 12), 5)
    assert "amount" not in told.owner.result
    assert "hits" not in hero.view


@pytest.mark.parametrize(("amount", "hp", "sanity"), [(None, 7, 9), (2, 10, 11), (0, 12, 12)])
def test_the_gm_confirms_amends_or_cancels_the_damage_once(amount, hp, sanity):
    hero, foe = duel()
    hit = shoot(hero, 8).gm.result["hit"]
    hero.gm("confirm_hit", hit=hit, amount=amount)
    assert (foe.hp, foe.sanity, hero.hp) == ((hp, 12), (sanity, 12), (12, 12))
    with invalid("hit"):
        hero.gm("confirm_hit", hit=hit)


@pytest.mark.parametrize(("dead", "hp"), [(0, 7), (1, 12)], ids=["attacker", "target"])
def test_a_hit_outlives_its_attacker_but_not_its_target(dead, hp):
    pair = hero, foe = duel()
    hit = shoot(hero, 8).gm.result["hit"]
    pair[dead].gm("kill")
    hero.gm("confirm_hit", hit=hit)
    assert (foe.hp[0], hero.gm_view["hits"]) == (hp, [])


def test_a_secret_neither_stops_a_typed_hit_nor_shows_in_the_odds():
    hero, _ = duel()
    hero.affect(secret={"note": "Doomed", "all": -2})
    assert hero.odds("attack", target="foe", weapon="Revolver") == {"hit": pytest.approx(8 / 12)}
    told = shoot(hero, 6)
    assert (told["success"], told.gm.result["secret_success"]) == (True, False)
    assert len(hero.gm_view["hits"]) == 1


def test_a_player_needs_an_encounter_and_a_weapon_of_their_own():
    hero, foe = duel()
    with forbidden():
        hero.do("attack", target="foe", weapon=CLAWS)
    with invalid("weapon"):
        hero.do("attack", target="foe", weapon="Shotgun")
    foe.end_encounter()
    with refused("no_encounter"):
        shoot(hero, 8)


def test_a_weapon_needs_its_skill():
    hero, _ = duel()
    hero.stock("skill", name="Whips", formula=["agility", "agility", "presence"])
    hero.stock("weapon", name="Whip", skill="Whips", damage=2)
    body = {"target": "foe", "weapon": hero.give("Whip"), "dice": [11]}
    with refused("not_learned"):
        hero.do("attack", **body)
    hero.gm("give", listing="Whips")
    assert hero.do("attack", **body)["success"]


@pytest.mark.parametrize(("face", "success"), [(11, True), (10, False)])
def test_onlookers_see_whether_an_npc_hits_and_no_number(face, success):
    beast = npc()
    beast.cast["foe"] = Agent()
    told = beast.gm("attack", target="foe", weapon=CLAWS, dice=[face])
    assert told.onlookers.result == {"success": success}
    assert not any(map(str.isdigit, told.onlookers.text))
