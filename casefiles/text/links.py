"""`[[Name]]`, `[[Name|label]]` and `[[Name#Heading]]`."""

import re
import unicodedata
from typing import NamedTuple

LINK = re.compile(r"!?\[\[([^\[\]\n]{1,500})\]\]")


def name_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name.casefold()).split()).removesuffix(".md")


def written(name: str, label: str = "") -> str:
    """A link to something whose name may hold characters that would end it."""
    name, label = linkable(name), re.sub(r"[\[\]|\n]", " ", label).strip()
    return f"[[{name}|{label}]]" if label and label != name else f"[[{name}]]"


def linkable(name: str) -> str:
    return " ".join(re.sub(r"[\[\]|#\\]|%(?=%)", " ", name).split())


def link_key(name: str) -> str:
    """A link leads to whatever has a name with the same key as its own."""
    return name_key(linkable(name))


class Link(NamedTuple):
    name: str
    label: str

    @classmethod
    def inside(cls, brackets: str) -> "Link":
        # Inside a table, the pipe has a backslash before it.
        target, _, label = brackets.replace("\\|", "|").partition("|")
        name, _, heading = target.partition("#")
        return cls(name.strip(), label.strip() or name.strip() or heading.strip())

    @property
    def key(self) -> str:
        return link_key(self.name)


def unlinked(source: str) -> str:
    return LINK.sub(lambda found: Link.inside(found[1]).label, source)
