"""An archive may have been edited, so it is held to the same rules as play."""

import copy
import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from django.db.models import Exists, Min, Model, OuterRef
from django.utils import timezone
from PIL import Image
from pydantic import ValidationError

from blackfile.archives.reading import damaged, explained
from campaign.listings import MAX_LISTINGS
from campaign.models import Campaign, Entry, LibraryEntry, StoredTable
from campaign.tables.commands import MAX_TABLES
from casefiles.files.writing import MAX_FILES
from casefiles.models import Revision, Upload
from casefiles.uploads.contents import checked
from characters.charts.drawing import drawn
from characters.charts.reading import remember_charts
from characters.creation.commands import MAX_CHARACTERS
from characters.models import TEXTS, Character, Chart, WithheldRoll
from characters.scenes import scene_of
from rules.changes import is_by_amount, replay
from rules.problems import Problem, Refusal
from rules.random_tables import RandomTable, read_table
from rules.registry import GAMES
from sessions.encounters.order import Order
from sessions.recaps.drafting import recap_of

UNREADABLE = (
    *(LookupError, TypeError, ValueError, ArithmeticError, AttributeError, StopIteration),
    *(OSError, Image.DecompressionBombError),
)

Row = TypeVar("Row", bound=Model)


@contextmanager
def _about(thing: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise damaged(f"In {thing}, {explained(error)}") from None
    except Problem as problem:
        raise damaged(f"{thing} breaks the rules: {problem}") from None
    except UNREADABLE as error:
        # Whatever the game cannot read now, it could not show later.
        raise damaged(f"{thing} does not make sense ({type(error).__name__}: {error}).") from None


def row(new: Row) -> Row:
    if isinstance(new, Campaign):
        if new.system not in GAMES:
            raise damaged(f"This server has no game called “{new.system[:80]}”.")
        with _about("the house rules"):
            new.house_rules = new.house.model_dump(mode="json")
    elif isinstance(new, LibraryEntry):
        with _about(f"the library's {new.key}"):
            new.campaign.game.kinds[new.kind].model_validate(new.listing).summary()
    elif isinstance(new, StoredTable):
        with _about(f"the table {new}"):
            table = RandomTable.model_validate(new.document)
            if _spans(read_table(table.as_text(), table.dice)) != _spans(table):
                raise Refusal("illegal_table", "Its rows do not cover its dice.")
    elif isinstance(new, Character):
        _sheet(new)
    elif isinstance(new, Entry):
        _entry(new)
    elif isinstance(new, WithheldRoll):
        _withheld(new)
    return new


def _spans(table: RandomTable) -> list[str]:
    return [each.span for each in table.rows]


def _sheet(character: Character) -> None:
    game, scene = character.campaign.game, scene_of(character.campaign, by_gm=True)
    with _about(f"{character}'s sheet"):
        sheet = game.sheet.model_validate_json(json.dumps(character.stored), strict=True)
        game.require_legal(sheet, scene)
        game.describe(sheet, scene)
        game.working(sheet, scene)
        character.store(sheet)


def _entry(entry: Entry) -> None:
    """The little that pages take for granted in a line's result, or in a change."""
    told = {key: value for line in entry.lines for key, value in line["result"].items()}
    if entry.action == "answer" and not all(
        isinstance(told.get(k), str) for k in ("call", "asked")
    ):
        raise damaged("In log/, an answer does not say what was asked.")
    for change in entry.changes:
        if not change["path"] and (entry.moves_xp or entry.undoable):
            raise damaged("In log/, a change does not say what it changed.")
        if is_by_amount(change, entry.campaign.game.sheet) and not all(
            isinstance(change[side], int | None) for side in ("before", "after")
        ):
            raise damaged("In log/, an amount is not a whole number.")


def _withheld(roll: WithheldRoll) -> None:
    game, scene = roll.campaign.game, scene_of(roll.campaign, by_gm=True)
    with _about(f"{roll.character}'s blind roll"):
        document = copy.deepcopy(roll.character.stored)
        for change in roll.changes:
            replay(document, change, game.sheet)
        # Revealing leaves the sheet be if the skill that was rolled has gone since.
        if (sheet := game.sheet.model_validate(document)).is_sound():
            game.require_legal(game.settle(sheet, scene), scene)


def picture(content: bytes) -> bytes:
    with _about("A picture"), Image.open(io.BytesIO(content), formats=["WEBP"]) as image:
        if image.info.keys() & {"exif", "xmp"}:
            raise damaged("It carries metadata, which an exported picture never does.")
    return content


def upload(described: Upload, content: bytes) -> bytes:
    if described.media_type == "image/webp":
        return picture(content)
    with _about(f"The upload {described}"):
        kept = checked(described.name, content)
    if kept.media_type != described.media_type or not described.name.endswith(
        Path(kept.name).suffix
    ):
        raise damaged(f"The upload {described} is not what it says it is.")
    return kept.content


def whole(campaign: Campaign) -> None:
    """What must hold between the records."""
    sessions = campaign.sessions.exclude(started_at=None, number=None, ended_at=None)
    played = list(sessions.order_by("number").values_list("number", "started_at", "ended_at"))
    ended, live = campaign.sessions_ended, campaign.live_session
    expected = [(number, True, number <= ended) for number in range(1, len(played) + 1)]
    current = Revision.objects.filter(file=OuterRef("pk"), number=OuterRef("version"))
    faults = {
        "Its sessions do not agree with the campaign's count of them.": (
            [(number, bool(start), bool(end)) for number, start, end in played] != expected
            or (live, len(played)) not in ((None, ended), (ended + 1, ended + 1))
        ),
        "Its encounters do not agree with the campaign.": not _encounter_agrees(campaign),
        "It awards XP, and its game has none.": (
            not campaign.game.free_xp and campaign.awards.exists()
        ),
        "Its clock runs while it should be stopped, or the reverse.": (
            (campaign.clock_anchor is None) != bool(campaign.stopped_by)
        ),
        "A file's version is not in its history.": campaign.files.exclude(Exists(current)).exists(),
        "It holds more than a campaign can.": (
            campaign.characters.count() > MAX_CHARACTERS
            or campaign.library_entries.count() > MAX_LISTINGS
            or campaign.tables.count() > MAX_TABLES
            or campaign.files.count() > MAX_FILES * 2
        ),
    }
    for fault, is_so in faults.items():
        if is_so:
            raise damaged(fault)
    with _about("The log"):
        remember_charts(campaign.characters.defer(*TEXTS))
        for chart in Chart.objects.filter(character__campaign=campaign).iterator(50):
            list(drawn(chart.periods, campaign.game))
        if live:
            recap_of(campaign, live)
    with _about("The clock"):
        first_due = campaign.characters.aggregate(due=Min("due_minute"))["due"]
        campaign.schedule(first_due, timezone.now())


def _encounter_agrees(campaign: Campaign) -> bool:
    running = campaign.encounters.filter(is_open=True).first()
    order = running.order if running else Order()
    listed = [each.id for each in order.combatants]
    cast = campaign.characters.values_list("pk", "in_encounter")
    return (
        bool(running) == campaign.encounter_open
        and len(listed) == len(set(listed))
        and order.turn in (None, *listed)
        and all(is_in == (pk in order.present) for pk, is_in in cast)
    )
