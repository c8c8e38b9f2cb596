from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from campaign.access import member_of
from campaign.invites import open_invites
from campaign.members import commands
from campaign.web.pages import PageRequest, acknowledge, acts
from campaign.web.posted import Posted


@require_GET
def people(request: PageRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request.user, campaign_id)
    context = {
        "member": member,
        "members": commands.members_of(member),
        "invites": open_invites(member) if member.is_gm else [],
    }
    return render(request, "members/people.html", context)


@acts
def change_role(request: PageRequest, member_id: str) -> HttpResponse:
    member = commands.change_role(request.user, member_id, Posted(request.POST))
    return acknowledge(request, f"{member}'s role is now {member.get_role_display()}.")


@acts
def remove(request: PageRequest, member_id: str) -> HttpResponse:
    leaving = request.user.memberships.filter(pk=member_id).exists()
    commands.remove_member(request.user, member_id)
    return redirect("home") if leaving else acknowledge(request, "Removed. Their characters stay.")
