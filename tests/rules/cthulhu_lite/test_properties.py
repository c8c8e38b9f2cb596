"""What holds after every step of any run of play."""

from tests.rules.cthulhu_lite.runs import MISHAP, Run
from tests.rules.runs import recorded


def test_every_number_stays_within_its_bounds():
    for step in recorded(Run):
        view = step.view
        stats = {key: stat["value"] for key, stat in view["stats"].items()}
        assert all(1 <= score <= 20 for score in stats.values()), step
        assert 0 <= view["wounds"]["current"] <= stats["constitution"], step
        assert 0 <= view["sanity"]["current"] <= 10 * stats["wisdom"], step
        assert len(view["trained"]) <= max(1, stats["intelligence"] // 4), step


def test_nobody_stays_in_play_with_mortal_wounds_or_no_sanity():
    for step in recorded(Run):
        for sheet in (step.after, step.foe):
            assert sheet.wounds < sheet.stats["constitution"] or sheet.status == "dead", step
            assert sheet.sanity or sheet.status in ("lost", "dead"), step


def test_only_the_gm_is_ever_told_a_mishap():
    telling = [s for s in recorded(Run) if s.told and MISHAP in str(vars(s.told.gm))]
    assert telling
    for step in telling:
        assert MISHAP not in str(vars(step.told.owner)), step


def test_the_runs_reach_every_status_and_every_end_of_an_attack():
    steps = recorded(Run)
    ends = {step.told["outcome"] for step in steps if step.action == "attack" and step.told}
    assert ends == {"miss", "wounded", "survived", "killed"}
    assert {step.after.status for step in steps} == {"draft", "active", "retired", "dead", "lost"}
