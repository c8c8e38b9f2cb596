from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_safe

from campaign.access import gm_of, member_of, require_gm
from campaign.members.commands import members_of
from campaign.models import Membership
from campaign.web.idempotency import holding_a_credential
from campaign.web.pages import PageRequest, acknowledge, acts, asks_then_acts, dialog
from campaign.web.paging import Paged, cut_to_size
from campaign.web.posted import Posted
from casefiles.access import Reader, file_in
from casefiles.files.rendering import Rendered
from characters.files.commands import fingerprint
from rules.inputs import InputT
from sessions.schedule import calendars, commands
from sessions.schedule.reading import (
    planned_sessions,
    played_sessions,
    session_for,
    session_views,
)

PAST_SESSIONS = 20
ANSWERS = {"yes": "You are coming.", "no": "You are not coming.", "maybe": "You might come."}


class _Changes(Posted):
    """The form sends only what was changed, so a blank time is one that was cleared."""

    def read(self, model: type[InputT], context: object = None) -> InputT:
        plan = super().read(model, context)
        return plan.but(starts_at=None) if self.data.get("starts_at") == "" else plan


def _is_draft(audience: str | None, member: Membership) -> bool:
    """A player who was handed a recap is not told that the others lack it."""
    return member.is_gm and audience == "gm"


@require_GET
def sessions(request: PageRequest, campaign_id: str) -> HttpResponse:
    member, offset = member_of(request.user, campaign_id), Posted(request.GET).read(Paged).offset
    played = played_sessions(member, offset, offset + PAST_SESSIONS + 1)
    past, more = cut_to_size(played, offset, PAST_SESSIONS)
    planned = [] if offset else planned_sessions(member)
    views = session_views([*planned, *past], member)
    context = {
        "planned": views[: len(planned)],
        "past": [
            {**view, "draft": _is_draft(vars(each)["recap_audience"], member)}
            for view, each in zip(views[len(planned) :], past, strict=True)
        ],
        "more": more,
    }
    return render(request, "schedule/sessions.html", {"member": member, **context})


@require_GET
def session(request: PageRequest, session_id: str) -> HttpResponse:
    view, member = session_for(request.user, session_id)
    reader, answered = Reader(member), {each["username"] for each in view["answers"]}
    recap = file_in(reader, view["recap"]) if view["recap"] else None
    context = {
        "member": member,
        "session": view,
        "silent": [m for m in members_of(member) if not m.is_gm and str(m) not in answered]
        if answered
        else [],
        "prep": Rendered.of(reader, view.get("prep", "")).html_as("prep"),
        "recap": recap,
        "draft": recap and _is_draft(recap.audience, member),
        "recap_html": recap and Rendered.of(reader, reader.source_of(recap)).html,
    }
    return render(request, "schedule/session.html", context)


@asks_then_acts
def plan(request: PageRequest, campaign_id: str) -> HttpResponse:
    if request.method == "POST":
        commands.plan_session(request.user, campaign_id, Posted(request.POST))
        return acknowledge(request, "The session is planned.")
    gm_of(request.user, campaign_id)
    return dialog(request, "Plan a session", commands.Plan, templates=["schedule/plan.html"])


@asks_then_acts
def replan(request: PageRequest, session_id: str) -> HttpResponse:
    if request.method == "POST":
        commands.replan_session(request.user, session_id, _Changes(request.POST))
        return acknowledge(request, "Saved.")
    view, member = session_for(request.user, session_id)
    require_gm(member)
    return dialog(
        request,
        "Change the session",
        commands.Plan,
        values=view,
        templates=["schedule/plan.html"],
        session=view,
        was=fingerprint(view["prep"]),
        submit="Save",
    )


@acts
def cancel(request: PageRequest, session_id: str) -> HttpResponse:
    return redirect("sessions", commands.cancel_session(request.user, session_id).campaign_id)


@acts
def answer(request: PageRequest, session_id: str) -> HttpResponse:
    given = commands.answer_session(request.user, session_id, Posted(request.POST))
    return acknowledge(request, ANSWERS[given])


@acts
def calendar_link(request: PageRequest) -> HttpResponse:
    if "revoke" in request.POST:
        calendars.revoke_link(request.user)
        messages.success(request, "Your calendar link no longer works.")
        return redirect("account")
    url = calendars.new_link(request, request.user)
    shown = dialog(request, "Your calendar link", templates=["schedule/calendar.html"], url=url)
    return holding_a_credential(shown)


@login_not_required
@require_safe
def calendar(request: HttpRequest, secret: str) -> HttpResponse:
    return calendars.feed(request, secret)
