"""Armour, implants, drugs and blessings."""

from collections.abc import Callable
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.fields import Explained, Minutes, Name, OneOf, Remark, complaint
from rules.gear import Equip
from rules.inputs import Input
from rules.outcomes import Line, to_gm, to_owner
from rules.phrases import counted, duration, listed, sentence, signed
from rules.problems import Forbidden, Refusal
from rules.results import Result
from rules.scp_d12.fields import Modifier, ScpAction, ScpSubject, Skill, Stat
from rules.scp_d12.house_rules import ScpScene
from rules.scp_d12.sheet import Effect, ScpOutcome, ScpSheet, Secret
from rules.scp_d12.timers import minute_after_rounds
from rules.sheets import part, with_part, without_part
from rules.values import added


class SecretPart(Input):
    note: Remark = Field("", description="The price of the blessing, or what is really going on.")
    all: Modifier = Field(0, title="On all rolls")
    stats: dict[Stat, Modifier] = Field({}, title="On rolls that use a stat")
    skills: dict[Skill, Modifier] = Field({}, title="On rolls of a skill")


class Bonuses(Input):
    """What an effect does, whether it stands alone or comes with an item."""

    name: Name
    supernatural: bool = Field(False, description="Reaches 12, where equipment stops at 10.")
    stats: dict[Stat, Modifier] = Field({}, title="Changes to stats")
    skills: dict[Skill, Modifier] = Field({}, title="Changes to skills")
    secret: SecretPart | None = Field(None, title="Secret part")

    @property
    def has_open_amounts(self) -> bool:
        return any((self.stats | self.skills).values())

    def small_print(self) -> tuple[str, ...]:
        return (self.secret.note,) if self.secret else ()

    def as_effect(self, effect_id: str) -> Effect:
        return Effect(
            id=effect_id,
            name=self.name,
            supernatural=self.supernatural,
            stats=added({}, self.stats),
            skills=added({}, self.skills),
            secret=Secret(**self.secret.model_dump()) if self.secret else None,
            hidden=self.secret is not None and not self.has_open_amounts,
        )


def amounts_of(source: Effect | Secret | Bonuses, label: Callable[[str], str]) -> str:
    amounts = sorted(added(source.stats, source.skills).items())
    every = (
        [f"{signed(source.all)} on all rolls"] if isinstance(source, Secret) and source.all else []
    )
    return listed([*every, *(f"{signed(amount)} {label(key)}" for key, amount in amounts)])


def secret_of(effect: Effect | None, sheet: ScpSheet) -> list[Line]:
    if not effect or not effect.secret:
        return []
    parts = filter(None, (amounts_of(effect.secret, sheet.label), effect.secret.note))
    return [to_gm(sentence(f"Its secret: {'; '.join(parts) or 'none given'}"))]


def effects_seen(sheet: ScpSheet, scene: ScpScene) -> list[Effect]:
    return [effect for effect in sheet.all_effects() if scene.by_gm or not effect.hidden]


class EffectResult(Result):
    effect: str


def _told(effect: Effect, text: str) -> Line:
    return (to_gm if effect.hidden else to_owner)(text, effect=effect.id)


WHEN_TO_HIDE = Explained(
    {None: "Only if all of it is secret", True: "Yes, leave no trace", False: "No, show its name"}
)


class EffectSpec(Bonuses):
    permanent: bool = False
    equipment: bool = Field(False, description="The player can switch it on and off.")
    minutes: Minutes | None = Field(None, title="Minutes it lasts")
    rounds: int | None = Field(None, ge=1, le=1000, title="Rounds it lasts")
    hidden: Annotated[bool | None, WHEN_TO_HIDE] = Field(
        None,
        title="Hide the whole effect from the player",
        description="Unless you say, one that has a secret and no open amounts is hidden.",
    )

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if sum(map(bool, (self.permanent, self.minutes, self.rounds))) > 1:
            raise complaint("An effect is permanent, or ends after minutes, or after rounds.")
        if self.hidden and self.has_open_amounts:
            raise complaint("A hidden effect cannot change the sheet: make its amounts secret.")
        return self

    @property
    def lasts(self) -> str:
        if self.rounds:
            return f" for {counted(self.rounds, 'round')}"
        return f" for {duration(self.minutes)}" if self.minutes else ""

    def given_to(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        effect = self.as_effect(scene.dice.new_id())
        ends_at = scene.minute + self.minutes if self.minutes else None
        effect = effect.but(
            permanent=self.permanent,
            equipment=self.equipment,
            ends_at=minute_after_rounds(self.rounds, sheet, scene) if self.rounds else ends_at,
            rounds_left=self.rounds,
            hidden=effect.hidden if self.hidden is None else self.hidden,
        )
        amounts = amounts_of(effect, sheet.label)
        text = f"{sheet.name} gains {effect.name}{f' ({amounts})' if amounts else ''}{self.lasts}."
        return ScpOutcome(
            sheet.but(effects=with_part(sheet.effects, effect, "effects")),
            _told(effect, text),
            *secret_of(effect, sheet),
        )


class AddEffect(ScpAction, EffectSpec):
    """Add amounts to stats or skills. A secret part changes dice, never the sheet."""

    key = "add_effect"
    label = "Add an effect"
    gm_only = True
    result = EffectResult

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        return self.given_to(sheet, scene)


def _effects(subject: ScpSubject) -> dict[str, str]:
    return {effect.id: effect.name for effect in effects_seen(subject.sheet, subject.scene)}


EffectId = Annotated[str, OneOf("effect", _effects)]


class SwitchEffectResult(Result, total=False):
    """Empty for an effect that came with an item."""

    effect: str


class SwitchEffect(ScpAction):
    """Switch a temporary effect on or off. Players can switch only equipment."""

    key = "switch_effect"
    label = "Switch an effect"
    result = SwitchEffectResult

    effect: EffectId
    on: bool

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        effect = part(sheet.all_effects(), self.effect)
        if not (scene.by_gm or effect.equipment):
            raise Forbidden(f"{effect.name} is not equipment, so only a GM can switch it.")
        if effect.permanent:
            raise Refusal("permanent", f"{effect.name} is permanent, and cannot be switched.")
        if effect not in sheet.effects:
            return Equip(item=effect.id, on=self.on).apply(sheet, scene)  # type: ignore[return-value]
        switched = with_part(sheet.effects, effect.but(on=self.on), "effects")
        text = f"{sheet.name} switches {effect.name} {'on' if self.on else 'off'}."
        return ScpOutcome(sheet.but(effects=switched), _told(effect, text))


class RemoveEffect(ScpAction):
    """Take an effect off the sheet for good. One that came with an item leaves the item plain."""

    key = "remove_effect"
    label = "Remove an effect"
    gm_only = True
    result = EffectResult

    effect: EffectId

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        effect = part(sheet.all_effects(), self.effect)
        gear = tuple(item.but(effect=None) if item.id == effect.id else item for item in sheet.gear)
        return ScpOutcome(
            sheet.but(effects=without_part(sheet.effects, effect.id), gear=gear),
            _told(effect, f"{sheet.name} loses {effect.name}."),
        )
