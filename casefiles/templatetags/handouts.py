from typing import Any

from django import template

from campaign.models import Membership
from casefiles.access import Reader
from casefiles.files.rendering import Rendered
from casefiles.handouts.reading import waiting

register = template.Library()


@register.inclusion_tag("casefiles/overlay.html")
def waiting_handout(member: Membership) -> dict[str, Any]:
    reader = Reader(member)
    if (holding := waiting(reader)) is None:
        return {}
    file = holding.handout.file
    html = file and Rendered.of(reader, reader.source_of(file)).html_as("handout")
    return {"handout": holding.handout, "shown_at": holding.shown_at, "html": html}
