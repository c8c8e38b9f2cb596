"""A campaign's random tables, which are the GM's. One whose rows a rule uses, such as the
trauma table, keeps them in the library, and its id is their kind."""

from typing import Annotated, NamedTuple

from django.http import Http404
from pydantic import Field
from typing_extensions import TypedDict

from campaign.access import locked_member, require_gm
from campaign.listings import restock
from campaign.live.nudges import nudge_gms
from campaign.log.writing import append
from campaign.models import Campaign, Entry, Membership, StoredTable, User
from rules.dice import FairDice
from rules.fields import UNPRINTABLE, Name, Title
from rules.inputs import Given, Input, Payload
from rules.library import TableRow
from rules.outcomes import to_gm, to_table
from rules.phrases import sentence
from rules.problems import Invalid, Refusal
from rules.random_tables import RandomTable, Row, read_table

MAX_TABLES = 500


class Paste(Input):
    text: Annotated[str, Field(max_length=100_000)] = Field(
        title="Rows", description="`1-3 text`, `01–05<tab>text`, or plain lines."
    )
    dice: Title = Field("", description="Such as 2d6. Blank works them out from the rows.")

    def table(self, *, is_built_in: bool = False) -> RandomTable:
        """The rules read a built-in table's columns, and would take a heading for part of one."""
        return read_table(UNPRINTABLE.sub("", self.text), self.dice, with_headings=not is_built_in)


class TableEdit(Paste):
    name: Name


class TableRoll(Input):
    openly: bool = Field(False, description="The table sees the result too.")


class TableSummary(TypedDict):
    id: str
    name: str
    dice: str
    built_in: bool


class TableView(TableSummary):
    rows: list[Row]
    text: str


class Named(NamedTuple):
    id: str
    name: str
    table: RandomTable
    row_type: type[TableRow] | None = None

    @property
    def summary(self) -> TableSummary:
        built_in = self.row_type is not None
        return {"id": self.id, "name": self.name, "dice": self.table.dice, "built_in": built_in}

    @property
    def how_to_write(self) -> str:
        return self.row_type.how_to_write if self.row_type else ""

    @property
    def unusual_dice(self) -> str:
        """Blank if they follow from the rows, so that they go on following as rows are added."""
        return "" if _is_one_die(self.table) else self.table.dice

    @property
    def view(self) -> TableView:
        return {**self.summary, "rows": list(self.table.rows), "text": self.table.as_text()}


def _is_one_die(table: RandomTable) -> bool:
    return not table.rows or table.dice == f"1d{table.rows[-1].high}"


def _built_in(campaign: Campaign, kind: str) -> Named:
    row_type = campaign.game.tables[kind]
    rows = campaign.library.of(row_type).values()
    table = RandomTable.weighted((row.as_text(), row.weight) for row in rows)
    return Named(kind, row_type.plural, table, row_type)


def _stored(row: StoredTable) -> Named:
    return Named(row.pk, row.name, RandomTable.model_validate(row.document))


def tables_of(member: Membership) -> list[TableSummary]:
    campaign = require_gm(member).campaign
    stored: list[TableSummary] = [
        {"id": pk, "name": name, "dice": dice, "built_in": False}
        for pk, name, dice in campaign.tables.values_list("pk", "name", "document__dice")
    ]
    built_in = [_built_in(campaign, kind).summary for kind in campaign.game.tables]
    return [*built_in, *sorted(stored, key=lambda table: table["name"].casefold())]


def table_of(member: Membership, table_id: str) -> Named:
    """To a player there are none."""
    campaign = member.campaign
    if member.is_gm and table_id in campaign.game.tables:
        return _built_in(campaign, table_id)
    if member.is_gm and (row := campaign.tables.filter(pk=table_id).first()):
        return _stored(row)
    raise Http404


def create_table(user: User, campaign_id: str, payload: Payload) -> Named:
    with locked_member(user, pk=campaign_id) as member:
        tables = require_gm(member).campaign.tables
        new = payload.read(TableEdit)
        document = new.table().model_dump(mode="json")
        if tables.count() >= MAX_TABLES:
            raise Refusal("too_many", f"A campaign holds at most {MAX_TABLES} tables.")
        nudge_gms(campaign_id)
        return _stored(tables.create(name=new.name, document=document))


def replace_table(user: User, campaign_id: str, table_id: str, payload: Payload) -> Named:
    with locked_member(user, pk=campaign_id) as gm:
        old, edit = table_of(gm, table_id), payload.read(TableEdit)
        table = edit.table(is_built_in=bool(old.row_type))
        if old.row_type:
            restock(gm.campaign, user, old.row_type, _as_listings(table, old.row_type))
        else:
            document = table.model_dump(mode="json")
            gm.campaign.tables.filter(pk=table_id).update(name=edit.name, document=document)
            nudge_gms(campaign_id)
        return table_of(gm, table_id)


def delete_table(user: User, campaign_id: str, table_id: str) -> None:
    with locked_member(user, pk=campaign_id) as gm:
        if table_of(gm, table_id).row_type:
            raise Refusal("in_use", "The game's rules roll on that table. Change its rows instead.")
        gm.campaign.tables.filter(pk=table_id).delete()
        nudge_gms(campaign_id)


def roll_on(user: User, campaign_id: str, table_id: str, body: Payload) -> tuple[Entry, Membership]:
    with locked_member(user, pk=campaign_id) as gm:
        named, asked = table_of(gm, table_id), body.read(TableRoll)
        if not named.table.rows:
            raise Refusal("empty_table", f"{named.name} has no rows. Paste some in first.")
        rolled, row = named.table.roll(FairDice())
        text = sentence(f"{gm} rolls {rolled.total} on {named.name}: {row.text}")
        tell = to_table if asked.openly else to_gm
        line = tell(text, dice=rolled.faces, total=rolled.total, row=row.text)
        return append(gm.campaign, user, "roll_table", [line]), gm


def _as_listings(table: RandomTable, row_type: type[TableRow]) -> list[TableRow]:
    if not _is_one_die(table):
        raise Invalid.field("dice", "This table rolls one die, so number its rows from 1.")
    listings = []
    for row in table.rows:
        weight = row.high - row.low + 1
        try:
            listings.append(Given(row_type.fields_in(row.text) | {"weight": weight}).read(row_type))
        except Invalid as problem:
            raise Invalid.field("text", f"Row {row.span}: {problem}") from None
    return listings
