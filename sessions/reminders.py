"""A reminder is a log entry, so it reaches screens, streams and Discord alike, once."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from campaign.access import campaign_lock
from campaign.log.writing import append
from rules.outcomes import to_table
from rules.phrases import sentence
from sessions.models import Session

LEADS = (timedelta(days=1), timedelta(hours=1))


def _due() -> QuerySet[Session]:
    """One that was planned or moved at shorter notice has had its announcement instead."""
    now, due = timezone.now(), Q()
    for lead in LEADS:
        moment = F("starts_at") - lead
        unsaid = Q(reminded_at=None) | Q(reminded_at__lt=moment)
        due |= Q(unsaid, starts_at__lte=now + lead, planned_at__lt=moment)
    soon = Session.objects.filter(starts_at__range=(now, now + max(LEADS)))
    return soon.filter(due, started_at=None, campaign__discard_at=None)


def campaigns_due_reminders() -> Iterable[str]:
    return _due().values_list("campaign", flat=True).order_by().distinct()


def send_reminders(campaign_id: str) -> None:
    with campaign_lock(pk=campaign_id):
        for session in _due().filter(campaign=campaign_id).select_related("campaign"):
            where = f", at {session.place}" if session.place else ""
            text = sentence(f"Reminder: {session.title or 'a session'} is coming up{where}")
            starts_at = session.starts_at and session.starts_at.isoformat()
            line = to_table(text, session=session.pk, starts_at=starts_at)
            append(session.campaign, None, "reminder", [line])
            session.reminded_at = timezone.now()
            session.save(update_fields=["reminded_at"])
