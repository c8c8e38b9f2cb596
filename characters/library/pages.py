from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaign.access import member_of, require_gm
from campaign.listings import listing_for, listings_for
from campaign.web.pages import PageRequest, acts, asks_then_acts, dialog, receipt
from campaign.web.posted import Posted
from characters.library import commands
from characters.scenes import setting_for


@require_GET
def library(request: PageRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request.user, campaign_id)
    by_name = sorted(listings_for(member).items(), key=lambda pair: pair[1].name.casefold())
    shelves = [
        {
            "kind": kind,
            "plural": model.plural,
            "public": model.public,
            "listings": [(key, listing) for key, listing in by_name if listing.kind == kind],
        }
        for kind, model in member.campaign.game.kinds.items()
        if member.is_gm or model.public
    ]
    return render(request, "library/library.html", {"member": member, "shelves": shelves})


@asks_then_acts
def edit(request: PageRequest, campaign_id: str, key: str | None = None) -> HttpResponse:
    if request.method == "POST":
        _, entry, member = commands.save_listing(
            request.user, campaign_id, Posted(request.POST), key
        )
        return receipt(request, member, entry)
    member = member_of(request.user, campaign_id)
    listing = listing_for(member, key) if key else None
    gm = require_gm(member)
    model = type(listing) if listing else gm.campaign.game.kinds.get(request.GET.get("kind", ""))
    if model is None:
        raise Http404
    return dialog(
        request,
        listing.name if listing else f"New {model.kind}",
        model,
        context=setting_for(gm),
        values=listing.model_dump(exclude_defaults=True) if listing else {},
        prefix="listing.",
        templates=["library/listing.html"],
        kind=model.kind,
        key=key,
        member=gm,
    )


@acts
def delete(request: PageRequest, campaign_id: str, key: str) -> HttpResponse:
    entry, member = commands.delete_listing(request.user, campaign_id, key)
    return receipt(request, member, entry)
