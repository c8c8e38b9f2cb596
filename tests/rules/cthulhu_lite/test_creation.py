import pytest

from rules.cthulhu_lite import GAME
from tests.rules.cthulhu_lite.investigator import Investigator, cultist, draft
from tests.rules.harness import forbidden, invalid, refused

GUARD = {"profession": "Security guard"}


def scores(hero):
    return [stat["value"] for stat in hero.view["stats"].values()]


def test_unnamed_stats_are_10():
    hero = Investigator()
    assert (scores(hero), hero.wounds, hero.sanity) == ([10] * 6, (0, 10), (100, 100))


@pytest.mark.parametrize(
    ("intelligence", "slots"), [(1, 1), (7, 1), (8, 2), (12, 3), (15, 3), (16, 4), (20, 5)]
)
def test_intelligence_sets_the_slots_and_saves_take_them_like_any_skill(intelligence, slots):
    skills = ["will", "toughness", "psychic", "occult", "reflex", "fortitude"]
    stats = {"intelligence": intelligence}
    assert Investigator(stats=stats, trained=skills[:slots]).view["trained"] == skills[:slots]
    with refused("too_many_skills"):
        Investigator(stats=stats, trained=skills[: slots + 1])


def test_a_skill_named_twice_takes_one_slot():
    assert draft(trained=["will", "Will", "listen"]).view["trained"] == ["will", "listen"]


def test_a_players_stats_run_from_3_to_18():
    assert {3, 18} <= set(scores(draft(stats={"wisdom": 3, "strength": 18})))
    for score in (2, 19):
        with refused("cap_reached"):
            draft(stats={"wisdom": score})


def test_a_gms_stats_run_from_1_to_20():
    assert {1, 20} <= set(scores(Investigator(stats={"wisdom": 1, "strength": 20})))
    for score in (0, 21):
        with invalid("stats.wisdom"):
            Investigator(stats={"wisdom": score})


def test_the_security_guard_may_train_listen_and_firearms():
    view = draft(**GUARD, trained=["listen", "firearms"]).view
    assert (view["profession"], view["trained"]) == ("Security guard", ["listen", "firearms"])


def test_a_player_trains_only_what_the_profession_offers():
    with refused("not_offered", saying="Occult"):
        draft(**GUARD, trained=["occult"])
    with invalid("profession"):
        draft(profession="Astronaut")


def test_what_a_gm_has_allowed_survives_the_players_next_revision():
    hero, allowed = draft(), GUARD | {"trained": ["occult"], "stats": {"wisdom": 20}}
    hero.gm("revise", **allowed)
    hero.do("revise", **allowed, name="Bea")
    assert (hero.sheet.name, hero.view["trained"], hero.sanity) == ("Bea", ["occult"], (200, 200))


def test_rolled_stats_are_3d6_each_and_may_cost_a_slot():
    hero = draft(trained=["will", "listen"])
    hero.dice.will_show(6, 6, 6, 1, 2, 3, 4, 4, 3, 2, 2, 5, 6, 5, 5, 1, 1, 1)
    told = hero.do("roll_stats")
    assert scores(hero) == [18, 6, 11, 9, 16, 3]
    assert (hero.sanity, hero.view["trained"]) == ((60, 60), ["will"])
    assert told.gm.result["dice"]["wisdom"] == [1, 2, 3]


def test_a_draft_plays_only_once_a_gm_approves_it_and_is_then_fixed():
    hero = draft()
    with refused("not_active"):
        hero.do("check", skill="will", dice=[1])
    with forbidden():
        hero.do("approve")
    hero.gm("approve")
    hero.dice.will_show(*[6] * 18)
    for action in ("roll_stats", "revise"):
        with refused("not_draft"):
            hero.do(action)


def test_a_sheets_build_makes_the_same_sheet():
    hero = draft(**GUARD, stats={"wisdom": 12}, trained=["listen"])
    assert draft(**GAME.build_of(hero.sheet, hero.scene()).model_dump()).sheet == hero.sheet


def test_the_preview_of_an_illegal_build_names_the_problem():
    build = GAME.build(stats={"intelligence": 4, "wisdom": 12}, trained=["will", "listen"])
    shown = GAME.preview(build, draft().scene())
    assert (shown["slots"], shown["max_sanity"]) == (1, 120)
    assert "1 skill, not 2" in shown["problem"]


def test_a_copy_has_the_build_and_gear_but_not_the_harm():
    original = cultist(stats={"constitution": 6}, trained=["melee"])
    original.give("Knife")
    fresh = original.gm_view
    original.gm("sanity_damage", amount=5)
    original.gm("damage", amount=6)
    twin = original.copy()
    assert (twin.status, twin.gm_view) == ("active", fresh)


def test_the_library_starts_with_about_twenty_skills_ten_professions_and_the_handgun():
    library = GAME.first_library()
    kinds = [listing.kind for listing in library.values()]
    gun = library["cheap_handgun"]
    assert 18 <= kinds.count("skill") <= 22
    assert kinds.count("profession") == 10
    assert (gun.skill, gun.damage_dc, gun.wounds) == ("firearms", 13, 2)


def rolled_tens():
    hero = draft()
    hero.dice.will_show(*[3, 3, 4] * 6)
    hero.do("roll_stats")
    return hero


def test_scores_changed_after_the_roll_are_named_until_they_are_put_back():
    hero = rolled_tens()
    told = hero.do("revise", stats={"wisdom": 18})
    assert told.gm.text.endswith("Changed from the roll: wisdom 18 (rolled 10).")
    assert hero.gm_view["changed_from_roll"] == ["wisdom 18 (rolled 10)"]
    assert "Changed" not in hero.do("revise").gm.text
    assert hero.gm_view["changed_from_roll"] == []


def test_only_a_draft_that_was_rolled_is_held_to_its_roll():
    approved = rolled_tens()
    approved.gm("approve")
    for hero in (approved, draft(stats={"wisdom": 18})):
        assert "changed_from_roll" not in hero.gm_view


def test_an_imported_roll_must_be_of_this_games_stats():
    hero = draft()
    with refused("illegal_sheet"):
        GAME.require_legal(hero.sheet.but(rolled={"luck": 9}), hero.scene())


def test_a_copy_has_no_clearance():
    original = cultist()
    original.gm("clearance", level=3)
    assert original.copy().sheet.clearance == 0


def test_the_working_follows_the_tables(monkeypatch):
    monkeypatch.setattr("rules.cthulhu_lite.sheet.SANITY_PER_WISDOM", 7)
    monkeypatch.setattr("rules.cthulhu_lite.sheet.INTELLIGENCE_PER_SKILL", 5)
    working = Investigator().working
    assert "at 7 a point" in working["sanity"][0]
    assert "one for every 5" in working["trained"][0]
