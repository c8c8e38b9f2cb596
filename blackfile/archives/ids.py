"""In an archive ids are numbered in order, so that the same campaign always reads the same.

They are found wherever they stand: in a column, in a change, or in a picture's address.
"""

import hashlib
import re
import secrets
from collections.abc import Iterable

from blackfile.archives.records import ID_PREFIX
from campaign.models.ids import ID_LENGTH

ANY_ID = re.compile(rf"(?<![0-9a-f])[0-9a-f]{{{ID_LENGTH}}}(?![0-9a-f])")
NUMBERED_ID = re.compile(rf"{ID_PREFIX}[0-9a-f]{{{ID_LENGTH - len(ID_PREFIX)}}}")


class Numbering:
    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def add(self, ids: Iterable[str]) -> None:
        for each in ids:
            self._numbers.setdefault(each, len(self._numbers) + 1)

    def of(self, real: str) -> str:
        number = self._numbers.get(real)
        return f"{ID_PREFIX}{number:0{ID_LENGTH - len(ID_PREFIX)}x}" if number else real

    def within(self, text: str) -> str:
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
