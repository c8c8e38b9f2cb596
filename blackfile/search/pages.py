from django.http import HttpResponse
from django.shortcuts import render
from django.utils.html import escape, format_html_join
from django.utils.safestring import SafeString
from django.views.decorators.http import require_GET

from blackfile.search.finding import Search, find
from campaign.access import member_of
from campaign.web.pages import PageRequest
from campaign.web.posted import Posted
from campaign.words import Query, around_finds, query_of

HEADINGS = {"file": "Files", "character": "Characters", "prep": "Your prep", "entry": "The log"}


@require_GET
def search(request: PageRequest, campaign_id: str) -> HttpResponse:
    member, asked = member_of(request.user, campaign_id), Posted(request.GET).read(Search)
    hits, more = find(member, asked)
    query = query_of(asked.q)
    shown = [{**hit, "snippet": _highlighted(query, hit["snippet"])} for hit in hits]
    context = {"member": member, "search": asked, "hits": shown, "more": more, "headings": HEADINGS}
    return render(request, "search/search.html", context)


def _highlighted(query: Query, text: str) -> SafeString:
    *found, (rest, _) = around_finds(query, text)
    return format_html_join("", "{}<mark>{}</mark>", found) + escape(rest)
