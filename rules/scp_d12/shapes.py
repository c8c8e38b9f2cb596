"""The types of the sheet as its owner or a GM reads it."""

from typing import NotRequired

from typing_extensions import TypedDict

from rules.calls import CallView
from rules.gear import ItemView
from rules.scp_d12.odds import Pool
from rules.scp_d12.sheet import Split


class GaugeView(TypedDict):
    current: int
    max: int
    per_hour: int
    minutes_to_next: int | None


class StatView(TypedDict):
    label: str
    group: str
    natural: int
    value: int
    lost: int
    xp: int
    price: int | None
    used: bool
    chance: float


class SkillView(TypedDict):
    label: str
    formula: tuple[str, str, str]
    rank: int
    value: int
    xp: int
    price: int | None
    used: bool
    tag: str | None
    pool: Pool
    chances: dict[Pool, float]
    rolls_away: int | None


class SecretView(TypedDict):
    note: str
    all: int
    stats: dict[str, int]
    skills: dict[str, int]
    summary: str


class EffectView(TypedDict):
    id: str
    name: str
    on: bool
    permanent: bool
    supernatural: bool
    equipment: bool
    stats: dict[str, int]
    skills: dict[str, int]
    summary: str
    minutes_left: int | None
    rounds_left: int | None
    secret: NotRequired[SecretView]
    hidden: NotRequired[bool]


class QuirkView(TypedDict):
    id: str
    name: str | None
    text: str
    price: int


class LossView(TypedDict):
    stat: str
    points: int
    care: str
    price: int


class PanicView(TypedDict):
    length: int
    unit: str
    left: int


class ProposalView(TypedDict):
    id: str
    name: str
    formula: tuple[str, str, str] | None


class HitView(TypedDict):
    id: str
    target: str
    target_name: str
    amount: int
    lethal: bool


class KeptAttackView(TypedDict):
    id: str
    summary: str


class ScpView(TypedDict):
    hp: GaugeView
    sanity: GaugeView
    conditions: list[str]
    hp_paused_by: list[str]
    due: list[str]
    due_chances: dict[str, float]
    panic: PanicView | None
    free_xp: int
    practice: bool
    other_splits: list[Split]
    creation_xp_left: int | None
    stats: dict[str, StatView]
    skills: dict[str, SkillView]
    effects: list[EffectView]
    quirks: list[QuirkView]
    losses: list[LossView]
    gear: list[ItemView]
    calls: list[CallView]
    proposals: list[ProposalView]
    free_tags: int
    attacks: NotRequired[list[KeptAttackView]]
    hits: NotRequired[list[HitView]]
