"""Weapons: in the library, described on the spot, and on offer to an attacker."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import Field, Tag

from rules.actions import Subject
from rules.cthulhu_lite.sheet import (
    LiteHouseRules,
    LiteItem,
    LiteOutcome,
    LiteScene,
    LiteSheet,
    Weapon,
)
from rules.cthulhu_lite.skills import Skill
from rules.cthulhu_lite.tables import SIDES
from rules.fields import OneOf, Remark, key_of
from rules.gear import Gift, take
from rules.inputs import Input
from rules.phrases import counted, titled

BARE_HANDS = Weapon(skill="melee", damage_dc=2, wounds=1)


class WeaponSpec(Input):
    skill: Skill
    damage_dc: int = Field(
        ge=1, le=SIDES + 1, title="Damage DC", description="A d20 below this is a killing blow."
    )
    wounds: int = Field(ge=0, le=100, description="What any other hit deals.")

    def as_weapon(self) -> Weapon:
        return Weapon(skill=self.skill, damage_dc=self.damage_dc, wounds=self.wounds)


def _deadliness(weapon: Weapon) -> str:
    return f"DC {weapon.damage_dc}, {counted(weapon.wounds, 'wound')}"


def weapon_summary(weapon: Weapon) -> str:
    return f"{titled(weapon.skill)}, {_deadliness(weapon)}"


class LiteWeaponListing(WeaponSpec, Gift):
    kind = "weapon"
    plural = "Weapons"

    description: Remark = ""

    def summary(self) -> str:
        return weapon_summary(self.as_weapon())

    def small_print(self) -> tuple[str, ...]:
        return (self.description,)

    def mentions(self) -> set[str]:
        return {self.skill}

    def given_to(self, sheet: LiteSheet, scene: LiteScene) -> LiteOutcome:
        item = LiteItem(id=scene.dice.new_id(), name=self.name, description=self.description)
        return take(sheet, item.but(weapon=self.as_weapon()))


class Offer(NamedTuple):
    name: str
    weapon: Weapon
    source: str = ""


def on_offer(sheet: LiteSheet, scene: LiteScene) -> dict[str, Offer]:
    """What is carried, bare hands, and for a GM the library. A name means the first to have it."""
    offers = {item.id: Offer(item.name, item.weapon) for item in sheet.gear if item.weapon}
    others = [("bare_hands", Offer("Bare hands", BARE_HANDS))]
    if scene.by_gm:
        for key, listing in sorted(scene.library.of(LiteWeaponListing).items()):
            others.append((key, Offer(listing.name, listing.as_weapon(), "Library: ")))
    taken = {key_of(offer.name) for offer in offers.values()}
    for key, offer in others:
        if taken.isdisjoint(names := {key, key_of(offer.name)}):
            offers[key] = offer
            taken |= names
    return offers


def _names(subject: Subject[LiteSheet, LiteHouseRules]) -> dict[str, str]:
    return {key: offer.name for key, offer in on_offer(subject.sheet, subject.scene).items()}


class _WeaponMenu(OneOf):
    """A menu shows each weapon's numbers, but a request gives its name alone."""

    def offered(self, context: Any) -> Mapping[str, str]:
        return {
            key: f"{offer.source}{offer.name} ({_deadliness(offer.weapon)})"
            for key, offer in on_offer(context.sheet, context.scene).items()
        }

    def match(self, typed: str, context: Any = None) -> str:
        return OneOf(self.noun, self.options).match(typed, context)


OfferedWeapon = Annotated[str, _WeaponMenu("weapon to hand", _names), Tag("[carried]")]
