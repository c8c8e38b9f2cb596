"""What holds after every step of any run of play."""

from collections import Counter

from hypothesis import Phase, given, note, settings
from hypothesis import strategies as st

from tests.rules.runs import RUNS, recorded
from tests.rules.scp_d12.runs import SKILLS, STATS, Run

# A run grows from one seed, so there is nothing to shrink: a failure lists its steps instead.
repeatable = settings(
    max_examples=RUNS, derandomize=True, database=None, deadline=None, phases=[Phase.generate]
)
runs = st.integers(0, 2**32).map(Run)


def steps_of(run):
    for step in run:
        note(f"{step.action} {step.body} {step.problem or ''}")
        yield step


def pools_in(view):
    return [view["free_xp"], *(row["xp"] for row in (view["stats"] | view["skills"]).values())]


@repeatable
@given(runs)
def test_no_cap_is_passed(run):
    skill_cap = run.hero.house.skill_cap
    for step in steps_of(run):
        view = step.view
        magic = [effect for effect in view["effects"] if effect["on"] and effect["supernatural"]]
        blessed = {key for effect in magic for key in effect["stats"] | effect["skills"]}
        for key, stat in view["stats"].items():
            assert 1 <= stat["natural"] <= 8
            assert 1 <= stat["value"] <= (12 if key in blessed else 10)
        for key, skill in view["skills"].items():
            assert 1 <= skill["rank"] <= skill_cap
            assert skill["value"] <= (12 if key in blessed else skill_cap)
        value = {key: stat["value"] for key, stat in view["stats"].items()}
        assert 0 <= view["hp"]["current"] <= 2 * value["toughness"] + value["willpower"]
        assert 0 <= view["sanity"]["current"] <= 2 * value["willpower"] + value["composure"]


@repeatable
@given(runs)
def test_no_pool_is_negative(run):
    for step in steps_of(run):
        assert min(pools_in(step.view)) >= 0


@repeatable
@given(runs)
def test_xp_is_conserved(run):
    earned = awarded = spent = forfeited = 0
    for step in steps_of(run):
        result = step.told.owner.result if step.told else {}
        if step.action in ("roll", "attack", "answer"):
            # Once to the skill, and once more among its stats.
            earned += 2 * result.get("xp", 0)
        elif step.action in ("end_session", "adjust_xp", "reward_play"):
            awarded += result.get("amount", 0)
        elif step.action in ("buy", "restore", "remove_quirk"):
            spent += result.get("price", 0)
        elif step.action == "start_session":
            forfeited += result.get("amount", 0)
        elif step.action == "penalise_abuse":
            forfeited += sum(result.get("lost", {}).values())
        assert earned + awarded == sum(pools_in(step.view)) + spent + forfeited


@repeatable
@given(runs)
def test_time_in_two_steps_equals_time_in_one(run):
    for _ in steps_of(run):
        first, second = (run.random.choice([1, 29, 30, 60, 61, 90, 500]) for _ in range(2))
        stepwise, at_once = run.hero.fork(), run.hero.fork()
        stepwise.wait(first)
        stepwise.wait(second)
        at_once.wait(first + second)
        assert stepwise.sheet == at_once.sheet, (first, second)


@repeatable
@given(runs)
def test_a_secret_changes_nothing_that_the_owner_sees_on_the_sheet(run):
    pick = run.random
    for at, _ in enumerate(steps_of(run)):
        if at % 5 or run.hero.status != "active":
            continue
        secret = {
            "note": "The price",
            "all": pick.randint(-12, 12),
            "stats": {pick.choice(STATS): pick.randint(-12, 12)},
            "skills": {pick.choice(SKILLS): pick.randint(-12, 12)},
        }
        gift = {"permanent": True, "stats": {pick.choice(STATS): 2}}
        honest, cursed = run.hero.fork(), run.hero.fork()
        honest.affect(**gift)
        cursed.affect(**gift, secret=secret)
        cursed.affect("Infection", minutes=pick.randint(1, 120), secret=secret)
        assert (cursed.view, cursed.working) == (honest.view, honest.working)
        honest.wait(100)
        cursed.wait(100)
        assert (cursed.view, cursed.look) == (honest.view, honest.look)


def test_the_runs_reach_the_states_that_matter():
    """Without this, the properties above could pass on runs in which nothing happens."""
    steps = [(step, step.after.status) for step in recorded(Run)]
    done = Counter(step.action for step, _ in steps if not step.problem)
    codes = {step.problem.faults[0].code for step, _ in steps if step.problem}
    states = {
        state
        for step, status in steps
        for state in (status, *step.view["conditions"], *step.view["due"])
    }
    assert done.total() > max(50 * RUNS, 0.8 * len(steps))
    for action in ("buy", "resplit", "allocate", "spread", "restore", "remove_quirk", "resolve"):
        assert done[action] >= 3, action
    assert codes >= {"cap_reached", "not_enough_xp", "not_in_care", "not_active", "invalid"}
    assert states >= {"dead", "unconscious", "panicked", "bleeding", "trauma", "breakdown"}
