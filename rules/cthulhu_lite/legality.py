from collections.abc import Iterator

from rules.cthulhu_lite.sheet import LiteScene, LiteSheet
from rules.cthulhu_lite.tables import SIDES, STATS
from rules.legality import outside


def faults(sheet: LiteSheet, scene: LiteScene) -> Iterator[str]:
    if sheet.stats.keys() != STATS.keys():
        yield "Its stats are not this game's."
        return
    yield from outside(sheet.stats, 1, SIDES)
    yield from outside({"wounds": sheet.wounds}, 0, sheet.stats["constitution"])
    yield from outside({"sanity": sheet.sanity}, 0, sheet.max_sanity().value)
    if not sheet.is_sound():
        yield "It has more trained skills than it can, or is in play though dead or lost."
