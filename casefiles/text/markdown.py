"""Markdown, read once for everyone who is shown the same words. HTML in it stays text."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from casefiles.text.footnotes import Anchor, footnotes, with_footnotes_numbered
from casefiles.text.highlights import highlights
from casefiles.text.limits import bounded_parser, check_addresses
from casefiles.text.links import LINK, Link
from casefiles.text.marks import MARKS, marked, with_marks_drawn
from casefiles.text.task_lists import task_lists

UPLOAD = re.compile(r"/uploads/([0-9a-f]{20})/?")
ALLOWED_ADDRESS = re.compile(r"https?://|mailto:|/(?![/\\])", re.IGNORECASE)
SLOT = "\x03"
"""No stored text holds a control character, so one can stand for what is filled in later."""


class UploadAddress(NamedTuple):
    id: str


Slot = Link | UploadAddress | Anchor


class Document(NamedTuple):
    html: Sequence[str]
    """The pieces between its slots."""
    slots: Sequence[Slot]
    text: str

    @property
    def links(self) -> set[str]:
        return {slot.key for slot in self.slots if isinstance(slot, Link)}

    @property
    def uploads(self) -> set[str]:
        return {slot.id for slot in self.slots if isinstance(slot, UploadAddress)}


@cache
def parser() -> MarkdownIt:
    markdown = bounded_parser(breaks=True, xhtmlOut=False).enable("strikethrough")
    markdown.use(highlights).use(task_lists).use(footnotes)
    markdown.inline.ruler.before("link", "wiki_link", _wiki_link)
    markdown.validateLink = lambda url: bool(ALLOWED_ADDRESS.match(url))  # type: ignore[method-assign]
    # Decoding an address such as <http://a/%03> for display would bring back control characters.
    markdown.normalizeLinkText = lambda link: link  # type: ignore[method-assign]
    return markdown


def _wiki_link(state: StateInline, silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    if found and not silent:
        state.push("wiki_link", "", 0).content = found[1]
    state.pos = found.end() if found else state.pos
    return bool(found)


@lru_cache(maxsize=64)
def read(source: str) -> Document:
    """`source` has already been redacted for its reader."""
    blocks = with_footnotes_numbered(parser().parse(marked(source)))
    check_addresses(blocks)
    slots: list[Slot] = []
    text = "".join(_prepared(blocks, slots))
    headings = [block for block in blocks if block.type.startswith("heading_")]
    top = min((heading.tag for heading in headings), default="h2")
    for heading in headings:
        # The page's own title is the h1.
        heading.tag = f"h{min(6, int(heading.tag[1]) - int(top[1]) + 2)}"
    html = with_marks_drawn(parser().renderer.render(blocks, parser().options, {}))
    return Document(html.split(SLOT), slots, MARKS.sub("", text))


def _prepared(tokens: Sequence[Token], slots: list[Slot]) -> Iterator[str]:
    """Leave a slot wherever the page depends on its reader, and give out the plain text."""
    for token in tokens:
        if alignment := token.attrs.pop("style", None):
            token.attrs["class"] = str(alignment).removeprefix("text-align:")
        if token.type == "wiki_link":
            link = Link.inside(MARKS.sub("", token.content))
            slots.append(link)
            token.type, token.content = "text", SLOT + "".join(MARKS.findall(token.content))
            yield link.label
        elif token.type == "image":
            yield _prepare_image(token, slots)
        elif token.type == "link_open":
            _leave_slot(token, "href", slots)
            token.attrs["rel"] = "noopener noreferrer"
        elif token.type == "number_open":
            slots += token.meta["anchors"]
            token.attrs = {anchor.attribute: SLOT for anchor in token.meta["anchors"]}
        elif token.type == "inline":
            yield from _prepared(token.children or (), slots)
        elif not token.meta.get("is_number"):
            if token.type in ("code_inline", "code_block", "fence"):
                token.content = re.sub(r"([%|])\\(?=\1)", r"\1", token.content)
            yield "\n" if token.block or token.type.endswith("break") else ""
            yield token.content


def _prepare_image(image: Token, slots: list[Slot]) -> str:
    described = _description(image)
    image.children = [Token("text", "", 0, content=described)]
    if _leave_slot(image, "src", slots):
        image.attrs["loading"] = "lazy"
    else:
        # Fetching a picture from elsewhere would tell that site who is reading.
        image.type, image.content = "text", f"{described} ({image.attrs['src']})".strip()
    return f" {described} "


def _description(token: Token) -> str:
    if token.type == "wiki_link":
        return Link.inside(token.content).label
    return "".join(map(_description, token.children)) if token.children else token.content


def _leave_slot(token: Token, attribute: str, slots: list[Slot]) -> bool:
    if upload := UPLOAD.fullmatch(str(token.attrs[attribute])):
        slots.append(UploadAddress(upload[1]))
        token.attrs[attribute] = SLOT
    return bool(upload)


def escaped(text: str) -> str:
    """Someone's words, such that neither Markdown nor redaction finds any meaning in them."""
    return re.sub(r"[\\`*_\[\]<>|%~&#]|=(?==)", r"\\\g<0>", text)
