"""What must be true of a sheet that arrives from outside, whatever the game."""

from collections.abc import Iterator, Mapping

from rules.phrases import titled
from rules.sheets import MAX_OF_A_KIND, TOP_CLEARANCE, Sheet

MOST_OF_ANYTHING = 10**12


def outside(values: Mapping[str, int], least: int, most: int) -> Iterator[str]:
    for key, value in values.items():
        if not least <= value <= most:
            yield f"{titled(key)} is {value}, and must be from {least} to {most}."


def _numbers(name: str, value: object) -> Iterator[tuple[str, int]]:
    if isinstance(value, int):
        yield name, value
    elif isinstance(value, dict | tuple):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _numbers(f"{name} {key}".strip(), each)


def common_faults(sheet: Sheet) -> Iterator[str]:
    if sheet.hidden and sheet.kind != "npc":
        yield "Only an NPC can be hidden."
    for field, value in sheet:
        if isinstance(value, tuple) and len(value) > MAX_OF_A_KIND:
            yield f"It has more than {MAX_OF_A_KIND} in {field}."
    yield from outside({"clearance": sheet.clearance}, 0, TOP_CLEARANCE)
    yield from outside(dict(_numbers("", sheet.model_dump())), -MOST_OF_ANYTHING, MOST_OF_ANYTHING)
    yield from outside({item.name: item.quantity for item in sheet.gear}, 0, MOST_OF_ANYTHING)
