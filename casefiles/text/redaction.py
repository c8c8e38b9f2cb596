"""`||3: text||` needs clearance 3, `||text||` is a bar for every player, `%%text%%` is the GM's.

Secrets are cut from the source before anything else reads it, and markers count even in code.
So no quirk of Markdown can bring hidden text out. Where a marker is in doubt, more is hidden.
"""

import re
from typing import NamedTuple

from casefiles.text.hidden_footnotes import GAP, without_hidden_footnotes
from rules.sheets import TOP_CLEARANCE

EVERYTHING = TOP_CLEARANCE + 1
"""The level at which a GM reads, and an author their own note."""

BAR = "█" * 8

# In "||3:30 pm||" the 3 is an hour.
MARKER = re.compile(rf"%%|\|\|(?: ?(?P<level>[0-{TOP_CLEARANCE}]) ?:(?![0-9]) *)?")
STARTS_TEXT = re.compile(r"[\w\[(\"“*`]|!\[|==\w")
BEFORE_TEXT = re.compile(r"""[\s(\[“\u2018—–/](?:[*_~"']|==)*\Z""")
ENDS_A_CLAUSE = re.compile(r"[.,;:?)”]|!(?!\[)")
CLOSES_A_SPAN = re.compile(r"""(?:[*_~"]{1,3}|\|\||==)(?=[\s.,;:?!)]|\Z)""")
LINE_OF_GAPS = re.compile(
    r"^[ \t>]*(?:(?:[-*+]|[0-9]+[.)]|#+)[ \t]+(?:\[[ xX]\][ \t]+)?)?\0[ \t\0]*$", re.MULTILINE
)
BLANKS = re.compile(r"[ \t\n\0]+")


class Secret(NamedTuple):
    start: int
    text_start: int
    level: int
    is_comment: bool
    end: int | None = None
    """Just past its closing marker. None if it has none, and so runs to the end."""


def secrets_in(source: str) -> list[Secret]:
    """In the order in which they open."""
    closed: list[Secret] = []
    unclosed: list[Secret] = []
    at = 0
    while marker := MARKER.search(source, at):
        at, is_comment = marker.end(), marker[0] == "%%"
        opened = Secret(marker.start(), at, int(marker["level"] or EVERYTHING), is_comment)
        if is_comment:
            if (close := source.find("%%", at)) < 0:
                unclosed.append(opened)
                break
            at = close + 2
            closed.append(opened._replace(end=at))
        elif unclosed and not _opens_another(source, marker):
            closed.append(unclosed.pop()._replace(end=at))
        else:
            unclosed.append(opened)
    closed.sort()
    return _hiding_the_rest(source, closed, unclosed[0]) if unclosed else closed


def _opens_another(source: str, marker: re.Match[str]) -> bool:
    before, after = source[max(0, marker.start() - 8) : marker.start()], marker.end()
    return bool(
        marker["level"] or (BEFORE_TEXT.search(before) and STARTS_TEXT.match(source, after))
    )


def _hiding_the_rest(source: str, closed: list[Secret], unclosed: Secret) -> list[Secret]:
    """The marker that was forgotten may be an earlier one, whose "close" opens the next secret."""
    suspects = (
        secret
        for secret in closed
        if secret.is_comment == unclosed.is_comment and STARTS_TEXT.match(source, secret.end or 0)
    )
    first = min(next(suspects, unclosed), unclosed)
    first = next((s for s in closed if s.start < first.start < (s.end or 0)), first)
    before = [secret for secret in closed if secret.start < first.start]
    return [*before, first._replace(level=EVERYTHING, end=None)]


def has_unclosed_secret(source: str) -> bool:
    return any(secret.end is None for secret in secrets_in(source))


def clearances_needed(source: str) -> list[int]:
    """For each barred passage, counting the passages that it lies inside."""
    needed: list[int] = []
    around: list[tuple[int, int]] = []
    for bar in (secret for secret in secrets_in(source) if not secret.is_comment):
        while around and around[-1][0] <= bar.start:
            around.pop()
        needed.append(max(bar.level, around[-1][1]) if around else bar.level)
        around.append((bar.end or len(source), needed[-1]))
    return needed


def levels_in(source: str) -> list[int]:
    """The levels at which it reads differently, lowest first."""
    return sorted({0, *(secret.level for secret in secrets_in(source))})


def redact(source: str, level: int) -> str:
    """The source as someone at `level` reads it. What they may read keeps its markers."""
    kept, hidden, at = [], [], 0
    for secret in secrets_in(source):
        if secret.start >= at and secret.level > level:
            kept += [source[at : secret.start], GAP if secret.is_comment else BAR]
            at = secret.end or len(source)
            hidden.append(source[secret.start : at])
    text = without_hidden_footnotes("".join(kept) + source[at:], "\n".join(hidden))
    return BLANKS.sub(_closed_up, LINE_OF_GAPS.sub(GAP, text)).strip() if GAP in text else text


def _closed_up(blanks: re.Match[str]) -> str:
    """Not even a second space or an empty line shows where a comment was."""
    sides = blanks[0].split(GAP)
    if len(sides) == 1:
        return blanks[0]
    if broken := [side for side in sides if "\n" in side]:
        return "\n" * max(side.count("\n") for side in broken) + broken[-1].rpartition("\n")[2]
    text, start, end = blanks.string, blanks.start(), blanks.end()
    opens = text.endswith(("(", "“"), 0, start)
    closes = ENDS_A_CLAUSE.match(text, end) or (not sides[-1] and CLOSES_A_SPAN.match(text, end))
    return " " if any(sides) and not (opens or closes) else ""


def defused(text: str) -> str:
    """With a backslash inside each marker, which makes it plain text."""
    return re.sub(r"([%|])(?=\1)", r"\1\\", text)
