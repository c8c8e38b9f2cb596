"""Filters and tags that every template has."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import segno
from django import template
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from campaign.campaigns.reading import clock_view
from campaign.web import pages
from rules import phrases

register = template.Library()

for phrase in (phrases.duration, phrases.listed, phrases.percent, phrases.signed, phrases.titled):
    register.filter(phrase)
register.filter("clock", clock_view)


@register.filter
def item(mapping: Mapping[str, Any] | None, key: str) -> Any:
    return mapping.get(key) if mapping else None


@register.filter
def with_id(views: Iterable[Mapping[str, Any]], wanted: object) -> Mapping[str, Any] | None:
    return next((each for each in views if each["id"] == wanted), None)


@register.filter
def game_time(minutes: int) -> str:
    day, rest = divmod(minutes, phrases.MINUTES_A_DAY)
    return "Day {:,}, {:02}:{:02}".format(day + 1, *divmod(rest, phrases.MINUTES_AN_HOUR))


@register.filter
def initials(name: str) -> str:
    words = [word for word in name.split() if word[0].isalnum()] or [name]
    return "".join(word[0] for word in words[-2:]).upper()


@register.filter
def same(one: object, other: object) -> bool:
    return one == other


@register.filter
@lru_cache(maxsize=64)
def qr_code(url: str) -> SafeString:
    svg = segno.make(url, micro=False).svg_inline(
        light="#fff", omitsize=True, svgclass="qr", title="QR code of the link"
    )
    return mark_safe(svg)  # noqa: S308 - segno writes only its own markup


@register.simple_tag
def public_url(request: HttpRequest, path: str) -> str:
    return pages.public_url(request, path)
