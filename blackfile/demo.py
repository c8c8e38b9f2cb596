"""A sample campaign, played through the same write path as a real one."""

from datetime import timedelta
from typing import Any

from django.db import transaction

from campaign.campaigns.commands import found_campaign
from campaign.models import Campaign, Membership, Role, User
from casefiles.files.writing import write
from casefiles.models import CaseFile
from characters.creation.commands import add_character, new_character_model
from characters.table import Table, unattended_table
from rules.inputs import Given
from rules.registry import GAMES
from rules.sample import Sample
from sessions.free_xp.commands import grant_due_awards
from sessions.models import Session
from sessions.sessions.ending import End, conclude
from sessions.sessions.starting import Start, begin


@transaction.atomic
def add_sample_campaign() -> None:
    """With no admin yet, the campaign waits for the first account."""
    if Campaign.objects.exists():
        return
    game, sample = next((game, game.sample) for game in GAMES.values() if game.sample)
    campaign = found_campaign(None, Given({"name": sample.name, "system": game.key}))
    if admin := User.objects.filter(is_admin=True).first():
        Membership.objects.create(campaign=campaign, user=admin, role=Role.GM)
    with unattended_table(campaign.pk) as table:
        _play(table, sample)
        _prepare(table, sample)
        first = table.characters.party()[0]
    campaign.invites.create(role=Role.PLAYER, character_id=first.pk, character_name=first.name)
    campaign.invites.create(role=Role.PLAYER)


def _play(table: Table, sample: Sample) -> None:
    def build(choices: dict[str, Any]) -> Any:
        return Given(choices).read(new_character_model(table.game), table.setting)

    cast = {new["name"]: add_character(table, build(new), None) for new in sample.cast}
    for number, (title, deeds) in enumerate(sample.sessions, 1):
        session = Session(campaign=table.campaign, title=title)
        begin(table, session, Start(spread=True))
        for name, action, body in deeds:
            character = table.characters.get(pk=cast[name].pk)
            outcome = table.game.perform(action, Given(body), character.sheet, table.scene)
            table.apply(action, character, outcome)
        # The last session stays live, so that rolls count from the first tap.
        if number < len(sample.sessions):
            conclude(table, session, End(free_xp=sample.free_xp, time="freeze"))
            grant_due_awards(table)


def _prepare(table: Table, sample: Sample) -> None:
    """Nothing is handed out: a handout needs a player to hold it, and none has joined."""
    campaign = table.campaign
    for each in sample.files:
        file = CaseFile(campaign=campaign, audience="table" if each.shared else "gm")
        write(file, {"title": each.title, "kind": each.kind, "body": each.body}, by="")
    if plan := sample.planned:
        next_week = table.now.replace(minute=0, second=0, microsecond=0) + timedelta(weeks=1)
        campaign.sessions.create(title=plan.title, prep=plan.prep, starts_at=next_week)
