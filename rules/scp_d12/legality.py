from collections.abc import Iterator

from rules.fields import MAX_AMOUNT
from rules.legality import MOST_OF_ANYTHING, outside
from rules.scp_d12.figures import Figures
from rules.scp_d12.house_rules import ScpScene
from rules.scp_d12.sheet import ScpSheet
from rules.scp_d12.tables import NATURAL_CAP, STATS, SUPERNATURAL_CAP


def faults(sheet: ScpSheet, scene: ScpScene) -> Iterator[str]:
    if sheet.stats.keys() != STATS.keys() or not sheet.is_sound():
        yield "Its stats or skills are not this game's."
    yield from outside(sheet.stats, 1, SUPERNATURAL_CAP if sheet.kind == "npc" else NATURAL_CAP)
    # A lower skill cap takes away nothing that was bought under the higher one.
    yield from outside(sheet.skills, 1, SUPERNATURAL_CAP)
    yield from outside({f"{key} XP": xp for key, xp in sheet.xp.items()}, 0, MOST_OF_ANYTHING)
    yield from outside({"free XP": sheet.free_xp, **sheet.lost}, 0, MOST_OF_ANYTHING)
    yield from outside({"maximum HP": sheet.fixed_max_hp or 0}, 0, MAX_AMOUNT)
    figures = Figures(sheet, scene.house)
    yield from outside({"HP": sheet.hp.current}, 0, max(0, figures.max_hp().value))
    yield from outside({"sanity": sheet.sanity.current}, 0, max(0, figures.max_sanity().value))
