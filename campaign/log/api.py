from django.http import StreamingHttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from typing_extensions import TypedDict

from campaign.access import member_of
from campaign.live.streams import open_stream
from campaign.log.reading import EntryView, entries_for, entry_view, position_of
from campaign.models import Entry, Membership
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.schema import documented

PAGE_SIZE = 200

AFTER = OpenApiParameter("after", description="The id of the last entry that you have.")


class EntryReply(TypedDict):
    entry: EntryView


def entry_reply(entry: Entry, member: Membership) -> Response:
    return Response({"entry": entry_view(entry, member)})


class Log(Endpoint):
    @extend_schema(parameters=[AFTER])
    @documented(Page[EntryView])
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """The entries that you may read, oldest first."""
        member = member_of(request.user, campaign_id)
        entries = entries_for(member).order_by("position")
        if after := request.query_params.get("after"):
            entries = entries.filter(position__gt=position_of(after, member))
        found = list(entries[: PAGE_SIZE + 1])
        shown = found[:PAGE_SIZE]
        more = None
        if len(found) > PAGE_SIZE:
            more = replace_query_param(request.build_absolute_uri(), "after", shown[-1].id)
        return page([entry_view(entry, member) for entry in shown], more)


class Stream(Endpoint):
    @extend_schema(parameters=[AFTER], responses={(200, "text/event-stream"): str})
    def get(self, request: ApiRequest, campaign_id: str) -> StreamingHttpResponse:
        """New entries as server-sent events. `Last-Event-ID` or `after` resumes."""
        return open_stream(request, member_of(request.user, campaign_id), token=request.auth)
