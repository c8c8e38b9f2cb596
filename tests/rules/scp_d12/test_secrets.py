import pytest

from tests.rules.harness import SeededDice, invalid
from tests.rules.scp_d12.agent import Agent, shooter


def cursed(shift, rank=7, **choices):
    hero = shooter(rank, **choices)
    hero.affect("Infection", secret={"note": "It spreads", "all": shift})
    return hero


def server_rolls(hero, *faces, **body):
    hero.dice.will_show(*faces)
    return hero.do("roll", skill="pistols", **body)


@pytest.mark.parametrize(
    ("shift", "face", "shown"), [(-2, 12, 12), (3, 1, 1), (3, 5, 8), (-5, 3, 1), (5, 10, 12)]
)
def test_the_extremes_stand_and_other_faces_move_within_the_die(shift, face, shown):
    roll = server_rolls(cursed(shift), face)
    assert (roll["dice"], roll["total"]) == ([shown], shown + 7)


def test_a_loaded_face_is_judged_as_if_it_had_come_up():
    assert not server_rolls(cursed(-5), 3, modifier=12)["success"]
    assert server_rolls(cursed(5), 10, modifier=-12)["success"]


@pytest.mark.parametrize("shift", [-12, -2, 3, 12])
def test_two_loaded_dice_show_real_faces_with_the_moved_sum(shift):
    hero = cursed(shift, tagged=True, dice=SeededDice(1))
    true_sums = set()
    for _ in range(200):
        roll = hero.do("roll", skill="pistols", pool="2d6")
        true = sum(roll.gm.result["true_dice"])
        first, second = roll["dice"]
        assert first + second == (true if true in (2, 12) else min(12, max(2, true + shift)))
        assert {first, second} <= {1, 2, 3, 4, 5, 6}
        true_sums.add(true)
    assert true_sums == set(range(2, 13))


@pytest.mark.parametrize(
    ("secret", "shown"),
    [
        ({"skills": {"pistols": -2}}, 7),
        ({"skills": {"rifles": -2}}, 9),
        ({"stats": {"agility": -2}}, 7),  # Once, though agility fills two slots.
        ({"stats": {"charm": -2}}, 9),
        ({"all": 1, "skills": {"pistols": -2}, "stats": {"agility": -1, "perception": -3}}, 4),
    ],
)
def test_each_secret_amount_that_applies_counts_once(secret, shown):
    hero = shooter(7)
    hero.affect(secret={"note": "A price"} | secret)
    assert server_rolls(hero, 9)["dice"] == [shown]


def test_two_secrets_of_the_same_name_add_up():
    hero = cursed(-2)
    hero.affect("Infection", secret={"note": "Again", "all": -1})
    assert server_rolls(hero, 9)["dice"] == [6]


def test_a_secret_works_only_while_its_effect_is_on():
    hero = shooter(7)
    ring = hero.affect(equipment=True, stats={"charm": 1}, secret={"note": "Cursed", "all": -2})
    hero.do("switch_effect", effect=ring, on=False)
    assert server_rolls(hero, 9)["dice"] == [9]


def test_secrets_load_checks_and_owed_rolls():
    hero = Agent()
    hero.affect(secret={"note": "Doubt", "stats": {"willpower": -2}})
    hero.do("damage", amount=12)
    hero.dice.will_show(5, 5)
    assert hero.do("check", stats=["willpower"])["dice"] == [3]
    assert hero.do("resolve", due="stay_conscious")["dice"] == [3]
    assert hero.view["conditions"] == ["unconscious"]


def test_the_default_dice_are_chosen_as_far_as_the_player_knows():
    # With the secret counted, the d12 would be the likelier.
    hero = cursed(-5, tagged=True, dice=SeededDice(1))
    assert len(hero.do("roll", skill="pistols")["dice"]) == 2


def test_the_owner_reads_a_loaded_roll_exactly_like_an_honest_one():
    loaded, honest = server_rolls(cursed(-2), 9), server_rolls(shooter(7), 7)
    assert (vars(loaded.owner), loaded.flags) == (vars(honest.owner), honest.flags)
    assert loaded.gm.result["true_dice"] == [9]
    assert "Infection" in loaded.gm.text


@pytest.mark.parametrize(
    ("shift", "face", "really"),
    [(-2, 6, False), (-2, 7, True), (2, 3, True), (-12, 12, True), (12, 1, False)],
)
def test_only_the_gm_is_told_what_typed_dice_really_did(shift, face, really):
    roll, honest = (h.do("roll", skill="pistols", dice=[face]) for h in (cursed(shift), shooter(7)))
    assert vars(roll.owner) == vars(honest.owner)
    assert roll.gm.result["secret_success"] is really


def test_a_blessing_shows_its_gift_and_hides_its_price():
    hero = Agent()
    told = hero.gm(
        "add_effect", name="Boon", stats={"charm": 2}, secret={"note": "Her soul", "all": -1}
    )
    assert "Boon" in told.owner.text
    assert "Her soul" in told.gm.text
    assert "Her soul" not in f"{vars(told.owner)} {hero.view} {hero.working}"
    assert "secret" not in hero.view["effects"][0]
    assert hero.gm_view["effects"][0]["secret"]["note"] == "Her soul"


def test_an_all_secret_effect_leaves_no_trace_from_start_to_end():
    hero = Agent()
    added = hero.gm(
        "add_effect", name="Infection", minutes=10, secret={"note": "Spores", "all": -1}
    )
    assert (hero.view, hero.working) == (Agent().view, Agent().working)
    switched = hero.gm("switch_effect", effect="Infection", on=False)
    removed = hero.fork().gm("remove_effect", effect="Infection")
    for told in (added, switched, removed, hero.wait(10)):
        assert (told.owner.text, told.owner.result) == ("", {})
        assert "Infection" in told.gm.text


def test_a_player_cannot_find_a_hidden_effect_by_naming_it():
    hero = cursed(-1)
    for guess in ("Infection", "Infektion", hero.gm_view["effects"][0]["id"]):
        with invalid("effect", saying="There is no effect") as caught:
            hero.do("switch_effect", effect=guess, on=False)
        assert "Did you mean" not in str(caught.value)


def test_a_hidden_effect_cannot_have_open_amounts():
    with invalid():
        Agent().affect(hidden=True, stats={"charm": -1})
