import re
import unicodedata
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from campaign.members.commands import Username
from campaign.web.paging import Paged
from casefiles.models.files import LONGEST_TITLE, FileAudience, FileKind
from casefiles.text.links import name_key
from casefiles.text.markdown import read
from casefiles.text.redaction import EVERYTHING, MARKER, levels_in, redact
from rules.fields import UNPRINTABLE, Title, complaint, not_blank, one_line, piles_up_accents
from rules.inputs import Input
from rules.problems import Invalid

LONGEST_BODY = 100_000
MOST_NAMES = 50


def unredacted(text: str) -> str:
    if MARKER.search(text):
        raise complaint(f"Only a file's text can hide things, so take || and %% out of “{text}”.")
    return text


def tidied(body: str) -> str:
    """Text pasted from a PDF or a word processor brings control characters that nobody can see."""
    visible = UNPRINTABLE.sub("", "\n".join(body.splitlines()))
    if piles_up_accents(visible):
        raise Invalid.field("body", "The text has too many accents on one letter.")
    return unicodedata.normalize("NFC", visible).strip()


def _readable(body: str) -> str:
    """Whatever one of its readers could not be shown is refused now, to its writer."""
    for level in levels_in(body):
        read(redact(body, level))
    return body


def _distinct(names: list[str]) -> list[str]:
    kept = {name_key(name): unredacted(name) for name in map(one_line, names) if name}
    if len(kept) > MOST_NAMES or any(len(name) > LONGEST_TITLE for name in kept.values()):
        raise complaint(f"Give at most {MOST_NAMES}, of up to {LONGEST_TITLE} characters each.")
    return list(kept.values())


def _tags(typed: list[str]) -> list[str]:
    return _distinct([tag for text in typed for tag in re.split(r"[,;\n]|(?<!\S)#", text)])


def _aliases(typed: list[str]) -> list[str]:
    return _distinct([alias for text in typed for alias in text.splitlines()])


FileTitle = Annotated[
    str,
    Field(max_length=LONGEST_TITLE),
    AfterValidator(one_line),
    AfterValidator(not_blank),
    AfterValidator(unredacted),
]
Draft = Annotated[str, Field(max_length=LONGEST_BODY), AfterValidator(tidied)]
Body = Annotated[Draft, AfterValidator(_readable)]
Names = Annotated[list[Annotated[str, Field(max_length=5000)]], Field(max_length=MOST_NAMES)]
Shelf = Literal["all", "new", "notes", "shared", "bin"]


class Sharing(Input):
    audience: FileAudience | None = Field(
        None, description="At first a GM's file is `gm`, and a player's note is `private`."
    )
    readers: list[Username] | None = Field(
        None, max_length=200, title="Players", description="Who, if the audience is `players`."
    )


class Writing(Input):
    kind: FileKind | None = None
    body: Body | None = Field(None, title="Text")
    tags: Annotated[Names, AfterValidator(_tags)] | None = None
    aliases: Annotated[Names, AfterValidator(_aliases)] | None = None


class NewFile(Sharing, Writing):
    """An anomaly with no body starts from the containment report."""

    title: FileTitle


class FileChange(Sharing, Writing):
    """Whatever is left out stays as it is."""

    title: FileTitle | None = None
    version: int | None = Field(
        None, description="The version that you edited. If there is a newer one, this is refused."
    )


class Preview(Input):
    body: Draft = ""
    level: int = Field(EVERYTHING, ge=0, le=EVERYTHING, description="A clearance, or 6 for a GM.")


class FileFilter(Paged):
    kind: FileKind | None = None
    tag: Annotated[str, Field(max_length=LONGEST_TITLE), AfterValidator(one_line)] = ""
    shelf: Shelf = Field(
        "all", description="`new` is unread, `notes` is by players, `shared` is open to players."
    )


class Typed(Input):
    q: Title = Field("", description="The start of some words of a name.")
