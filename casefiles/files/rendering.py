import re
from typing import NamedTuple
from zlib import crc32

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString, mark_safe

from casefiles.access import Reader
from casefiles.files.linking import Target, address_of, resolve
from casefiles.text.footnotes import Anchor
from casefiles.text.links import LINK, Link, written
from casefiles.text.markdown import Document, Slot, read
from casefiles.text.marks import DRAWN_BAR
from casefiles.text.redaction import BAR


class Rendered(NamedTuple):
    """Redacted text, with its links followed as far as one reader can follow them."""

    reader: Reader
    source: str
    document: Document
    targets: dict[str, Target]

    @classmethod
    def of(cls, reader: Reader, source: str) -> "Rendered":
        document = read(source)
        return cls(reader, source, document, resolve(reader, document.links))

    @property
    def html(self) -> SafeString:
        """Its ids come from its words. Its source would not do: a link there may hide a name."""
        return self.html_as(f"text-{crc32(self.document.text.encode()):x}")

    def html_as(self, name: str) -> SafeString:
        """With ids that start with `name`, for a page that may show the same words twice."""
        first, *rest = self.document.html
        pieces = zip(self.document.slots, rest, strict=True)
        filled = (self._filled(slot, name) + html for slot, html in pieces)
        return mark_safe(first + "".join(filled))  # noqa: S308 - the parser escapes all text

    @property
    def markdown(self) -> str:
        """`[[The Killer|the butler]]` must not name a file that the reader cannot see."""
        links = self.document.links

        def as_seen(found: re.Match[str]) -> str:
            link = Link.inside(found[1])
            if target := self.targets.get(link.key):
                if target["name"] == link.name and "#" not in found[1]:
                    return found[0]
                renamed = written(target["name"], link.label)
                return renamed.replace("|", "\\|") if "\\|" in found[1] else renamed
            return link.label if link.key in links or link.label != link.name else found[0]

        return LINK.sub(as_seen, self.source)

    def _filled(self, slot: Slot, name: str) -> str:
        if isinstance(slot, Anchor):
            return f"{'#' if slot.attribute == 'href' else ''}{name}-{slot.name}"
        if not isinstance(slot, Link):
            return reverse("upload", args=[slot.id])
        label = mark_safe(escape(slot.label).replace(BAR, DRAWN_BAR))  # noqa: S308
        if target := self.targets.get(slot.key):
            return format_html('<a href="{}">{}</a>', address_of(target), label)
        if not (self.reader.member.is_gm and slot.name):
            return label
        new = reverse("new-file", args=[self.reader.member.campaign_id])
        address = f"{new}?{urlencode({'title': slot.name})}"
        return format_html('<a class="unwritten" href="{}">{}</a>', address, label)
