"""How pages run commands: a dialog asks, the form posts, and a receipt comes back."""

import inspect
from collections.abc import Mapping, Sequence
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods
from django_htmx.http import retarget
from django_htmx.middleware import HtmxDetails

from campaign.log.reading import entry_view
from campaign.models import Entry, Membership, User
from campaign.web.controls import controls_for
from rules.values import Value

asks_then_acts = require_http_methods(["GET", "POST"])


class PageRequest(HttpRequest):
    user: User
    htmx: HtmxDetails


def dialog(
    request: HttpRequest,
    title: str,
    model: type[Value] | None = None,
    *,
    context: object = None,
    values: Mapping[str, Any] = {},
    templates: Sequence[str] = (),
    **extra: Any,
) -> HttpResponse:
    """A form for `model`, which posts back to the same address."""
    shown = {
        "title": title,
        "about": inspect.cleandoc(model.__doc__ or "") if model else "",
        "controls": controls_for(model, context, values) if model else {},
        **extra,
    }
    return retarget(render(request, [*templates, "web/dialog.html"], shown), "#dialog")


def receipt(request: HttpRequest, member: Membership, entry: Entry, **extra: Any) -> HttpResponse:
    shown = {"member": member, "entry": entry_view(entry, member), **extra}
    return render(request, "web/receipt.html", shown)


def acknowledge(request: HttpRequest, message: str) -> HttpResponse:
    return render(request, "web/receipt.html", {"message": message})


def public_url(request: HttpRequest, path: str) -> str:
    """An address to hand to someone else, who may not reach the server as this browser does."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
