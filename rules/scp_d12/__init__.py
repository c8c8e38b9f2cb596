"""SCP d12: characters grow by using their skills, bodies have hard limits, and harm lasts."""

from rules.game import FreeXp, Game, Timekeeping
from rules.lifecycle import LIFECYCLE
from rules.scp_d12 import (
    builder,
    care,
    conditions,
    creation,
    effects,
    explanations,
    free_xp,
    gauges,
    harm,
    owed,
    recovery,
    rolls,
    spending,
    trauma,
    view,
)
from rules.scp_d12.house_rules import HouseRules
from rules.scp_d12.sample import SAMPLE
from rules.scp_d12.sheet import ScpSheet

GAME = Game[ScpSheet, HouseRules](
    key="scp-d12",
    title="SCP d12",
    summary="Brutal and fair. Skills grow with use, bodies have hard limits, and harm lasts.",
    house_rules=HouseRules,
    sheet=ScpSheet,
    declared_actions=(
        rolls.Roll,
        rolls.Resplit,
        rolls.Check,
        spending.Buy,
        spending.AdjustXp,
        free_xp.Allocate,
        free_xp.Spread,
        free_xp.Mark,
        harm.Damage,
        harm.SanityDamage,
        harm.Heal,
        owed.Resolve,
        owed.Waive,
        conditions.Condition,
        trauma.Trauma,
        care.Restore,
        care.RemoveQuirk,
        effects.AddEffect,
        effects.SwitchEffect,
        effects.RemoveEffect,
        creation.Revise,
        *LIFECYCLE,
    ),
    build=creation.Build,
    create=creation.create,
    build_of=creation.build_of,
    preview=builder.preview,
    view=view.ScpView,
    describe=view.describe,
    working=explanations.working,
    look=gauges.look,
    sample=SAMPLE,
    settle=gauges.settle,
    time=Timekeeping(recovery.next_change, recovery.catch_up),
    free_xp=FreeXp(
        free_xp.award, lambda sheet: sheet.free_xp, free_xp.spread, free_xp.begin_session
    ),
)
