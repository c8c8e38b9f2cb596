"""Reading a ZIP that someone has sent, within limits."""

import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from rules.problems import Fault, Invalid, TooLarge

MAX_FILES = 50_000
MAX_UNPACKED = 4_000_000_000
# The other methods unpack without bound, whatever size they declare.
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
ENCRYPTED = 1


class Zip:
    def __init__(self, file: IO[bytes]) -> None:
        with _explained():
            self._archive = zipfile.ZipFile(file, metadata_encoding="utf-8")
        self.members = {
            unicodedata.normalize("NFC", member.filename.replace("\\", "/")): member
            for member in self._archive.infolist()
            if not member.filename.endswith(("/", "\\"))
        }
        if len(self.members) > MAX_FILES:
            raise _too_large(f"A ZIP holds at most {MAX_FILES:,} files.")
        if sum(member.file_size for member in self.members.values()) > MAX_UNPACKED:
            raise _too_large(f"A ZIP unpacks to at most {MAX_UNPACKED // 10**9} GB.")
        for member in self.members.values():
            if member.flag_bits & ENCRYPTED:
                raise Invalid.field("file", "That ZIP has a password. Make one without.")
            if member.compress_type not in METHODS:
                raise Invalid.field("file", "Make that ZIP again with ordinary compression.")

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        with _explained(), self._archive.open(self.members[name]) as member:
            yield member

    def read(self, name: str, most: int) -> bytes:
        size = self.members[name].file_size
        if size > most:
            raise _too_large(f"{name} is larger than {most / 10**6:g} MB.")
        with self.open(name) as member:
            return member.read(size + 1)


def _too_large(detail: str) -> TooLarge:
    return TooLarge(Fault("too_large", detail, "file"))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError:
        detail = "The names in that ZIP are not in UTF-8. Make it again with UTF-8 names."
        raise Invalid.field("file", detail) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError) as error:
        raise Invalid.field("file", f"That is not a ZIP, or it is damaged: {error}.") from None
