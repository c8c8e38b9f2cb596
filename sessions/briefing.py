"""What a campaign's home tells of the time between sessions."""

import re
from typing import Any

from django.db.models import QuerySet, Subquery
from django.utils import timezone
from django.utils.text import Truncator

from campaign.models import Membership
from campaign.prepared import prepared
from casefiles.access import Reader
from casefiles.files.reading import unread
from casefiles.models import CaseFile
from casefiles.text.markdown import read
from sessions.schedule.reading import NEAR, planned_sessions, session_views, sessions_for

NEW_FILES = 6
TEASER_LINES = 6
TEASER_LENGTH = 240
HEADING = re.compile(r"^#+ .*", re.MULTILINE)


@prepared
def _last_recap(member: Membership) -> QuerySet[CaseFile]:
    readable = sessions_for(member).filter(
        readable_recap__isnull=False, ended_at__isnull=False, number__isnull=False
    )
    return CaseFile.objects.filter(pk=Subquery(readable.order_by("-number").values("recap")[:1]))


def briefing(member: Membership) -> dict[str, Any]:
    reader, since = Reader(member), timezone.now() - NEAR
    coming = [s for s in planned_sessions(member) if not s.starts_at or s.starts_at >= since]
    recap = next(iter(_last_recap(member)), None)
    return {
        "next": next(iter(session_views(coming[:1], member)), None),
        "recap": recap,
        "teaser": recap and _teaser(reader.source_of(recap)),
        "new": [file for file in unread(reader, NEW_FILES) if not recap or file["id"] != recap.pk],
    }


def _teaser(source: str) -> list[str]:
    """The first paragraphs and list items. As plain text, headings would read as the story."""
    lines = [line for line in read(HEADING.sub("", source)).text.splitlines() if line]
    shown = "\n".join(lines[:TEASER_LINES]) + (" …" if lines[TEASER_LINES:] else "")
    return Truncator(shown).chars(TEASER_LENGTH).splitlines()
