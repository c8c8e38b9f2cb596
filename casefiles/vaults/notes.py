"""An Obsidian note as a case file."""

import posixpath
import re
from collections.abc import Mapping
from functools import partial
from typing import Any, get_args
from urllib.parse import unquote

from casefiles.files.bodies import MOST_NAMES
from casefiles.models.files import LONGEST_TITLE, FileKind
from casefiles.text.links import LINK, Link, name_key, written
from casefiles.text.markdown import escaped
from casefiles.text.redaction import MARKER, redact
from casefiles.vaults import front_matter
from casefiles.vaults.secrets import Piece, joined, pieces_of
from casefiles.vaults.vault import Vault, is_note, title_of
from rules.fields import UNPRINTABLE

ANY_LINK = re.compile(
    LINK.pattern + r"|!?\[(?P<label>[^\[\]\n]{0,500})\]\("
    r"(?:<(?P<bracketed>[^<>\n]{1,500})>|(?P<address>(?:[^()\s]|\([^()\s]{0,99}\)){1,500}))"
    r"""(?: "[^"\n]{0,500}")?\)"""
)
HAS_A_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:|//|#", re.IGNORECASE)
INLINE_TAG = re.compile(r"(?<!\S)#((?![0-9]+\b)\w[\w/-]*)")
CALLOUT = re.compile(r"^([\s>]*>) ?\[!([\w-]+)(?:\|[^\]]*)?\][+-]?(.*)")
BLOCK_ID = re.compile(r" \^[A-Za-z0-9-]+$")
HEADING = re.compile(r"#{1,6}[ \t](.*)")
PICTURE_SIZE = re.compile(r"(?:^|\| *)[0-9]+(?:x[0-9]+)?$")

KINDS: dict[str, str] = {
    **{name: kind for kind in get_args(FileKind) for name in (kind, f"{kind}s")},
    **dict.fromkeys(("anomalies", "scp", "scps"), "anomaly"),
    **dict.fromkeys(("people", "npc", "npcs", "character", "characters"), "person"),
    **dict.fromkeys(("location", "locations"), "place"),
}


class Note:
    def __init__(self, vault: Vault, path: str, uploads: Mapping[str, str]) -> None:
        self._vault, self._path, self._uploads = vault, path, uploads
        self.remarks: list[str] = []

    def content(self) -> dict[str, Any]:
        front, rest = front_matter.split(self._vault.text(self._path))
        if front.is_broken:
            self.remarks.append("Its front matter could not be read, and is kept for the GM.")
        pieces = _without_title(list(pieces_of(rest.strip("\n"))), title_of(self._path))
        if any(piece.is_query for piece in pieces):
            self.remarks.append("Dataview queries do not run here, so they are kept for the GM.")
        kept = [Piece(f"\n\n```\n{front.unknown}\n```\n", True, True)] if front.unknown else []
        body = joined([*map(self._converted, pieces), *kept])
        if pieces[-1].is_hidden:
            # Left open, it also hides what follows an earlier comment that was the one forgotten.
            body = body.removesuffix("%%").rstrip()
            self.remarks.append("A comment in it is never closed, so the rest is for the GM.")
        prose = (LINK.sub("", p.text) for p in pieces if not (p.is_hidden or p.is_code))
        in_the_open = set(INLINE_TAG.findall(redact(body, 0)))
        inline = [tag for tag in INLINE_TAG.findall("\n".join(prose)) if tag in in_the_open]
        hints = (*front.kinds, *front.tags, *reversed(self._path.split("/")[:-1]))
        return {
            "title": _plain(title_of(self._path)),
            "kind": next((KINDS[hint.lower()] for hint in hints if hint.lower() in KINDS), "note"),
            "body": body,
            "tags": self._names([tag.removeprefix("#") for tag in (*front.tags, *inline)], "tags"),
            "aliases": self._names(front.aliases, "aliases"),
        }

    def _names(self, names: list[str], plural: str) -> list[str]:
        distinct = list(dict.fromkeys(filter(None, map(_plain, names))))
        if distinct[MOST_NAMES:]:
            self.remarks.append(f"Only its first {MOST_NAMES} {plural} are kept.")
        return distinct[:MOST_NAMES]

    def _converted(self, piece: Piece) -> Piece:
        if piece.is_code:
            return piece
        text = ANY_LINK.sub(partial(self._link, piece), BLOCK_ID.sub("", piece.text))
        headed = CALLOUT.sub(lambda it: f"{it[1]} **{it[3].strip() or it[2].title()}**", text)
        return piece._replace(text=headed)

    def _link(self, piece: Piece, found: re.Match[str]) -> str:
        address = UNPRINTABLE.sub("", unquote(found["bracketed"] or found["address"] or ""))
        if HAS_A_SCHEME.match(address) or MARKER.search(f"{found[0]} {address}"):
            return found[0]
        link = Link.inside(found[1] or f"{address}|{found['label']}")
        is_embed = found[0].startswith("!")
        label = PICTURE_SIZE.sub("", link.label).strip() if is_embed else link.label
        converted = self._resolved(link, "" if label == link.name else label, is_embed=is_embed)
        return re.sub(r"(?<!\\)\|", r"\\|", converted) if piece.in_table else converted

    def _resolved(self, link: Link, label: str, *, is_embed: bool) -> str:
        meant = self._vault.meant_by(link.name, self._path) if link.name else [self._path]
        if meant[1:]:
            self.remarks.append(f"“{link.name}” could be {' or '.join(meant[:5])}.")
        if len(meant) == 1 and meant[0] in self._uploads:
            return _attached(self._uploads[meant[0]], label)
        if len(meant) == 1 and is_note(meant[0]):
            is_a_path = "/" in link.name or is_note(link.name)
            shown = label or (title_of(meant[0]) if is_a_path else link.name)
            return written(self._vault.name_for(meant[0]), shown)
        if is_embed and not meant[1:] and posixpath.splitext(link.name)[1]:
            self.remarks.append(f"It shows “{link.name}”, which was not imported.")
        return written(link.name.removesuffix(".md"), label)


def _without_title(pieces: list[Piece], title: str) -> list[Piece]:
    """The page shows the title, so a first heading that says no more would repeat it."""
    for at, piece in enumerate(pieces):
        starts_line = not at or pieces[at - 1].text == "\n"
        heading = None if piece.is_hidden or piece.is_code else HEADING.fullmatch(piece.text)
        if starts_line and heading:
            repeats = pieces[at + 1].text == "\n" and name_key(heading[1]) == name_key(title)
            return pieces[:at] + pieces[at + 1 :] if repeats else pieces
    return pieces


def _attached(markdown: str, label: str) -> str:
    opening, _, rest = markdown.partition("[")
    return f"{opening}[{escaped(label)}]({rest.rpartition('](')[2]}" if label else markdown


def _plain(name: str) -> str:
    """Only a file's text can hide things, so a name is cut to what everyone may read."""
    return " ".join(redact(name, 0).split())[:LONGEST_TITLE]
