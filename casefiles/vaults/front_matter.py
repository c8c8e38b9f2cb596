import re
from itertools import pairwise
from typing import NamedTuple

import yaml

from casefiles.text.redaction import MARKER, redact

FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
REMARK = re.compile(rf"(?<!\S)#|{MARKER.pattern}")
TAGS, ALIASES = ("tags", "tag"), ("aliases", "alias")
LONGEST_READ = 20_000


class FrontMatter(NamedTuple):
    tags: list[str]
    aliases: list[str]
    kinds: list[str]
    unknown: str
    """As written, but for the tags and aliases that have nothing more to say."""
    is_broken: bool


def split(note: str) -> tuple[FrontMatter, str]:
    """The front matter, and the rest."""
    found = FRONT_MATTER.match(note)
    written, rest = (found[1].strip("\n"), note[found.end() :]) if found else ("", note)
    fields = _fields(written)
    if fields is None:
        return FrontMatter([], [], [], written, is_broken=True), rest
    tags, aliases = _texts(fields, TAGS, r"[\s,]+"), _texts(fields, ALIASES)
    says_more = fields.keys() - {*TAGS, *ALIASES} or REMARK.search(written)
    unknown = _without_names(written) if says_more else ""
    return FrontMatter(tags, aliases, _texts(fields, ("kind", "type")), unknown, False), rest


def _fields(written: str) -> dict[str, object] | None:
    if len(written) > LONGEST_READ:
        return None
    try:
        # This loader makes only text, lists and mappings, so the tag `no` is not False.
        fields = yaml.load(written, yaml.BaseLoader) or {}  # noqa: S506
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        return None
    return {key.lower(): each for key, each in fields.items()} if isinstance(fields, dict) else None


def _without_names(written: str) -> str:
    root = yaml.compose(written, yaml.BaseLoader)
    if not isinstance(root, yaml.MappingNode) or root.flow_style:
        return written
    starts = [key.start_mark.index - key.start_mark.column for key, _ in root.value]
    if starts != sorted(set(starts)):
        # A key that is a YAML alias has the place of its anchor.
        return written
    entries = [written[start:end] for start, end in pairwise([*starts, len(written)])]
    kept = (
        entry
        for entry, (key, value) in zip(entries, root.value, strict=True)
        if REMARK.search(entry) or not _holds_only_names(key, value)
    )
    return (written[: starts[0]] + "".join(kept)).strip("\n")


def _holds_only_names(key: yaml.Node, value: yaml.Node) -> bool:
    names = value.value if isinstance(value, yaml.SequenceNode) else [value]
    is_text = all(isinstance(name, yaml.ScalarNode) for name in names)
    return is_text and key.value.lower() in (*TAGS, *ALIASES)


def _texts(fields: dict[str, object], keys: tuple[str, ...], separator: str = ",") -> list[str]:
    """A secret may span several names, so it is cut out before they are told apart."""
    texts: list[str] = []
    for value in map(fields.get, keys):
        if isinstance(value, str):
            texts += re.split(separator, redact(value, 0))
        elif isinstance(value, list):
            listed = "\n".join(each for each in value if isinstance(each, str))
            texts += redact(listed, 0).splitlines()
    return [text.strip() for text in texts]
