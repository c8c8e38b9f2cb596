"""In an archive ids are numbered in order, so that the same campaign always reads the same.

They are found wherever they stand: in a column, in a change, or in a picture's address.
"""

import hashlib
import re
import secrets
from collections.abc import Iterable

from blackfile.archives.records import ID_PREFIX
from campaign.models.ids import ID_LENGTH

ID = rf"[0-9a-f]{{{ID_LENGTH}}}(?![0-9a-f])"
ANY_ID = re.compile(rf"(?<![0-9a-f]){ID}")
NUMBERED_ID = re.compile(rf"{ID_PREFIX}[0-9a-f]{{{ID_LENGTH - len(ID_PREFIX)}}}(?![0-9a-f])")
# Where an id may stand for something that is deleted or left out. Elsewhere it could be prose.
DANGLING_ID = re.compile(rf'(?:/uploads/|"(?:subject|session|handout|table)": ")({ID})')


class Numbering:
    def __init__(self, ids: Iterable[str]) -> None:
        self._numbers: dict[str, int] = {}
        self._add(ids)

    def _add(self, ids: Iterable[str]) -> None:
        for each in ids:
            self._numbers.setdefault(each, len(self._numbers) + 1)

    def of(self, real: str) -> str:
        number = self._numbers.get(real)
        return f"{ID_PREFIX}{number:0{ID_LENGTH - len(ID_PREFIX)}x}" if number else real

    def within(self, text: str) -> str:
        self._add(DANGLING_ID.findall(text))
        # Typed into a note, one of these would otherwise come to name a real upload.
        self._add(NUMBERED_ID.findall(text))
        return ANY_ID.sub(lambda found: self.of(found[0]), text)


class FreshIds:
    """Random to anyone else, so an import can name nothing outside the campaign that it makes."""

    def __init__(self) -> None:
        self._key = secrets.token_bytes(16)
        self._numbered: dict[str, str] = {}

    def of(self, numbered: str) -> str:
        digest = hashlib.blake2b(numbered.encode(), key=self._key, digest_size=ID_LENGTH // 2)
        self._numbered[fresh := digest.hexdigest()] = numbered
        return fresh

    def within(self, text: str) -> str:
        """It forgets the ids of the text before."""
        self._numbered.clear()
        return NUMBERED_ID.sub(lambda found: self.of(found[0]), text)

    def origin(self, fresh: str) -> str | None:
        """The id in the archive. None for one that was not numbered, and so is not fresh."""
        return self._numbered.get(fresh)
