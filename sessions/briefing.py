"""What a campaign's home tells of the time between sessions."""

from typing import Any

from django.utils import timezone

from campaign.models import Membership
from casefiles.access import Reader
from casefiles.files.reading import unread
from casefiles.text.markdown import read
from sessions.schedule.reading import NEAR, planned_sessions, session_views

NEW_FILES = 6


def briefing(member: Membership) -> dict[str, Any]:
    reader = Reader(member)
    coming = planned_sessions(member).exclude(starts_at__lt=timezone.now() - NEAR)
    ended = reader.files.filter(session__ended_at__isnull=False)
    recap = ended.order_by("-session__number").first()
    return {
        "next": next(iter(session_views(list(coming[:1]), member)), None),
        "recap": recap,
        "recap_lines": recap and [*filter(None, read(reader.source_of(recap)).text.split("\n"))],
        "new": unread(reader, NEW_FILES),
    }
