"""An archive's records, checked one chunk at a time and given fresh ids."""

import re
from collections.abc import Iterator
from functools import cache
from typing import IO, Annotated, Any

from pydantic import FailFast, TypeAdapter, ValidationError
from pydantic_core import from_json

from blackfile.archives.ids import FreshIds
from blackfile.archives.parts import Part
from blackfile.archives.records import FORMAT, VERSION, Manifest, Record
from campaign.zips import Zip
from rules.problems import Invalid

LARGEST_CHUNK = 16_000_000
# Postgres cannot store it.
NULL_CHARACTER = re.compile(r"(?<!\\)(?:\\\\)*\\u0000")


def damaged(detail: str) -> Invalid:
    return Invalid.field("file", f"That archive cannot be imported. {detail}")


def explained(error: ValidationError) -> str:
    first = error.errors(include_url=False, include_input=False)[0]
    where = ".".join(str(step)[:80] for step in first["loc"])
    if first["type"] == "extra_forbidden":
        return f"{where} is not known here. If a newer Blackfile made the archive, upgrade."
    return f"{where}: {first['msg']}".removeprefix(": ").rstrip(".") + "."


@cache
def _list_of(record: type[Record]) -> TypeAdapter[list[Any]]:
    records: Any = Annotated[list[record], FailFast()]  # type: ignore[valid-type]
    return TypeAdapter(records)


class Archive:
    def __init__(self, file: IO[bytes]) -> None:
        self._zip, self.ids = Zip(file), FreshIds()
        # Safari unpacks a download, and zipping the folder again puts all of it one level down.
        manifests = [
            name for name in self._zip.members if re.fullmatch(r"([^/]+/)?manifest\.json", name)
        ]
        if not manifests:
            raise damaged("It has no manifest.json, so it is not a campaign's export.")
        self._root = min(manifests, key=len).removesuffix("manifest.json")
        self._counts = self._manifest().counts

    def _manifest(self) -> Manifest:
        try:
            said = from_json(self._text("manifest.json"))
            if not isinstance(said, dict) or said.get("format") != FORMAT:
                raise damaged("It is not a campaign's export.")
            if isinstance(version := said.get("version"), int) and version > VERSION:
                raise damaged(
                    f"It is from a newer version of Blackfile (format {version}). Upgrade."
                )
            return Manifest.model_validate(said)
        except ValidationError as error:
            raise damaged(f"In manifest.json, {explained(error)}") from None
        except ValueError as error:
            raise damaged(f"manifest.json is not JSON: {error}.") from None

    def content(self, name: str, most: int) -> bytes:
        if self._root + name not in self._zip.members:
            raise damaged(f"{name} is missing.")
        return self._zip.read(self._root + name, most)

    def chunks(self, part: Part) -> Iterator[list[Any]]:
        pattern = re.compile(rf"{re.escape(self._root)}({part.name}/([0-9]{{1,9}})\.json)")
        found = filter(None, map(pattern.fullmatch, self._zip.members))
        count = 0
        for name in sorted(found, key=lambda each: int(each[2])):
            records = self._records(name[1], part.record)
            count += len(records)
            yield records
        if count != (expected := self._counts.get(part.name, 0)):
            raise damaged(f"It should hold {expected} records in {part.name}/, and holds {count}.")

    def _text(self, name: str) -> str:
        try:
            return self.content(name, LARGEST_CHUNK).decode("utf-8-sig")
        except UnicodeDecodeError:
            raise damaged(f"{name} is not UTF-8 text.") from None

    def _records(self, name: str, record: type[Record]) -> list[Any]:
        text = self._text(name)
        if "\\u0000" in text and NULL_CHARACTER.search(text):
            raise damaged(f"{name} holds a null character.")
        try:
            return _list_of(record).validate_json(self.ids.within(text), strict=True)
        except ValidationError as error:
            raise damaged(f"In {name}, {explained(error)}") from None
