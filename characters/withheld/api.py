from rest_framework.response import Response
from typing_extensions import TypedDict

from campaign.access import member_of
from campaign.log.api import EntryReply, entry_reply
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.schema import documented
from characters.withheld import commands


class BlindRollView(TypedDict):
    id: str
    character: str
    text: str


class BlindRolls(Endpoint):
    @documented(Page[BlindRollView])
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """The blind and secret rolls that wait for the GM."""
        rolls = commands.waiting(member_of(request.user, campaign_id))
        return page({"id": r.pk, "character": r.character_id, "text": str(r)} for r in rolls)


class DecideRoll(Endpoint):
    @documented(EntryReply)
    def post(self, request: ApiRequest, roll_id: str, verdict: commands.Verdict) -> Response:
        """Revealing a roll tells its result and gives its XP; discarding it does neither."""
        return entry_reply(*commands.decide(request.user, roll_id, verdict))
