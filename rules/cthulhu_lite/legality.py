from collections.abc import Iterator

from rules.cthulhu_lite.sheet import LiteScene, LiteSheet
from rules.cthulhu_lite.tables import ANY_STATS, PLAYER_STATS, STATS
from rules.legality import outside


def faults(sheet: LiteSheet, scene: LiteScene) -> Iterator[str]:
    if sheet.stats.keys() != STATS.keys():
        yield "Its stats are not this game's."
        return
    yield from outside(sheet.stats, ANY_STATS[0], ANY_STATS[-1])
    if sheet.rolled and sheet.rolled.keys() != STATS.keys():
        yield "Its rolled stats are not this game's."
    yield from outside(sheet.rolled, PLAYER_STATS[0], PLAYER_STATS[-1])
    yield from outside({"wounds": sheet.wounds}, 0, sheet.stats["constitution"])
    yield from outside({"sanity": sheet.sanity}, 0, sheet.max_sanity().value)
    if not sheet.is_sound():
        yield "It has more trained skills than it can, or is in play though dead or lost."
