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


CLAW = {"skill": "melee_power", "damage": 5, "lethal": True}


def beast_at_large():
    beast = npc(skills={"melee_power": 5})
    beast.cast["prey"] = Agent()
    return beast


def kept(character):
    return [attack["summary"] for attack in character.gm_view["attacks"]]


def test_an_npc_keeps_a_described_attack_even_if_it_missed():
    beast = beast_at_large()
    beast.gm("attack", target="prey", weapon=CLAW, dice=[1])
    [attack] = beast.gm_view["attacks"]
    beast.gm("attack", target="prey", weapon=attack["id"], dice=[7])
    assert [(hit["amount"], hit["lethal"]) for hit in beast.gm_view["hits"]] == [(5, True)]
    assert kept(beast) == kept(beast.copy()) == ["Melee power, 5 lethal damage"]


def test_the_five_newest_attacks_are_kept_once_each():
    beast = beast_at_large()
    for damage in (1, 2, 3, 4, 5, 6, 6):
        beast.gm("attack", target="prey", weapon=CLAW | {"damage": damage}, dice=[1])
    assert kept(beast) == [f"Melee power, {damage} lethal damage" for damage in (6, 5, 4, 3, 2)]


def test_a_player_character_keeps_no_described_attack():
    hero = Agent()
    hero.cast["foe"] = npc()
    hero.gm("attack", target="foe", weapon=CLAW, dice=[1])
    assert kept(hero) == []


def test_a_kept_attack_goes_with_its_skill():
    beast = beast_at_large()
    beast.gm("propose_skill", name="Gaze", formula=["presence", "presence", "willpower"])
    beast.gm("attack", target="prey", weapon=CLAW | {"skill": "gaze"}, dice=[1])
    beast.gm("edit", forget=["gaze"])
    assert kept(beast) == []
