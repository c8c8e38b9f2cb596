from campaign.models import Entry
from characters.models import Character


def replayed(character_id):
    """A sheet rebuilt from nothing but the log, checking each value before it changes."""
    root = {}
    for entry in Entry.objects.order_by("position"):
        for change in entry.changes:
            if change["subject"] != character_id:
                continue
            *parents, last = ["sheet", *change["path"]]
            holder = root
            for step in parents:
                holder = holder[step]
            assert holder.get(last) == change["before"]
            holder[last] = change["after"]
    return root["sheet"]


def without_nulls(value):
    if not isinstance(value, dict):
        return value
    return {key: without_nulls(inner) for key, inner in value.items() if inner is not None}


def test_the_log_holds_every_change_to_a_sheet(game, gm, player, hero):
    game.start()
    player.act(hero, "roll", skill="sneak", dice=[12])
    player.act(hero, "buy", skill="sneak")
    player.act(hero, "damage", amount=13, lethal=True)
    encounter = gm.post(f"{game.path}encounters/")
    gm.post(f"encounters/{encounter['id']}/end/")
    game.advance(90)
    game.end(free_xp=5)
    game.start()
    assert without_nulls(replayed(hero["id"])) == without_nulls(Character.objects.get().stored)


def test_house_rules_apply_from_the_moment_they_change(game, gm, player, hero):
    changed = gm.patch(game.path, name="Site 20", house_rules={"recovery": "averaged"})
    assert (changed["name"], changed["house_rules"]["skill_cap"]) == ("Site 20", 10)
    assert player.sheet(hero)["hp"]["per_hour"] == 4
    assert (
        gm.refused("PATCH", game.path, {"house_rules": {"skill_cap": 11}}).attr
        == "house_rules.skill_cap"
    )


def test_a_change_of_house_rules_is_told_in_words(game, gm):
    gm.patch(game.path, house_rules={"double_one_fails": False, "creation_xp": 300, "tags": 3})
    told = gm.get(f"{game.path}log/?action=house_rules")["results"][0]["text"]
    assert told == (
        "The house rules change. Double one: It is just a 2, so a tag skill at 10 cannot fail. "
        "Creation XP: 300."
    )


def test_a_field_that_a_stored_sheet_lacks_is_no_change_to_undo(game, gm, player, hero):
    stored = Character.objects.get(pk=hero["id"])
    del stored.document["attacks"]
    stored.save()
    practice = player.act(hero, "roll", skill="pistols")["entry"]
    assert gm.refused("POST", f"entries/{practice['id']}/undo/").code == "not_undoable"
