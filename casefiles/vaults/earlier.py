"""Knowing a note again, though it has moved or its ZIP was made from another level."""

import posixpath
from collections import defaultdict
from itertools import takewhile
from typing import NamedTuple

from campaign.models import Campaign
from casefiles.text.links import name_key
from casefiles.vaults.vault import Vault


class Imported(NamedTuple):
    pk: str
    path: str
    digest: str


class EarlierImports:
    def __init__(self, campaign: Campaign, vault: Vault) -> None:
        self._vault = vault
        rows = campaign.files.exclude(source="").values_list("pk", "source", "source_digest")
        self._in_place: dict[str, Imported] = {}
        self._missing: dict[str, list[Imported]] = defaultdict(list)
        for note in map(Imported._make, rows.order_by("created_at")):
            if vault.has(note.path):
                self._in_place[note.path] = note
            else:
                self._missing[_name(note.path)].append(note)
        still_named = sum(len(n) for name, n in self._missing.items() if vault.ending_in(name))
        self._is_same_vault = 2 * (len(self._in_place) + still_named) > len(rows)

    def claim(self, path: str, digest: str) -> str | None:
        """The id of the file that this note became. Each is given out once."""
        in_place = self._in_place.get(path)
        if in_place and in_place.digest == digest:
            return in_place.pk
        namesakes = self._missing.get(_name(path), [])
        fitting = (note for note in namesakes if self._may_be(note, path, digest))
        moved = max(
            fitting, key=lambda n: (n.digest == digest, _shared(n.path, path)), default=None
        )
        if moved and (moved.digest == digest or not in_place):
            namesakes.remove(moved)
            return moved.pk
        return in_place.pk if in_place else None

    def _may_be(self, note: Imported, path: str, digest: str) -> bool:
        folders, shared = note.path.split("/"), _shared(note.path, path)
        if shared < len(folders) and self._vault.ending_in("/".join(folders[-shared - 1 :])):
            # Another note's path fits it better.
            return False
        is_another_level = shared == min(len(folders), path.count("/") + 1)
        return note.digest == digest or is_another_level or self._is_same_vault


def _name(path: str) -> str:
    return name_key(posixpath.basename(path))


def _shared(one: str, another: str) -> int:
    """How many of their last parts two paths have in common."""
    backwards = (reversed(name_key(path).split("/")) for path in (one, another))
    return len(list(takewhile(bool, map(str.__eq__, *backwards))))
