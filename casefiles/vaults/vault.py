"""The files of a zipped Obsidian vault, and what its links mean by their names."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import IO

from campaign.zips import Zip
from casefiles.files.bodies import LONGEST_BODY, tidied
from casefiles.text.links import name_key
from casefiles.uploads.contents import LARGEST
from casefiles.vaults import front_matter
from rules.problems import Invalid, Problem

NOTE_SUFFIXES = (".md", ".markdown")
NOT_NOTES = (".canvas", ".base")
LONGEST_PATH = 400


def title_of(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]


def is_note(path: str) -> bool:
    return path.lower().endswith(NOTE_SUFFIXES)


class Vault:
    def __init__(self, file: IO[bytes]) -> None:
        self._zip = Zip(file)
        inside = {name: _inside(name) for name in self._zip.members}
        names = {path: name for name, path in inside.items() if not _is_housekeeping(path)}
        self._root = _only_folder(names)
        self._members = {path.removeprefix(self._root): name for path, name in names.items()}
        # Notes come last, so that their pictures are already there.
        self.paths = sorted(self._members, key=lambda p: (is_note(p), p.count("/"), p))
        self.passed_over = len(self._zip.members) - len(self.paths)

    def content(self, path: str) -> bytes:
        if path.lower().endswith(NOT_NOTES):
            raise Invalid.field(None, "Canvases and bases are not notes.")
        if len(path) > LONGEST_PATH:
            raise Invalid.field(None, f"Its path is longer than {LONGEST_PATH} characters.")
        return self._zip.read(self._members[path], LONGEST_BODY * 4 if is_note(path) else LARGEST)

    def text(self, path: str) -> str:
        try:
            return tidied(self.content(path).decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise Invalid.field(None, "It is not UTF-8 text. Save it again as UTF-8.") from None

    def meant_by(self, name: str, source: str) -> list[str]:
        """What a link in the note at `source` may mean. More than one, and it is ambiguous."""
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(source), name))
        # The only folder may have been part of the vault, and so of its links.
        rooted = name_key(name.lstrip("/")).removeprefix(self._root.casefold())
        for wanted in (name.lstrip("/"), beside, rooted):
            if exact := self._by_key.get(name_key(wanted)):
                return [wanted] if wanted in exact else exact
        return self.ending_in(name) or self._aliases.get(name_key(name), [])

    def name_for(self, path: str) -> str:
        """Its title, or its path if another note has that title too."""
        has_namesakes = len(self.ending_in(title_of(path))) > 1
        return posixpath.splitext(path)[0] if has_namesakes else title_of(path)

    def has(self, path: str) -> bool:
        return path in self._members

    def ending_in(self, parts: str) -> list[str]:
        return self._endings.get(name_key(parts), [])

    @cached_property
    def _by_key(self) -> dict[str, list[str]]:
        paths = defaultdict(list)
        for path in self.paths:
            paths[name_key(path[:LONGEST_PATH])].append(path)
        return paths

    @cached_property
    def _endings(self) -> dict[str, list[str]]:
        endings = defaultdict(list)
        for path in self.paths:
            parts = path[:LONGEST_PATH].split("/")
            for at in range(len(parts)):
                endings[name_key("/".join(parts[at:]))].append(path)
        return endings

    @cached_property
    def _aliases(self) -> dict[str, list[str]]:
        aliases = defaultdict(list)
        for path in filter(is_note, self.paths):
            with suppress(Problem):
                for key in set(map(name_key, front_matter.split(self.text(path))[0].aliases)):
                    aliases[key].append(path)
        return aliases


def _inside(name: str) -> str:
    return posixpath.normpath(f"/{name}").lstrip("/")


def _only_folder(paths: Iterable[str]) -> str:
    """Zipping a folder puts that folder at the top, and zipping its contents does not."""
    tops = {"".join(path.partition("/")[:2]) for path in paths}
    return top if len(tops) == 1 and (top := tops.pop()).endswith("/") else ""


def _is_housekeeping(path: str) -> bool:
    """`.obsidian`, `.trash`, `.DS_Store` and their like."""
    parts = path.lower().split("/")
    return any(part.startswith(".") or part in ("__macosx", "thumbs.db") for part in parts)
