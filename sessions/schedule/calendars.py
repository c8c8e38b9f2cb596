"""Each person's feed of sessions. Its address is its credential, so only a hash is stored."""

import secrets
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from icalendar import Calendar, Event

from campaign.models import ApiToken, User
from campaign.web.pages import public_url
from sessions.models import Session
from sessions.schedule.reading import NEAR


def new_link(request: HttpRequest, user: User) -> str:
    """Any earlier link stops working."""
    secret = secrets.token_hex(20)
    User.objects.filter(pk=user.pk).update(calendar_digest=ApiToken.digest_of(secret))
    return public_url(request, reverse("calendar", args=[secret]))


def revoke_link(user: User) -> None:
    User.objects.filter(pk=user.pk).update(calendar_digest="")


def feed(request: HttpRequest, secret: str) -> HttpResponse:
    user = get_object_or_404(User, calendar_digest=ApiToken.digest_of(secret))
    calendar = Calendar()
    calendar.add("prodid", "-//Blackfile//Sessions//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "Blackfile")
    dated = Session.objects.filter(campaign__members__user=user).exclude(starts_at=None)
    for session in dated.select_related("campaign").defer("prep").order_by("starts_at", "pk"):
        calendar.add_component(_event(request, session))
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


def _event(request: HttpRequest, session: Session) -> Event:
    """Its times are in UTC, which a calendar shows in its owner's zone.

    A session that was played on another day moves to that day.
    """
    event, planned, began = Event(), session.starts_at, session.started_at
    moved = began if began and planned and abs(began - planned) >= NEAR else None
    event.add("uid", f"{session.pk}@blackfile")
    event.add("dtstamp", moved or session.planned_at)
    event.add("sequence", session.replans + bool(moved))
    event.add("dtstart", moved or planned)
    event.add("duration", timedelta(minutes=session.minutes))
    event.add("summary", ": ".join(filter(None, (session.campaign.name, session.title))))
    event.add("url", public_url(request, session.get_absolute_url()))
    if session.place:
        event.add("location", session.place)
    return event
