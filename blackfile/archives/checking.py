"""An archive may have been edited, so it is held to the same rules as play."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db.models import Exists, Model, OuterRef
from PIL import Image
from pydantic import ValidationError

from blackfile.archives.reading import damaged, explained
from campaign.listings import MAX_LISTINGS
from campaign.models import Campaign, LibraryEntry, StoredTable
from campaign.tables.commands import MAX_TABLES
from casefiles.files.writing import MAX_FILES
from casefiles.models import Revision, Upload
from casefiles.uploads.contents import checked
from characters.charts.reading import remember_charts
from characters.creation.commands import MAX_CHARACTERS
from characters.models import Character
from characters.scenes import scene_of
from rules.problems import Problem
from rules.random_tables import RandomTable, read_table
from rules.registry import GAMES

Row = TypeVar("Row", bound=Model)


@contextmanager
def _about(thing: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise damaged(f"In {thing}, {explained(error)}") from None
    except Problem as problem:
        raise damaged(f"{thing} breaks the rules: {problem}") from None
    except (LookupError, TypeError, ValueError, ArithmeticError, OSError, StopIteration) as error:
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
            read_table(table.as_text(), table.dice)
    elif isinstance(new, Character):
        _sheet(new)
    return new


def _sheet(character: Character) -> None:
    game, scene = character.campaign.game, scene_of(character.campaign, by_gm=True)
    with _about(f"{character}'s sheet"):
        sheet = character.sheet
        game.require_legal(sheet, scene)
        game.describe(sheet, scene)
        game.working(sheet, scene)
        character.due_minute = game.time.next_change(sheet) if game.time else None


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
    if (kept.name, kept.media_type) != (described.name, described.media_type):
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
        "Its encounters do not agree with the campaign.": (
            campaign.encounters.filter(is_open=True).exists() != campaign.encounter_open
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
        remember_charts(campaign.characters.filter(kind="player"))
