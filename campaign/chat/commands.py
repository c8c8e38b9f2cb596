"""Table talk and free dice. Both go in the log, for everyone or as a whisper."""

from typing import Annotated

from pydantic import AfterValidator, Field

from campaign.access import locked_member
from campaign.log.writing import append
from campaign.members.commands import Username, member_named
from campaign.models import Entry, Membership, User
from rules.dice import FairDice
from rules.expressions import BadExpression, parse
from rules.fields import complaint, printable
from rules.inputs import Input, Payload
from rules.outcomes import Line
from rules.problems import Invalid


def _says_something(text: str) -> str:
    if not (text := printable(text)):
        raise complaint("Type something first.")
    return text


Words = Annotated[str, Field(max_length=2000), AfterValidator(_says_something)]


class Addressed(Input):
    to: Username | None = Field(
        None, description="Makes it a whisper, which that member, you and every GM can read."
    )


class Say(Addressed):
    text: Words


class FreeRoll(Addressed):
    expression: Words = Field(description="Such as `2d6+3`, `4d6kh3` or `d% to spot it`.")


def say(user: User, campaign_id: str, payload: Payload) -> tuple[Entry, Membership]:
    with locked_member(user, pk=campaign_id) as member:
        said = payload.read(Say, member)
        return _utter(member, "say", said, f": {said.text}", message=said.text), member


def roll_dice(user: User, campaign_id: str, payload: Payload) -> tuple[Entry, Membership]:
    with locked_member(user, pk=campaign_id) as member:
        asked = payload.read(FreeRoll, member)
        try:
            expression = parse(asked.expression)
        except BadExpression as error:
            raise Invalid.field("expression", str(error)) from None
        if not expression.groups:
            raise Invalid.field("expression", "There are no dice in that. Write them like 2d6+3.")
        total, faces, shown = expression.roll(FairDice())
        label = f" ({expression.label})" if expression.label else ""
        words = f" rolls {expression}{label}: {shown} = {total}."
        result = {"expression": str(expression), "label": expression.label, "dice": faces}
        return _utter(member, "dice", asked, words, total=total, **result), member


def is_only_dice(text: str) -> bool:
    try:
        expression = parse(text)
    except BadExpression:
        return False
    return bool(expression.groups) and not expression.label


def _utter(member: Membership, action: str, sent: Addressed, words: str, **result: object) -> Entry:
    campaign = member.campaign
    recipient = member_named(campaign, sent.to)
    if recipient is None:
        return append(campaign, member.user, action, [Line("table", f"{member}{words}", result)])
    aside = "privately" if recipient == member else f"to {sent.to}"
    line = Line("owner", f"{member} ({aside}){words}", result)
    return append(
        campaign, member.user, action, [line], sender_id=member.pk, recipient_id=recipient.pk
    )
