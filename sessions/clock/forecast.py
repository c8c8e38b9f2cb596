"""Who would recover what, worked out by the same rule that will then apply it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from typing_extensions import TypedDict

from campaign.access import require_gm
from campaign.models import Membership
from characters.models import Character
from characters.scenes import scene_for


class ForecastView(TypedDict):
    character: str
    text: str
    result: dict[str, Any]


def forecast(
    gm: Membership, minutes: int, characters: Iterable[Character] | None = None
) -> Iterator[ForecastView]:
    campaign, now = require_gm(gm).campaign, scene_for(gm)
    if not (time := campaign.game.time):
        return
    then = replace(now, minute=now.minute + minutes)
    if characters is None:
        characters = campaign.characters.exclude(due_minute=None)
    for character in characters:
        if character.due_minute is not None and character.due_minute <= then.minute:
            outcome = time.catch_up(character.sheet, then)
            text = " ".join(line.text for line in outcome.lines if not line.numberless)
            yield {"character": character.pk, "text": text, "result": outcome.result}
