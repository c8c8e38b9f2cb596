"""What must hold between the records of an archive, once all of them are loaded."""

from django.db.models import Exists, Min, OuterRef
from django.utils import timezone

from blackfile.archives.checking import about
from blackfile.archives.reading import damaged
from campaign.listings import MAX_LISTINGS
from campaign.models import Campaign
from campaign.tables.commands import MAX_TABLES
from casefiles.files.writing import MAX_FILES
from casefiles.models import Revision
from characters.charts.drawing import drawn
from characters.charts.reading import remember_charts
from characters.creation.commands import MAX_CHARACTERS
from characters.models import TEXTS, Chart
from sessions.encounters.order import Order
from sessions.recaps.drafting import recap_of


def require_consistent(campaign: Campaign) -> None:
    sessions = campaign.sessions.exclude(started_at=None, number=None, ended_at=None)
    played = list(sessions.order_by("number").values_list("number", "started_at", "ended_at"))
    ended, live = campaign.sessions_ended, campaign.live_session
    expected = [(number, True, number <= ended) for number in range(1, len(played) + 1)]
    current = Revision.objects.filter(file=OuterRef("pk"), number=OuterRef("version"))
    faults = {
        "Its sessions do not agree with the campaign's count of them.": (
            [(number, bool(start), bool(end)) for number, start, end in played] != expected
            or (live, len(played)) not in ((None, ended), (ended + 1, ended + 1))
        ),
        "Its encounters do not agree with the campaign.": not _encounter_agrees(campaign),
        "It awards XP, and its game has none.": (
            not campaign.game.free_xp and campaign.awards.exists()
        ),
        "Its clock runs while it should be stopped, or the reverse.": (
            (campaign.clock_anchor is None) != bool(campaign.stopped_by)
        ),
        "A file's version is not in its history.": campaign.files.exclude(Exists(current)).exists(),
        "It holds more than a campaign can.": (
            campaign.characters.count() > MAX_CHARACTERS
            or campaign.library_entries.count() > MAX_LISTINGS
            or campaign.tables.count() > MAX_TABLES
            or campaign.files.count() > MAX_FILES * 2
        ),
    }
    for fault, is_so in faults.items():
        if is_so:
            raise damaged(fault)
    with about("The log"):
        remember_charts(campaign.characters.defer(*TEXTS))
        for chart in Chart.objects.filter(character__campaign=campaign).iterator(50):
            list(drawn(chart.periods, campaign.game))
        if live:
            recap_of(campaign, live)
    with about("The clock"):
        first_due = campaign.characters.aggregate(due=Min("due_minute"))["due"]
        campaign.schedule(first_due, timezone.now())


def _encounter_agrees(campaign: Campaign) -> bool:
    running = campaign.encounters.filter(is_open=True).first()
    order = running.order if running else Order()
    listed = [each.id for each in order.combatants]
    cast = campaign.characters.values_list("pk", "in_encounter")
    return (
        bool(running) == campaign.encounter_open
        and len(listed) == len(set(listed))
        and order.turn in (None, *listed)
        and all(is_in == (pk in order.present) for pk, is_in in cast)
    )
