import re
from typing import NamedTuple

import yaml

FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
TAGS, ALIASES = ("tags", "tag"), ("aliases", "alias")
LONGEST_READ = 20_000


class FrontMatter(NamedTuple):
    tags: list[str]
    aliases: list[str]
    kinds: list[str]
    unknown: str
    """All of it as written, if any of it is more than tags and aliases."""
    is_broken: bool


def split(note: str) -> tuple[FrontMatter, str]:
    """The front matter, and the rest."""
    found = FRONT_MATTER.match(note)
    written, rest = (found[1].strip("\n"), note[found.end() :]) if found else ("", note)
    fields = _fields(written)
    if fields is None:
        return FrontMatter([], [], [], written, is_broken=True), rest
    tags = [tag for text in _texts(fields, TAGS) for tag in re.split(r"[\s,]+", text)]
    aliases = _texts(fields, ALIASES, separator=",")
    unknown = written if fields.keys() - {*TAGS, *ALIASES} or "#" in written else ""
    return FrontMatter(tags, aliases, _texts(fields, ("kind", "type")), unknown, False), rest


def _fields(written: str) -> dict[str, object] | None:
    if len(written) > LONGEST_READ:
        return None
    try:
        # This loader makes only text, lists and mappings, so the tag `no` is not False.
        fields = yaml.load(written, yaml.BaseLoader) or {}  # noqa: S506
    except (yaml.YAMLError, RecursionError):
        return None
    return {key.lower(): each for key, each in fields.items()} if isinstance(fields, dict) else None


def _texts(fields: dict[str, object], keys: tuple[str, ...], separator: str = "\n") -> list[str]:
    values = (fields.get(key, []) for key in keys)
    lists = (value.split(separator) if isinstance(value, str) else value for value in values)
    return [
        t.strip() for each in lists if isinstance(each, list) for t in each if isinstance(t, str)
    ]
