"""Version 1 of the archive: what each record holds. A field has its column's name."""

from datetime import datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, AwareDatetime, ConfigDict, Field, model_validator

from casefiles.files.bodies import LONGEST_BODY, MOST_NAMES, unredacted
from casefiles.models.files import LONGEST_TITLE, FileKind
from rules.fields import UNPRINTABLE, complaint, piles_up_accents
from rules.outcomes import Audience, Flag
from rules.random_tables import RandomTable
from rules.values import Value
from sessions.clock.commands import Pace
from sessions.encounters.order import Order

FORMAT, VERSION = "blackfile-campaign", 1
ID_PREFIX = "bf1d0000"


def _printable(text: str) -> str:
    if UNPRINTABLE.search(text):
        raise complaint("It holds a control character.")
    # Only in a long text could they slow anything down.
    if len(text) > 1000 and piles_up_accents(text):
        raise complaint("It has too many accents on one letter.")
    return text


def _within_reason(moment: datetime) -> datetime:
    if not 1970 <= moment.year <= 3000:
        raise complaint("Its date is out of range.")
    return moment


Id = Annotated[str, Field(pattern=r"^[0-9a-f]{20}$")]
IdOrBlank = Annotated[str, Field(pattern=r"^([0-9a-f]{20})?$")]
Count = Annotated[int, Field(ge=0, le=10**9)]
Minute = Annotated[int, Field(ge=-(10**12), le=10**12)]
Time = Annotated[AwareDatetime, AfterValidator(_within_reason)]
Text = Annotated[str, AfterValidator(_printable)]
Short = Annotated[Text, Field(max_length=80)]
Username = Annotated[Text, Field(max_length=60)]
Long = Annotated[Text, Field(max_length=LONGEST_BODY)]
FileName = Annotated[Text, Field(max_length=LONGEST_TITLE)]
Names = Annotated[
    list[Annotated[FileName, AfterValidator(unredacted)]], Field(max_length=MOST_NAMES)
]


class Record(Value):
    model_config = ConfigDict(allow_inf_nan=False)


class Identified(Record):
    id: Id
    created_at: Time


class Manifest(Record):
    format: Literal["blackfile-campaign"]
    version: Literal[1]
    counts: dict[str, Count]


class CampaignRecord(Identified):
    name: Annotated[Short, Field(min_length=1)]
    system: str
    house_rules: dict[str, Any]
    clock_minutes: Minute
    clock_anchor: Time | None
    rounds: Annotated[int, Field(ge=0, le=9)]
    pace: Pace
    frozen: bool
    live_session: Count | None
    sessions_ended: Count
    encounter_open: bool


class ListingRecord(Record):
    key: Annotated[str, Field(pattern=r"^\w+$", max_length=1500)]
    kind: str
    listing: dict[str, Any]


class TableRecord(Identified):
    name: Short
    document: RandomTable


class PortraitRecord(Identified):
    pass


class CharacterRecord(Identified):
    name: Annotated[Short, Field(min_length=1)]
    kind: str
    status: str
    hidden: bool
    in_encounter: bool
    clearance: Annotated[int, Field(ge=0, le=5)]
    document: dict[str, Any]
    portrait_id: Id | None
    description: Long
    biography: Long
    notes: Long
    gm_notes: Long


class LineRecord(Record):
    audience: Audience
    text: Text
    result: dict[str, Any]


class ChangeRecord(Record):
    subject: str
    path: list[str]
    before: Any
    after: Any


class EntryRecord(Identified):
    minute: Minute
    session: Count | None
    actor: Username
    action: Annotated[str, Field(pattern=r"^[a-z_]{1,40}$")]
    subject_id: IdOrBlank
    cause_id: IdOrBlank
    undoes_id: Id | None
    audience: Audience
    lines: list[LineRecord]
    flags: list[Flag]
    changes: list[ChangeRecord]
    undoable: bool
    moves_xp: bool

    @model_validator(mode="after")
    def _has_something_to_say(self) -> Self:
        if not any(line.text and line.audience == self.audience for line in self.lines):
            raise complaint("It has no line for its audience.")
        return self


class WithheldRecord(Identified):
    character_id: Id
    entry: Id
    lines: Annotated[list[LineRecord], Field(min_length=1)]
    changes: list[ChangeRecord]


class AwardRecord(Record):
    character_id: Id
    cause: Id
    amount: Annotated[int, Field(ge=0, le=100_000)]


class UploadRecord(Identified):
    name: Annotated[str, Field(pattern=r"^[^/\n\r]+$", max_length=200), AfterValidator(_printable)]
    media_type: str
    digest: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]


class ContentRecord(Record):
    title: Annotated[FileName, Field(min_length=1), AfterValidator(unredacted)]
    kind: FileKind
    body: Long
    tags: Names
    aliases: Names


class FileRecord(ContentRecord, Identified):
    audience: Literal["gm", "table"]
    version: Count
    updated_at: Time
    binned_at: Time | None
    source: Annotated[str, Field(max_length=10_000)]
    source_digest: Annotated[str, Field(max_length=64)]


class RevisionRecord(ContentRecord):
    file_id: Id
    number: Count
    saved_by: Username
    saved_at: Time
    remark: Short


class SessionRecord(Identified):
    number: Count | None
    title: Short
    starts_at: Time | None
    started_at: Time | None
    ended_at: Time | None
    minutes: Annotated[int, Field(ge=1, le=100_000)]
    place: Annotated[Text, Field(max_length=500)]
    prep: Long
    replans: Count
    planned_at: Time
    reminded_at: Time | None
    recap_id: Id | None


class EncounterRecord(Identified):
    is_open: bool
    state: Order
