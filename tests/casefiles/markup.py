import re
from html.parser import HTMLParser

from casefiles.text.markdown import read
from casefiles.text.redaction import EVERYTHING, redact

TAGS = re.compile(
    r"p|br|hr|h[2-6]|[uo]l|li|blockquote|pre|code|em|strong|s|a|img|span|t(able|head|body|[rhd])"
    r"|mark|sup|div|input"
)
ATTRIBUTES = {
    **dict.fromkeys(("class", "rel", "alt", "title", "start", "loading", "role"), ""),
    **dict.fromkeys(("aria-label", "data-label"), ""),
    "href": r"(?i)https?://|mailto:|/(?![/\\])|$",
    "type": "checkbox$",
    "checked": "$",
    "disabled": "$",
    "id": "/slot$",
    "src": "/slot$",
}


def html_of(source, level=EVERYTHING):
    document = read(redact(source, level))
    assert len(document.html) == len(document.slots) + 1
    return "/slot".join(document.html)


class Inspector(HTMLParser):
    def handle_starttag(self, tag, attrs):
        assert TAGS.fullmatch(tag)
        for name, value in attrs:
            assert re.match(ATTRIBUTES[name], value or "")


def assert_harmless(html):
    assert not re.search(r"[\x00-\x08\x0e-\x1f]|<[!?]", html)
    Inspector().feed(html)
