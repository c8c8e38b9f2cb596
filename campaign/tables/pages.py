from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from campaign.access import gm_of, member_of
from campaign.tables import commands
from campaign.web.pages import PageRequest, acts, asks_then_acts, dialog, receipt
from campaign.web.posted import Posted
from rules.problems import Invalid


@require_GET
def tables(request: PageRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request.user, campaign_id)
    context = {"member": member, "tables": commands.tables_of(member)}
    return render(request, "tables/tables.html", context)


@require_GET
def pick(request: PageRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request.user, campaign_id)
    found = commands.tables_of(member)
    return dialog(
        request, "Roll on a table", templates=["tables/pick.html"], member=member, tables=found
    )


@asks_then_acts
def edit(request: PageRequest, campaign_id: str, table_id: str = "") -> HttpResponse:
    if request.method == "POST":
        if table_id:
            commands.replace_table(request.user, campaign_id, table_id, Posted(request.POST))
        else:
            commands.create_table(request.user, campaign_id, Posted(request.POST))
        return redirect("tables", campaign_id)
    member = member_of(request.user, campaign_id) if table_id else gm_of(request.user, campaign_id)
    named = commands.table_of(member, table_id) if table_id else None
    context = {"member": member, "named": named, "table": named and named.table}
    return render(request, "tables/edit.html", context)


@require_POST
def preview(request: PageRequest, campaign_id: str) -> HttpResponse:
    gm_of(request.user, campaign_id)
    try:
        paste = Posted(request.POST).read(commands.Paste)
        context = {"table": paste.table(is_built_in="built_in" in request.GET)}
    except Invalid as problem:
        return render(request, "tables/edit.html#rows", {"problem": problem})
    return render(request, "tables/edit.html#rows", context)


@acts
def roll(request: PageRequest, campaign_id: str, table_id: str) -> HttpResponse:
    entry, gm = commands.roll_on(request.user, campaign_id, table_id, Posted(request.POST))
    return receipt(request, gm, entry)


@acts
def delete(request: PageRequest, campaign_id: str, table_id: str) -> HttpResponse:
    commands.delete_table(request.user, campaign_id, table_id)
    return redirect("tables", campaign_id)
