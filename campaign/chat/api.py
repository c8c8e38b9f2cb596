from rest_framework.response import Response
from typing_extensions import TypedDict

from campaign.chat import commands
from campaign.log.api import entry_reply, reply_with
from campaign.web.api import ApiRequest, Endpoint
from campaign.web.schema import documented


class MessageResult(TypedDict):
    message: str


class FreeRollResult(TypedDict):
    expression: str
    label: str
    dice: list[int]
    total: int


class Messages(Endpoint):
    @documented(reply_with(MessageResult), body=commands.Say)
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """Say something to the table, or whisper it."""
        return entry_reply(*commands.say(request.user, campaign_id, self.payload))


class FreeDice(Endpoint):
    @documented(reply_with(FreeRollResult), body=commands.FreeRoll)
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """Roll any dice. The result has the expression as it was understood."""
        return entry_reply(*commands.roll_dice(request.user, campaign_id, self.payload))
