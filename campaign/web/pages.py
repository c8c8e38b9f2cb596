"""How pages run commands: a dialog asks, the form posts, and a receipt comes back."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods
from django_htmx.http import retarget
from django_htmx.middleware import HtmxDetails

from campaign.log.reading import entry_view
from campaign.models import Entry, Membership, User
from campaign.web.controls import as_hints, controls_for
from campaign.web.idempotency import once
from rules.values import Value


class PageRequest(HttpRequest):
    user: User
    htmx: HtmxDetails


View = Callable[..., HttpResponse]


def _acting(*methods: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @require_http_methods(list(methods))
        @wraps(view)
        def at_most_once(request: HttpRequest, **ids: Any) -> HttpResponse:
            if not isinstance(request.user, User):
                return view(request, **ids)
            return once(request, request.user, lambda: view(request, **ids))

        return at_most_once

    return decorate


acts = _acting("POST")
asks_then_acts = _acting("GET", "POST")


def dialog(
    request: HttpRequest,
    title: str,
    model: type[Value] | None = None,
    *,
    context: object = None,
    values: Mapping[str, Any] = {},
    prefix: str = "",
    hints: bool = False,
    templates: Sequence[str] = (),
    **extra: Any,
) -> HttpResponse:
    """A form for `model`, which posts back to the same address."""
    controls = controls_for(model, context, values, prefix) if model else {}
    shown = {
        "title": title,
        "about": inspect.cleandoc(model.__doc__ or "") if model else "",
        "controls": {name: as_hints(c) for name, c in controls.items()} if hints else controls,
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
