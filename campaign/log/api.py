from functools import cache
from typing import Any, get_type_hints

from django.http import StreamingHttpResponse
from pydantic import Field
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from typing_extensions import TypedDict

from campaign.access import member_of
from campaign.live.streams import open_stream
from campaign.log.browsing import LogFilter, browse
from campaign.log.reading import EntryView, entry_view
from campaign.models import Entry, Membership
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.schema import documented, downloads
from rules.inputs import Input
from rules.problems import Forbidden


class EntryReply(TypedDict):
    entry: EntryView


@cache
def entry_with(result: type) -> Any:
    """The schema's type for an entry that has that result."""
    fields = get_type_hints(EntryView, include_extras=True) | {"result": result}
    return TypedDict(f"{result.__name__}Entry", fields)  # type: ignore[operator]


def reply_with(result: type) -> Any:
    return TypedDict(f"{result.__name__}Reply", {"entry": entry_with(result)})  # type: ignore[operator]


def entry_reply(entry: Entry, member: Membership) -> Response:
    return Response({"entry": entry_view(entry, member)})


class Log(Endpoint):
    @documented(Page[EntryView], query=LogFilter)
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """The entries that you may read, oldest first unless you say."""
        member, wanted = member_of(request.user, campaign_id), self.query.read(LogFilter)
        entries, last_id = browse(member, wanted)
        cursor = "after" if wanted.order == "oldest" else "before"
        return page(
            entries, last_id and replace_query_param(request.build_absolute_uri(), cursor, last_id)
        )


class Resume(Input):
    after: str = Field("", description="The id of the last entry that you have.")


class Stream(Endpoint):
    @downloads("text/event-stream", query=Resume)
    def get(self, request: ApiRequest, campaign_id: str) -> StreamingHttpResponse:
        """New entries as server-sent events. `Last-Event-ID` or `after` resumes."""
        if request.user.watched:
            raise Forbidden("A stream cannot be followed as someone else.")
        return open_stream(request, member_of(request.user, campaign_id), token=request.auth)
