"""`{% remember row link at=sheet.id %}…{% endremember %}` renders its body once for those values.

A page is fetched again after every event, with nearly all of it unchanged. The body can see only
the named values, which are its whole key, so it can be neither stale nor someone else's.
"""

from typing import Any

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.template.context import Context
from django.urls import get_script_prefix
from django.utils.safestring import SafeString
from pydantic_core import to_json

register = template.Library()

MOST_CHARACTERS = 6_000_000


class Memory:
    def __init__(self) -> None:
        self.rendered: dict[object, SafeString] = {}
        self.size = 0

    def keep(self, key: object, html: SafeString, size: int) -> None:
        if self.size > MOST_CHARACTERS:
            self.rendered, self.size = {}, 0
        self.rendered[key] = html
        self.size += size


memory = Memory()


class Remember(template.Node):
    def __init__(self, named: dict[str, FilterExpression], nodelist: NodeList) -> None:
        self.named, self.nodelist = named, nodelist

    def render(self, context: Context) -> SafeString:
        values = {name: each.resolve(context) for name, each in self.named.items()}
        # This refuses a model, whose attributes could change behind its key.
        data = to_json(values)
        key = (self, get_script_prefix(), data)
        html = memory.rendered.get(key)
        if html is None:
            html = self.nodelist.render(self.narrowed(context, values))
            memory.keep(key, html, len(data) + len(html))
        return html

    @staticmethod
    def narrowed(context: Context, values: dict[str, Any]) -> Context:
        return context.new(values)


@register.tag
def remember(parser: Parser, token: Token) -> Remember:
    pairs = (each.rpartition("=") for each in token.split_contents()[1:])
    named = {name or value: parser.compile_filter(value) for name, _, value in pairs}
    nodelist = parser.parse(["endremember"])
    parser.delete_first_token()
    return Remember(named, nodelist)
