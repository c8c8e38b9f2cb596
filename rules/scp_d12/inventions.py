"""Skills beyond the game's own list."""

from typing import Annotated

from pydantic import AfterValidator, Field

from rules.fields import complaint, key_of
from rules.problems import Invalid, Refusal
from rules.scp_d12.fields import Stat
from rules.scp_d12.sheet import Invention
from rules.scp_d12.tables import MAX_INVENTED_SKILLS, SKILLS, STATS, Formula

KNOWLEDGE: Formula = ("knowledge", "wisdom", "willpower")
KNOWLEDGE_FIELDS: dict[str, Formula] = {
    "maths": ("knowledge", "knowledge", "wisdom"),
    "history": ("wisdom", "wisdom", "knowledge"),
    "engineering": ("knowledge", "wisdom", "perception"),
}


def _mixed(slots: list[str]) -> list[str]:
    if len(set(slots)) < 2:
        raise complaint("A formula needs at least two different stats.")
    return slots


Slots = Annotated[list[Stat], Field(min_length=3, max_length=3), AfterValidator(_mixed)]


def invention(name: str, slots: list[str]) -> Invention:
    first, second, third = slots
    return Invention(name=name, formula=(first, second, third))


def field_of_knowledge(field: str) -> Invention:
    formula = KNOWLEDGE_FIELDS.get(key_of(field), KNOWLEDGE)
    return Invention(name=f"Knowledge ({field})", formula=formula)


def with_invention(invented: dict[str, Invention], new: Invention) -> dict[str, Invention]:
    key = key_of(new.name)
    if not key:
        raise Invalid.field("name", "A skill's name needs a letter or a digit.")
    if key in STATS or key in SKILLS or key in invented:
        raise Refusal("name_taken", f"There is already a stat or skill called {new.name}.")
    if len(invented) >= MAX_INVENTED_SKILLS:
        raise Refusal("too_many", f"A sheet holds at most {MAX_INVENTED_SKILLS} invented skills.")
    return invented | {key: new}
