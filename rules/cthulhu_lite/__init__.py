"""Cthulhu d20 Lite: roll under a stat, and death comes without warning."""

from rules.calls import WithdrawCall
from rules.cthulhu_lite import (
    attacks,
    checks,
    creation,
    harm,
    legality,
    occult,
    skills,
    starter,
    view,
    weapons,
)
from rules.cthulhu_lite.sheet import LiteHouseRules, LiteSheet
from rules.game import Game, Vital
from rules.gear import GEAR
from rules.lifecycle import LIFECYCLE
from rules.phrases import counted

GAME = Game[LiteSheet, LiteHouseRules](
    key="cthulhu-lite",
    title="Cthulhu d20 Lite",
    summary="Light, for newcomers. Roll under a stat; death comes without warning.",
    house_rules=LiteHouseRules,
    sheet=LiteSheet,
    declared_actions=(
        checks.LiteCheck,
        checks.Horror,
        checks.CallCheck,
        checks.AnswerCheck,
        WithdrawCall,
        attacks.LiteAttack,
        harm.Wound,
        harm.LoseSanity,
        harm.Mend,
        harm.MakeNpc,
        harm.Reclaim,
        occult.AddPower,
        occult.AddRitual,
        occult.UsePower,
        occult.PerformRitual,
        occult.Forget,
        creation.LiteRevise,
        creation.RollStats,
        creation.LiteEdit,
        *GEAR,
        *LIFECYCLE,
    ),
    listings=(
        starter.LiteItemListing,
        weapons.LiteWeaponListing,
        skills.LiteSkillListing,
        skills.ProfessionListing,
        occult.PowerListing,
        occult.RitualListing,
    ),
    starter_library=starter.starter_library,
    build=creation.LiteBuild,
    create=creation.create,
    build_of=creation.build_of,
    npc_fields=("stats", "trained"),
    copy=creation.copy,
    preview=creation.preview,
    view=view.LiteView,
    describe=view.describe,
    working=view.working,
    look=harm.look,
    vitals=(Vital("Wounds", ("wounds",), "harm", max), Vital("Sanity", ("sanity",), "sanity")),
    harm_in_words=lambda amount: counted(amount, "wound"),
    drama=checks.drama,
    recap_headings={
        checks.Horror.key: "Horrors",
        occult.UsePower.key: "Powers and rituals",
        occult.PerformRitual.key: "Powers and rituals",
    },
    initiative=attacks.initiative,
    faults=legality.faults,
    settle=harm.settle,
)
