import secrets
from datetime import datetime
from typing import Annotated, Any, NamedTuple

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from pydantic import Field
from typing_extensions import TypedDict

from campaign.models import ApiToken, User
from rules.fields import Name, OneOf
from rules.inputs import Input, Payload
from rules.problems import Refusal

MAX_TOKENS = 100


def _campaigns(user: User) -> dict[str, str]:
    return dict(user.memberships.values_list("campaign", "campaign__name"))


class NewToken(Input):
    """A token acts as you, and never sees more than you do."""

    name: Name = Field(description="What it is for, so that you know it later.")
    campaign: Annotated[str, OneOf("campaign of yours", _campaigns)] | None = Field(
        None, title="Only this campaign", description="Blank reaches all of yours."
    )
    read_only: bool = Field(False, title="Only for reading")


class TokenView(TypedDict):
    id: str
    name: str
    campaign: str | None
    read_only: bool
    created_at: datetime


class Issued(NamedTuple):
    token: ApiToken
    secret: str


def token_view(token: ApiToken) -> TokenView:
    return {
        "id": token.pk,
        "name": token.name,
        "campaign": token.campaign_id,
        "read_only": token.read_only,
        "created_at": token.created_at,
    }


def tokens_of(user: User) -> QuerySet[ApiToken]:
    return user.api_tokens.order_by("-created_at")


def issue_token(user: User, **fields: Any) -> Issued:
    secret = f"bf_{secrets.token_urlsafe(32)}"
    return Issued(user.api_tokens.create(digest=ApiToken.digest_of(secret), **fields), secret)


def create_token(user: User, payload: Payload) -> Issued:
    new = payload.read(NewToken, user)
    if user.api_tokens.count() >= MAX_TOKENS:
        raise Refusal("too_many", f"You can have {MAX_TOKENS} tokens. Revoke one first.")
    return issue_token(user, name=new.name, campaign_id=new.campaign, read_only=new.read_only)


def revoke_token(user: User, token_id: str) -> None:
    get_object_or_404(user.api_tokens, pk=token_id).delete()
