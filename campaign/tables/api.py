from drf_spectacular.utils import extend_schema
from rest_framework.response import Response
from typing_extensions import TypedDict

from campaign.access import gm_of, member_of
from campaign.log.api import entry_reply, reply_with
from campaign.tables import commands
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.schema import documented
from rules.random_tables import RandomTable


class TableRollResult(TypedDict):
    dice: list[int]
    total: int
    row: str


class Tables(Endpoint):
    @extend_schema(operation_id="campaigns_tables_list")
    @documented(Page[commands.TableSummary])
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """The GM's random tables."""
        return page(commands.tables_of(member_of(request.user, campaign_id)))

    @documented(commands.TableView, body=commands.TableEdit, status=201)
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """Paste a table. Gaps and overlaps are refused by name."""
        table = commands.create_table(request.user, campaign_id, self.payload)
        return Response(table.view, status=201)


class TablePreview(Endpoint):
    changes_nothing = True

    @documented(RandomTable, body=commands.Paste)
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """How a paste would be read. Nothing is saved."""
        gm_of(request.user, campaign_id)
        return Response(self.payload.read(commands.Paste).table())


class TableDetail(Endpoint):
    @documented(commands.TableView)
    def get(self, request: ApiRequest, campaign_id: str, table_id: str) -> Response:
        """One table, with its rows."""
        return Response(commands.table_of(member_of(request.user, campaign_id), table_id).view)

    @documented(commands.TableView, body=commands.TableEdit)
    def put(self, request: ApiRequest, campaign_id: str, table_id: str) -> Response:
        """Replace a table. A built-in one keeps its name."""
        table = commands.replace_table(request.user, campaign_id, table_id, self.payload)
        return Response(table.view)

    @documented()
    def delete(self, request: ApiRequest, campaign_id: str, table_id: str) -> Response:
        """Delete a table that is not built in."""
        commands.delete_table(request.user, campaign_id, table_id)
        return Response(status=204)


class RollOnTable(Endpoint):
    @documented(reply_with(TableRollResult), body=commands.TableRoll)
    def post(self, request: ApiRequest, campaign_id: str, table_id: str) -> Response:
        """Roll on it, into the log."""
        return entry_reply(*commands.roll_on(request.user, campaign_id, table_id, self.payload))
