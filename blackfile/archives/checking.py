"""An archive may have been edited, so each record is held to the same rules as play."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from django.db.models import Model
from PIL import Image
from pydantic import ValidationError

from blackfile.archives.reading import damaged, explained
from campaign.models import Campaign, Entry, LibraryEntry, StoredTable
from casefiles.models import Upload
from casefiles.uploads.contents import checked
from characters.models import Character, WithheldRoll
from characters.scenes import scene_of
from rules.changes import is_by_amount, replayed
from rules.problems import Problem, Refusal
from rules.random_tables import RandomTable, read_table
from rules.registry import GAMES

UNREADABLE = (
    *(LookupError, TypeError, ValueError, ArithmeticError, AttributeError, StopIteration),
    *(OSError, Image.DecompressionBombError),
)

Row = TypeVar("Row", bound=Model)


@contextmanager
def about(thing: str) -> Iterator[None]:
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
        with about("the house rules"):
            new.house_rules = new.house.model_dump(mode="json")
    elif isinstance(new, LibraryEntry):
        with about(f"the library's {new.key}"):
            new.campaign.game.kinds[new.kind].model_validate(new.listing).summary()
    elif isinstance(new, StoredTable):
        with about(f"the table {new}"):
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
    with about(f"{character}'s sheet"):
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
    with about(f"{roll.character}'s blind roll"):
        document = replayed(roll.character.stored, roll.changes, game.sheet)
        # Revealing leaves the sheet be if the skill that was rolled has gone since.
        if (sheet := game.sheet.model_validate(document)).is_sound():
            game.require_legal(game.settle(sheet, scene), scene)


def picture(content: bytes) -> bytes:
    with about("A picture"), Image.open(io.BytesIO(content), formats=["WEBP"]) as image:
        if image.info.keys() & {"exif", "xmp"}:
            raise damaged("It carries metadata, which an exported picture never does.")
    return content


def upload(described: Upload, content: bytes) -> bytes:
    if described.media_type == "image/webp":
        return picture(content)
    with about(f"The upload {described}"):
        kept = checked(described.name, content)
    if kept.media_type != described.media_type or not described.name.endswith(
        Path(kept.name).suffix
    ):
        raise damaged(f"The upload {described} is not what it says it is.")
    return kept.content
