"""Reading a ZIP that someone has sent, within limits."""

import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, Any

from rules.problems import Invalid, TooLarge

MAX_FILES = 50_000
MAX_UNPACKED = 4_000_000_000
# The other methods unpack without bound, whatever size they declare.
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
ENCRYPTED = 1
LONGEST_LIST = MAX_FILES * 250
PIECE = 1 << 20
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError)


class Zip:
    def __init__(self, file: IO[bytes], *, limited: bool = True) -> None:
        with _explained(OSError, ValueError):
            source: Any = _ReadInPieces(file) if limited else file
            self._archive = zipfile.ZipFile(source, metadata_encoding="utf-8")
        self.members = {
            unicodedata.normalize("NFC", member.filename.replace("\\", "/")): member
            for member in self._archive.infolist()
            if not member.filename.endswith(("/", "\\"))
        }
        if limited and len(self.members) > MAX_FILES:
            raise _too_many_files()
        if limited and sum(member.file_size for member in self.members.values()) > MAX_UNPACKED:
            raise TooLarge.file(f"A ZIP unpacks to at most {MAX_UNPACKED // 10**9} GB.")
        for member in self.members.values():
            if member.flag_bits & ENCRYPTED:
                raise Invalid.field("file", "That ZIP has a password. Make one without.")
            if member.compress_type not in METHODS:
                raise Invalid.field("file", "Make that ZIP again with ordinary compression.")

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        with _explained(OSError, ValueError):
            member = self._archive.open(self.members[name])
        with _explained(), member:
            yield member

    def read(self, name: str, most: int) -> bytes:
        if self.members[name].file_size > most:
            raise TooLarge.file(f"{name} is larger than {most / 10**6:g} MB.")
        with self.open(name) as member:
            return b"".join(iter(partial(member.read, PIECE), b""))


class _ReadInPieces:
    """`zipfile` reads the whole list of files at once, before it can be counted."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable

    def read(self, size: int = -1) -> bytes:
        if size > LONGEST_LIST:
            raise _too_many_files()
        return self._file.read(size)


def _too_many_files() -> TooLarge:
    return TooLarge.file(f"A ZIP holds at most {MAX_FILES:,} files.")


@contextmanager
def _explained(*also: type[Exception]) -> Iterator[None]:
    """A damaged offset shows as a failed seek, which only opening can be blamed for."""
    damage: tuple[type[Exception], ...] = (*DAMAGE, *also)
    try:
        yield
    except UnicodeDecodeError:
        detail = "The names in that ZIP are not in UTF-8. Make it again with UTF-8 names."
        raise Invalid.field("file", detail) from None
    except damage as error:
        raise Invalid.field("file", f"That is not a ZIP, or it is damaged: {error}.") from None
