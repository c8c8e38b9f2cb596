"""Every model is either a part of the archive, or left out for a reason. A test holds that."""

from typing import NamedTuple

from django.db.models import Model

from blackfile.archives import records
from campaign.models import (
    ApiToken,
    Campaign,
    Entry,
    IndexedThrough,
    Invite,
    LibraryEntry,
    LogWord,
    Membership,
    SignIn,
    StoredReply,
    StoredTable,
    User,
    Webhook,
)
from casefiles.models import (
    CaseFile,
    Handout,
    Holding,
    Notice,
    PlainText,
    Revision,
    Term,
    Upload,
    VaultImport,
)
from characters.models import Character, Chart, Portrait, WithheldRoll
from sessions.models import Attendance, Award, Encounter, Session

A_PERSON = "It names a person, and an archive gives nobody access."
A_CREDENTIAL = "It is, or holds, a credential."
DERIVED = "It is worked out again."


class Part(NamedTuple):
    name: str
    model: type[Model]
    record: type[records.Record]
    left_out: tuple[str, ...] = ()
    """Columns that name a person, or that are worked out again."""


# Each refers only to those before it.
PARTS = (
    Part(
        "campaign",
        Campaign,
        records.CampaignRecord,
        ("due_minute", "due_at", "library_revision", "has_webhooks", "discard_at"),
    ),
    Part("library", LibraryEntry, records.ListingRecord),
    Part("tables", StoredTable, records.TableRecord),
    Part("portraits", Portrait, records.PortraitRecord, ("image",)),
    Part("characters", Character, records.CharacterRecord, ("player", "due_minute", "waits_on_gm")),
    Part("uploads", Upload, records.UploadRecord, ("owner", "size", "content")),
    Part("files", CaseFile, records.FileRecord, ("author", "sort_key")),
    Part("revisions", Revision, records.RevisionRecord),
    Part("sessions", Session, records.SessionRecord),
    Part("encounters", Encounter, records.EncounterRecord),
    Part("log", Entry, records.EntryRecord, ("position", "sender_id", "recipient_id")),
    Part("withheld_rolls", WithheldRoll, records.WithheldRecord),
    Part("awards", Award, records.AwardRecord),
)

LEFT_OUT: dict[type[Model], str] = {
    **dict.fromkeys((User, Membership, Attendance, Handout, Holding, Notice), A_PERSON),
    CaseFile.readers.through: A_PERSON,
    **dict.fromkeys((ApiToken, SignIn, Invite, Webhook, StoredReply), A_CREDENTIAL),
    **dict.fromkeys((Term, PlainText, LogWord, IndexedThrough, Chart), DERIVED),
    VaultImport: "It is the report of a job, whose results are among the files.",
}
