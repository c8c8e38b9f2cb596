from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from campaign.tokens import commands
from campaign.web.idempotency import holding_a_credential
from campaign.web.pages import PageRequest, acts, asks_then_acts, dialog, public_url
from campaign.web.posted import Posted


@require_GET
def tokens(request: PageRequest) -> HttpResponse:
    context = {"tokens": commands.tokens_of(request.user).select_related("campaign")}
    return render(request, "accounts/tokens.html", context)


@asks_then_acts
def new(request: PageRequest) -> HttpResponse:
    if request.method == "GET":
        return dialog(request, "Make a token", commands.NewToken, context=request.user)
    token, secret = commands.create_token(request.user, Posted(request.POST))
    api = public_url(request, "/api/v1/")
    shown = dialog(request, token.name, templates=["accounts/token.html"], secret=secret, api=api)
    return holding_a_credential(shown)


@acts
def revoke(request: PageRequest, token_id: str) -> HttpResponse:
    commands.revoke_token(request.user, token_id)
    messages.success(request, "That token no longer works.")
    return redirect("tokens")
