"""The starter library, and what is given from it or carried."""

import pytest

from rules.scp_d12 import GAME
from tests.rules.harness import forbidden, invalid, refused
from tests.rules.scp_d12.agent import Agent, draft, shooter

ARMOUR, AMULET = "Advanced Power Armor", "Daevite Battle Amulet"
CURSE = {"note": "It drinks", "all": -2}


def body(hero):
    return hero.stat("strength")["value"], hero.stat("toughness")["value"]


def shown_for_a_nine(hero):
    hero.dice.will_show(9)
    return hero.do("roll", skill="pistols")["dice"]


@pytest.mark.parametrize(
    ("natural", "gifts", "value"),
    [(4, [ARMOUR], 8), (4, [AMULET], 6), (8, [ARMOUR], 10), (8, [ARMOUR, AMULET], 12)],
)
def test_the_armour_is_mundane_and_the_amulet_supernatural(natural, gifts, value):
    hero = Agent(stats={"strength": natural, "toughness": natural})
    for gift in gifts:
        hero.give(gift)
    assert body(hero) == (value, value)


def test_neither_lowers_a_price():
    hero = Agent(skills={"martial_arts": 5})
    hero.give(ARMOUR)
    hero.give(AMULET)
    assert (hero.skill("martial_arts")["price"], hero.stat("strength")["price"]) == (20, 24)


def test_there_are_twelve_different_traumas_each_with_a_loss_and_a_price():
    traumas = [listing for listing in GAME.starter_library() if listing.kind == "trauma"]
    assert len(traumas) == len({trauma.quirk for trauma in traumas}) == 12
    for trauma in traumas:
        assert min(trauma.price, *trauma.losses.values(), len(trauma.losses)) > 0
        assert "toughness" not in trauma.losses


@pytest.mark.parametrize(("action", "field"), [("equip", "item"), ("switch_effect", "effect")])
def test_the_owner_takes_armour_off_and_puts_it_on(action, field):
    hero = Agent()
    named = {field: hero.give(ARMOUR)}
    for on, value in ((False, 4), (True, 8)):
        hero.do(action, on=on, **named)
        assert (body(hero), hero.view["gear"][0]["equipped"]) == ((value, value), on)


def test_stowing_armour_cuts_hp_and_never_kills():
    hero = Agent()
    armour = hero.give(ARMOUR)
    hero.gm("heal", hp=8)
    rested = hero.fork()
    rested.do("equip", item=armour, on=False)
    assert rested.hp == (12, 12)
    hero.do("damage", amount=25)
    hero.do("equip", item=armour, on=False)
    assert (hero.status, hero.stat("toughness")["value"]) == ("active", 1)


def test_a_count_does_not_multiply_an_effect_and_none_left_ends_it():
    hero = Agent()
    amulet = hero.give(AMULET)
    hero.do("count_item", item=amulet, quantity=3)
    assert (hero.view["gear"][0]["quantity"], body(hero)) == (3, (6, 6))
    hero.do("count_item", item=amulet, quantity=0)
    assert (hero.view["gear"], hero.view["effects"], body(hero)) == ([], [], (4, 4))


def test_removing_an_items_effect_leaves_the_item():
    hero = Agent()
    hero.gm("remove_effect", effect=hero.give(ARMOUR))
    assert (len(hero.view["gear"]), body(hero)) == (1, (4, 4))


def test_a_player_notes_plain_items_and_nothing_stronger():
    hero = draft()
    hero.do("add_item", name=ARMOUR, quantity=2)
    assert (hero.view["gear"][0]["quantity"], body(hero)) == (2, (4, 4))
    with invalid("stats"):
        hero.do("add_item", name="Gloves", stats={"strength": 4})
    with forbidden():
        hero.do("give", listing=ARMOUR)


def test_a_sheet_holds_a_hundred_items():
    hero = Agent()
    for _ in range(100):
        hero.do("add_item", name="Pebble")
    with refused("too_many"):
        hero.give(ARMOUR)


def test_a_later_edit_of_the_library_leaves_a_gift_be():
    hero = Agent()
    hero.give(ARMOUR)
    hero.stock("item", name=ARMOUR, stats={"strength": 1})
    assert body(hero) == (8, 8)


def test_an_items_secret_loads_the_dice_only_while_it_is_equipped():
    hero = shooter(7)
    hero.stock("item", name="Ring", secret=CURSE)
    ring = hero.give("Ring")
    for on, shown in ((True, 7), (False, 9)):
        hero.do("equip", item=ring, on=on)
        assert shown_for_a_nine(hero) == [shown]


