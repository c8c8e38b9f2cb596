"""The kinds of gear and effect that a campaign's library holds."""

from pydantic import Field

from rules.fields import Remark
from rules.gear import Gift, take
from rules.phrases import titled
from rules.scp_d12.attacks import DescribedWeapon, weapon_summary
from rules.scp_d12.effects import Bonuses, EffectSpec, amounts_of, secret_of
from rules.scp_d12.house_rules import ScpScene
from rules.scp_d12.sheet import ScpItem, ScpOutcome, ScpSheet, Weapon


class ItemListing(Bonuses, Gift):
    """Something to carry. Its amounts and its secret hold while it is equipped."""

    kind = "item"
    plural = "Items"

    description: Remark = ""
    worn: bool = Field(
        False,
        title="The player can equip it, even with no open amounts",
        description="For a cursed ring and its honest twins. Otherwise only you can put one on.",
    )

    def summary(self) -> str:
        return ". ".join(filter(None, (amounts_of(self, titled), self.description)))

    def given_to(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        item = ScpItem(id=scene.dice.new_id(), name=self.name, description=self.description)
        if self.has_open_amounts or self.secret or self.worn:
            effect = self.as_effect(item.id)
            effect = effect.but(equipment=True, hidden=effect.hidden and not self.worn)
            # Only an open effect is switched on at once: otherwise that would betray a secret one.
            item = item.but(effect=effect, equipped=self.has_open_amounts)
        return take(sheet, item).telling(*secret_of(item.effect, sheet))


class WeaponListing(DescribedWeapon, Gift):
    """The game has no weapon rules beyond a skill, so the damage is yours to write."""

    kind = "weapon"
    plural = "Weapons"

    description: Remark = ""

    def summary(self) -> str:
        return weapon_summary(self, titled(self.skill))

    def small_print(self) -> tuple[str, ...]:
        return (self.description,)

    def given_to(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        weapon = Weapon(skill=self.skill, damage=self.damage, lethal=self.lethal)
        return take(
            sheet,
            ScpItem(
                id=scene.dice.new_id(), name=self.name, description=self.description, weapon=weapon
            ),
        )


class EffectListing(EffectSpec, Gift):
    """A drug, an implant or a blessing, ready to give."""

    kind = "effect"
    plural = "Effects"

    def summary(self) -> str:
        amounts = amounts_of(self, titled) or "No open amounts"
        secret = ", with a secret" if self.secret else ""
        return f"{amounts}{', permanent' if self.permanent else self.lasts}{secret}"
