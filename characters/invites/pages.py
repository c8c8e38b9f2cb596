from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from campaign import invites
from campaign.accounts.forms import SignUpForm, attempted_name
from campaign.accounts.pages import sign_in_as
from campaign.models import Invite, Membership, User
from campaign.web.pages import PageRequest, acknowledge, acts, asks_then_acts
from campaign.web.posted import Posted
from campaign.web.rates import SIGN_UPS, address_of
from characters.invites import commands


@acts
def create(request: PageRequest, campaign_id: str) -> HttpResponse:
    invite = commands.create_invite(request.user, campaign_id, Posted(request.POST))
    if invite.character_id:
        return redirect("people", campaign_id)
    return acknowledge(request, "The invite is ready to share.")


@acts
def revoke(request: PageRequest, code: str) -> HttpResponse:
    invites.revoke_invite(request.user, code)
    return acknowledge(request, "That invite no longer works.")


@login_not_required
@sensitive_post_parameters()
@asks_then_acts
def join(request: HttpRequest, code: str) -> HttpResponse:
    try:
        invite = invites.try_invite(request, code)
    except Http404:
        return render(request, "invites/closed.html", status=404)

    if isinstance(request.user, User):
        if request.method == "POST":
            return _arrival(commands.accept_invite(request.user, invite), invite)
        held = invite.campaign.members.filter(user=request.user).first()
        return render(request, "invites/join.html", {"invite": invite, "held": held})

    if request.method == "POST":
        SIGN_UPS.spend_if_new(address_of(request), attempted_name(request, None))

    def save_and_join(user: User) -> None:
        user.save()
        commands.accept_invite(user, invite)

    form = SignUpForm(request.POST or None)
    if newcomer := form.sign_up(save_and_join):
        sign_in_as(request, newcomer)
        return _arrival(newcomer.memberships.get(), invite)
    return render(request, "invites/join.html", {"invite": invite, "form": form})


def _arrival(member: Membership, invite: Invite) -> HttpResponse:
    if invite.character_id in member.character_ids:
        return redirect("sheet", invite.character_id)
    return redirect(invite.campaign)
