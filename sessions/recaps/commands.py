"""A recap is a case file, so the GM edits it as one, and publishes it by sharing it."""

from campaign.access import require_gm
from campaign.models import Campaign, User
from casefiles.access import Reader
from casefiles.files.writing import keep, reason_to_keep, write
from casefiles.models import CaseFile
from casefiles.text.redaction import defused
from rules.problems import Refusal
from sessions.models import Session
from sessions.recaps.drafting import recap_of
from sessions.schedule.commands import locked_session

DRAFTED = "Drafted from the log"


def draft_recap(campaign: Campaign, session: Session) -> CaseFile:
    """A recap that has been edited or published is left be: the new draft goes in its history."""
    title = defused(": ".join(filter(None, (f"Session {session.number}", session.title))))
    content = {"title": title, "kind": "recap", "body": recap_of(campaign, session.number or 0)}
    file = session.recap
    if file is None or file.binned_at:
        file = CaseFile(campaign=campaign)
    elif reason_to_keep(file, DRAFTED):
        keep(file, content, "", DRAFTED)
        return file
    write(file, content, "", DRAFTED)
    session.recap = file
    session.save(update_fields=["recap"])
    return file


def redraft(user: User, session_id: str) -> tuple[CaseFile, Reader]:
    with locked_session(user, session_id) as (session, member):
        require_gm(member)
        if session.status != "ended":
            raise Refusal("not_ended", f"{session} has not ended.")
        return draft_recap(member.campaign, session), Reader(member)