@pytest.mark.parametrize("stats", [{}, {"charm": 1}], ids=["plain", "with a bonus"])
def test_a_cursed_item_reads_exactly_like_an_honest_one(stats):
    def seen(**secret):
        hero = Agent()
        hero.stock("item", name="Ring", stats=stats, **secret)
        given, as_given = hero.gm("give", listing="Ring"), hero.view
        worn = hero.do("equip", item="Ring")
        assert ("It drinks" in given.gm.text) == bool(secret)
        return vars(given.owner), as_given, vars(worn.owner), hero.view, hero.working

    assert seen(secret=CURSE) == seen()


def test_an_all_secret_effect_from_the_library_leaves_no_trace():
    hero = Agent()
    told = hero.gm("give", listing="Unseen infection")
    assert (told.owner.text, told.owner.result, hero.view) == ("", {}, Agent().view)
    assert len(hero.gm_view["effects"]) == 1


def with_a_friend(hero):
    hero.cast["friend"] = shooter(7, name="Bo")
    return hero.cast["friend"]


def test_armour_that_is_passed_on_arrives_stowed_and_works_for_its_new_owner():
    hero = Agent()
    friend, armour = with_a_friend(hero), hero.give(ARMOUR)
    hero.gm("heal", hp=8)
    hero.do("pass_item", item=armour, to="friend")
    assert (hero.hp, body(hero), body(friend)) == ((12, 12), (4, 4), (4, 4))
    friend.do("switch_effect", effect=friend.view["effects"][0]["id"], on=True)
    assert body(friend) == (8, 8)


def test_only_a_gm_shares_out_a_pile_that_changes_stats():
    hero = Agent()
    friend, armour = with_a_friend(hero), hero.give(ARMOUR)
    hero.do("count_item", item=armour, quantity=3)
    with refused("not_divisible", saying="You can pass all 3."):
        hero.do("pass_item", item=armour, to="friend", quantity=1)
    hero.gm("pass_item", item=armour, to="friend", quantity=1)
    hero.do("pass_item", item=armour, to="friend")
    assert (hero.view["gear"], [item["quantity"] for item in friend.view["gear"]]) == ([], [1, 2])


def test_a_curse_does_not_stop_a_pile_being_shared():
    hero = Agent()
    hero.stock("item", name="Coin", secret=CURSE | {"stats": {"charm": -1}})
    friend, coins = with_a_friend(hero), hero.give("Coin")
    hero.do("count_item", item=coins, quantity=3)
    hero.do("pass_item", item=coins, to="friend", quantity=1)
    assert [each.view["gear"][0]["quantity"] for each in (hero, friend)] == [2, 1]


def test_a_curse_goes_with_its_item():
    hero = shooter(7)
    hero.stock("item", name="Ring", secret=CURSE)
    friend, ring = with_a_friend(hero), hero.give("Ring")
    hero.do("equip", item=ring)
    hero.do("pass_item", item=ring, to="friend")
    friend.do("equip", item="Ring")
    assert (shown_for_a_nine(hero), shown_for_a_nine(friend)) == ([9], [7])


@pytest.mark.parametrize(
    "listing", [{}, {"worn": True}, {"stats": {"charm": 1}}], ids=["plain", "worn", "with a bonus"]
)
def test_a_cursed_item_is_passed_and_used_up_exactly_like_an_honest_one(listing):
    def seen(**secret):
        hero = Agent()
        hero.stock("item", name="Ring", **listing, **secret)
        friend, ring = with_a_friend(hero), hero.give("Ring")
        as_given = hero.view
        passed = hero.do("pass_item", item=ring, to="friend")
        as_passed = friend.view
        told = passed, passed.others["friend"], friend.do("use_item", item="Ring")
        return as_given, as_passed, [vars(each.owner) for each in told]

    assert seen(secret=CURSE) == seen()


@pytest.mark.parametrize(
    ("listing", "for_the_owner", "for_the_gm"),
    [
        ({}, False, False),
        ({"secret": CURSE}, False, True),
        ({"worn": True}, True, True),
        ({"stats": {"charm": 1}}, True, True),
    ],
)
def test_an_item_is_worth_equipping_if_the_reader_knows_why(listing, for_the_owner, for_the_gm):
    hero = Agent()
    hero.stock("item", name="Ring", **listing)
    hero.do("equip", item=hero.give("Ring"), on=False)
    offered = [view["gear"][0]["worth_equipping"] for view in (hero.view, hero.gm_view)]
    assert offered == [for_the_owner, for_the_gm]
