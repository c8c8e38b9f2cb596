"""What a campaign's home tells of the time between sessions."""

import re
from typing import Any

from django.utils import timezone

from campaign.models import Membership
from casefiles.access import Reader
from casefiles.files.reading import unread
from casefiles.text.markdown import read
from sessions.schedule.reading import NEAR, planned_sessions, session_views

NEW_FILES = 6
HEADING = re.compile(r"^#+ .*", re.MULTILINE)


def briefing(member: Membership) -> dict[str, Any]:
    reader = Reader(member)
    coming = planned_sessions(member).exclude(starts_at__lt=timezone.now() - NEAR)
    ended = reader.files.filter(session__ended_at__isnull=False)
    recap = ended.order_by("-session__number").first()
    return {
        "next": next(iter(session_views(list(coming[:1]), member)), None),
        "recap": recap,
        "recap_lines": recap and _lines_of(reader.source_of(recap)),
        "new": [file for file in unread(reader, NEW_FILES) if not recap or file["id"] != recap.pk],
    }


def _lines_of(source: str) -> list[str]:
    """Run together in a teaser, headings would read as part of the story."""
    return [line for line in read(HEADING.sub("", source)).text.splitlines() if line]
