from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Annotated, Self

from django.shortcuts import get_object_or_404
from django.utils import timezone
from pydantic import AfterValidator, Field, model_validator

from campaign.access import locked_member, require_gm
from campaign.live.nudges import nudge_gms
from campaign.log.writing import append
from campaign.members.commands import Username
from campaign.models import Membership, Role, User
from campaign.web.idempotency import forget_replies
from casefiles.access import Reader
from casefiles.files.bodies import unredacted
from casefiles.files.writing import telling
from casefiles.models import Handout, Holding
from rules.fields import Title, complaint
from rules.inputs import Input, Payload
from rules.outcomes import to_owner, to_table
from rules.problems import Invalid, Refusal

Id = Annotated[str, Field(pattern=r"^[0-9a-f]{20}$")]


class Recipients(Input):
    to: list[Username] | None = Field(
        None,
        min_length=1,
        max_length=200,
        title="Players",
        description="Every player, unless you say.",
    )


class Showing(Recipients):
    """It opens on their screens now, and stays in their collection."""

    file: Id | None = None
    picture: Id | None = Field(None, description="The id of an upload.")
    caption: Annotated[Title, AfterValidator(unredacted)] = Field("", description="For a picture.")

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        if (self.file is None) == (self.picture is None):
            raise complaint("Choose one file or one picture.")
        return self


def show(user: User, campaign_id: str, payload: Payload) -> tuple[Handout, Reader]:
    with locked_member(user, pk=campaign_id) as gm:
        reader = Reader(require_gm(gm))
        showing = payload.read(Showing, gm)
        handout, players = _handout_of(reader, showing), _players(gm)
        chosen = [each for each in players if showing.to is None or str(each) in showing.to]
        if showing.to and len(chosen) < len(set(showing.to)):
            raise Invalid.field("to", "A handout is for players: every GM can see it already.")
        if not chosen:
            raise Refusal("nobody_to_show", "There are no players here yet.")
        with _telling(handout, gm):
            handout.holdings.filter(member__in=chosen).delete()
            Holding.objects.bulk_create(
                Holding(handout=handout, member=each, shown_at=timezone.now()) for each in chosen
            )
        Membership.objects.filter(pk__in=[each.pk for each in chosen]).update(handout_waits=True)
        _log(gm, handout, chosen if len(chosen) < len(players) else ())
        return handout, reader


def take_back(user: User, handout_id: str, payload: Payload) -> None:
    with _locked_handout(user, handout_id) as (handout, member):
        wanted = payload.read(Recipients, require_gm(member)).to
        holdings = handout.holdings.select_related("member__user")
        losers = [each.member for each in holdings if wanted is None or str(each.member) in wanted]
        with _telling(handout, member):
            handout.holdings.filter(member__in=losers).delete()
        for loser in losers:
            forget_replies(loser.user_id)
        nudge_gms(member.campaign_id, also=losers)
        if not handout.holdings.exists():
            handout.delete()


def put_away(user: User, handout_id: str) -> None:
    """It has been seen, so it no longer covers that player's screens."""
    with _locked_handout(user, handout_id) as (handout, member):
        handout.holdings.filter(member=member).update(seen=True)
        member.handout_waits = Holding.objects.filter(member=member, seen=False).exists()
        member.save(update_fields=["handout_waits"])
        nudge_gms(member.campaign_id, also=[member])


@contextmanager
def _locked_handout(user: User, handout_id: str) -> Iterator[tuple[Handout, Membership]]:
    with locked_member(user, handouts=handout_id) as member:
        yield get_object_or_404(Reader(member).handouts, pk=handout_id), member


def _players(gm: Membership) -> list[Membership]:
    return list(gm.campaign.members.filter(role=Role.PLAYER).select_related("user"))


def _handout_of(reader: Reader, showing: Showing) -> Handout:
    handouts = reader.member.campaign.handouts
    if showing.file:
        # A player's note is theirs to share.
        if file := reader.files.filter(pk=showing.file, author=None).first():
            return handouts.get_or_create(file=file)[0]
        raise Invalid.field("file", "There is no such file among the GMs' own.")
    pictures = reader.own_uploads.filter(media_type__startswith="image/")
    if picture := pictures.filter(pk=showing.picture).first():
        return handouts.get_or_create(picture=picture, caption=showing.caption)[0]
    raise Invalid.field("picture", "There is no such picture among your uploads.")


def _telling(handout: Handout, gm: Membership) -> AbstractContextManager[None]:
    return telling(handout.file, gm) if handout.file else nullcontext()


def _log(gm: Membership, handout: Handout, only: Sequence[Membership]) -> None:
    """With nobody in `only`, the whole table sees it."""
    campaign, result = gm.campaign, {"handout": handout.pk, "title": str(handout)}
    if not only:
        append(campaign, gm.user, "handout", [to_table(f"Handed out: {handout}.", **result)])
    for member in only:
        line = to_owner(f"Handed to {member}: {handout}.", **result)
        append(campaign, gm.user, "handout", [line], recipient_id=member.pk)
