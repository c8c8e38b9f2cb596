"""Makes 2,000 campaigns of five hurt characters, some minutes after a session, all at once."""

import sys
from datetime import timedelta

from benchmarks import in_process

in_process.start()

from django.db import transaction  # noqa: E402
from django.utils import timezone  # noqa: E402

from campaign.models import Campaign  # noqa: E402
from campaign.models.ids import new_id  # noqa: E402
from characters.models import Character  # noqa: E402
from tests.conftest import person  # noqa: E402
from tests.support.api import Game  # noqa: E402

campaigns, minutes = map(int, sys.argv[1:])
game = Game(person(new_id()))
game.start()
for number in range(5):
    game.gm.act(game.character(name=f"Agent {number}"), "damage", amount=9, lethal=True)
game.end(time="freeze")
pattern = Campaign.objects.values().get(pk=game.id)
party = list(Character.objects.filter(campaign=game.id).values())

now = timezone.now()
running = {"frozen": False, "clock_anchor": now - timedelta(minutes=minutes), "due_at": now}
with transaction.atomic():
    made = Campaign.objects.bulk_create(
        Campaign(**pattern | running | {"id": new_id()}) for _ in range(campaigns)
    )
    Character.objects.bulk_create(
        Character(**row | {"id": new_id(), "campaign_id": campaign.pk})
        for campaign in made
        for row in party
    )
print(f'"{now.isoformat()}"')
