"""Armour, implants, drugs and blessings."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.fields import Minutes, Name, OneOf, Remark, complaint
from rules.inputs import Input
from rules.outcomes import Line, to_gm, to_owner
from rules.phrases import duration, listed, sentence, signed
from rules.problems import Forbidden, Refusal
from rules.scp_d12.fields import Modifier, ScpAction, ScpSubject, Skill, Stat
from rules.scp_d12.house_rules import ScpScene
from rules.scp_d12.sheet import Effect, ScpOutcome, ScpSheet, Secret
from rules.scp_d12.tables import MAX_EFFECTS
from rules.values import added


def effects_seen(sheet: ScpSheet, scene: ScpScene) -> list[Effect]:
    return [effect for effect in sheet.effects if scene.by_gm or not effect.hidden]


def amounts_of(part: Effect | Secret, sheet: ScpSheet) -> str:
    amounts = sorted((part.stats | part.skills).items())
    every = [f"{signed(part.all)} on all rolls"] if isinstance(part, Secret) and part.all else []
    return listed([*every, *(f"{signed(amount)} {sheet.label(key)}" for key, amount in amounts)])


def _told(effect: Effect, text: str) -> Line:
    return (to_gm if effect.hidden else to_owner)(text, effect=effect.id)


def _effects(subject: ScpSubject) -> dict[str, str]:
    return {effect.id: effect.name for effect in effects_seen(subject.sheet, subject.scene)}


class SecretPart(Input):
    note: Remark = Field("", description="The price of the blessing, or what is really going on.")
    all: Modifier = Field(0, title="On all rolls")
    stats: dict[Stat, Modifier] = Field({}, title="On rolls that use a stat")
    skills: dict[Skill, Modifier] = Field({}, title="On skills")


class AddEffect(ScpAction):
    """Add amounts to stats or skills. A secret part changes dice, never the sheet."""

    key = "add_effect"
    label = "Add an effect"
    gm_only = True

    name: Name
    permanent: bool = False
    supernatural: bool = Field(False, description="Reaches 12, where equipment stops at 10.")
    equipment: bool = Field(False, description="The player can switch it on and off.")
    minutes: Minutes | None = Field(None, title="Ends after (game minutes)")
    stats: dict[Stat, Modifier] = {}
    skills: dict[Skill, Modifier] = {}
    secret: SecretPart | None = Field(None, title="Secret part")
    hidden: bool | None = Field(
        None,
        title="Hide the whole effect from the player",
        description="Unless you say, one that has a secret and no open amounts is hidden.",
    )

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if self.permanent and self.minutes:
            raise complaint("A permanent effect cannot end after some minutes.")
        if self.hidden and self._has_open_amounts:
            raise complaint("A hidden effect cannot change the sheet: make its amounts secret.")
        return self

    @property
    def _has_open_amounts(self) -> bool:
        return any((self.stats | self.skills).values())

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        if len(sheet.effects) >= MAX_EFFECTS:
            raise Refusal("too_many", f"A sheet holds at most {MAX_EFFECTS} effects.")
        all_secret = self.secret is not None and not self._has_open_amounts
        effect = Effect(
            id=scene.dice.new_id(),
            name=self.name,
            permanent=self.permanent,
            supernatural=self.supernatural,
            equipment=self.equipment,
            stats=added({}, self.stats),
            skills=added({}, self.skills),
            ends_at=scene.minute + self.minutes if self.minutes else None,
            secret=Secret(**self.secret.model_dump()) if self.secret else None,
            hidden=all_secret if self.hidden is None else self.hidden,
        )
        amounts = amounts_of(effect, sheet)
        text = f"{sheet.name} gains {effect.name}" + (f" ({amounts})" if amounts else "")
        text += f" for {duration(self.minutes)}." if self.minutes else "."
        outcome = ScpOutcome(sheet.but(effects=(*sheet.effects, effect)), _told(effect, text))
        if not effect.secret:
            return outcome
        parts = filter(None, (amounts_of(effect.secret, sheet), effect.secret.note))
        return outcome.telling(to_gm(sentence(f"Its secret: {'; '.join(parts) or 'none given'}")))


class OnAnEffect(ScpAction):
    effect: Annotated[str, OneOf("effect", _effects)]

    def chosen(self, sheet: ScpSheet) -> Effect:
        return next(effect for effect in sheet.effects if effect.id == self.effect)


class SwitchEffect(OnAnEffect):
    """Switch a temporary effect on or off. Players can switch only equipment."""

    key = "switch_effect"
    label = "Switch an effect"

    on: bool

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        effect = self.chosen(sheet)
        if not (scene.by_gm or effect.equipment):
            raise Forbidden(f"{effect.name} is not equipment, so only a GM can switch it.")
        if effect.permanent:
            raise Refusal("permanent", f"{effect.name} is permanent, and cannot be switched.")
        effects = tuple(e.but(on=self.on) if e is effect else e for e in sheet.effects)
        text = f"{sheet.name} switches {effect.name} {'on' if self.on else 'off'}."
        return ScpOutcome(sheet.but(effects=effects), _told(effect, text))


class RemoveEffect(OnAnEffect):
    """Take an effect off the sheet for good."""

    key = "remove_effect"
    label = "Remove an effect"
    gm_only = True

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        effect = self.chosen(sheet)
        return ScpOutcome(
            sheet.but(effects=tuple(e for e in sheet.effects if e is not effect)),
            _told(effect, f"{sheet.name} loses {effect.name}."),
        )
