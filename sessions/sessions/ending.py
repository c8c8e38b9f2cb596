from typing import Annotated, Literal, Self

from django.shortcuts import get_object_or_404
from pydantic import Field, model_validator

from campaign.background import hand_off
from campaign.models import Campaign, Entry, User
from characters.charts.reading import remember_charts
from characters.table import Table, gm_table
from characters.withheld.commands import Verdict, settle_roll
from rules.fields import OneOf, Xp, complaint
from rules.inputs import Input, Payload
from rules.outcomes import to_table
from rules.problems import Invalid, Refusal
from sessions.clock.commands import PACE_HELP, Pace, Span, let_pass, pace_in_words
from sessions.models import Award, Session
from sessions.recaps.commands import draft_recap
from sessions.tasks import grant_awards


def _party(campaign: Campaign) -> dict[str, str]:
    return dict(campaign.characters.party().values_list("pk", "name"))


class End(Input):
    free_xp: Xp = Field(0, title="Free XP for each character")
    overrides: dict[Annotated[str, OneOf("active player character", _party)], Xp] = Field(
        {}, title="A different amount for someone"
    )
    time: Literal["run", "freeze", "skip"] = Field(
        "run", description="Time runs, stands still until the next session, or skips and then runs."
    )
    skip: Span | None = None
    pace: Pace | None = Field(None, description=PACE_HELP)
    blind_rolls: Verdict | None = Field(None, description="Needed if any still wait.")

    @model_validator(mode="after")
    def _skips_by_some_length(self) -> Self:
        if self.time == "skip" and not self.skip:
            raise complaint("Say how far to skip ahead.")
        if self.skip and self.time != "skip" and "time" in self.model_fields_set:
            raise complaint("You gave a length to skip: choose to skip ahead, or clear it.")
        return self


def end_session(user: User, session_id: str, payload: Payload) -> Entry:
    with gm_table(user, sessions=session_id) as table:
        session = get_object_or_404(table.campaign.sessions, pk=session_id)
        return conclude(table, session, payload.read(End, table.campaign))


def conclude(table: Table, session: Session, end: End) -> Entry:
    campaign = table.campaign
    if not table.game.free_xp and (end.free_xp or end.overrides):
        raise Invalid.field("free_xp", f"{table.game.title} has no XP to award.")
    if session.status != "live":
        raise Refusal("not_live", f"{session} is not live.")
    if rolls := list(campaign.withheld_rolls.all()):
        if end.blind_rolls is None:
            detail = f"Reveal or discard the blind rolls that still wait ({len(rolls)})."
            raise Refusal("blind_rolls_waiting", detail)
        for roll in rolls:
            settle_roll(table, roll, end.blind_rolls)
    changes = session.update(ended_at=table.now)
    table.change_clock(
        live_session=None,
        sessions_ended=session.number,
        frozen=end.time == "freeze",
        pace=campaign.pace if end.pace is None else end.pace,
    )
    time = "stands still" if campaign.stopped_by else f"runs on {pace_in_words(campaign.pace)}"
    line = to_table(
        f"{session} ends, and time {'skips ahead' if end.skip else time}.", session=session.pk
    )
    entry = table.record("end_session", line, changes=changes)
    if end.skip:
        let_pass(table, end.skip.length, cause=entry)
    draft_recap(campaign, session)
    remember_charts(table.characters.party())

    awards = [
        Award(campaign=campaign, character_id=character_id, amount=amount, cause=entry)
        for character_id in _party(campaign)
        if (amount := end.overrides.get(character_id, end.free_xp))
    ]
    if Award.objects.bulk_create(awards):
        hand_off(grant_awards.delay, campaign.pk)
    return entry
