"""A footnote has two halves. Where a secret holds one, the other must not give it away."""

import re
from collections import defaultdict

GAP = "\0"
"""Where something was cut out that must leave no trace."""

LABEL = r"\[\^(?P<label>[^\s\[\]\\\x00-\x1f]{1,100})\]"
MENTION = re.compile(LABEL)
HEAD = re.compile(rf"{LABEL}:")
ANOTHER_BLOCK = r"[ >]*+(?:\[\^[^\s\[\]]++\]:|$)|#{1,6} |[-*+] |1[.)] |```|~~~|---"
FOOTNOTE = re.compile(
    rf"^[ \t>\0]*+{LABEL}:(?P<text>.*+"
    rf"(?:\n(?!{ANOTHER_BLOCK}).++|\n(?:[ \t]*+\n)*+(?:    |\t)[ \t]*+.++)*+)",
    re.MULTILINE,
)


def without_hidden_footnotes(shown: str, hidden: str) -> str:
    """`hidden` is all that has been cut out of `shown`."""
    if "[^" not in shown:
        return shown
    notes = list(FOOTNOTE.finditer(shown))
    written = {note["label"] for note in notes if note["text"].strip(f" \t\n{GAP}")}
    emptied = {note["label"] for note in notes if GAP in note["text"]}
    gone = (emptied | set(HEAD.findall(hidden))) - written
    gone |= _cited_only_in(hidden, shown, notes) & written
    kept = FOOTNOTE.sub(lambda note: GAP if note["label"] in gone else note[0], shown)
    kept = MENTION.sub(lambda found: "" if found["label"] in gone else found[0], kept)
    return _renumbered(kept) if gone or MENTION.search(hidden) else kept


def _cited_only_in(hidden: str, shown: str, notes: list[re.Match[str]]) -> set[str]:
    cites: dict[str, list[str]] = defaultdict(list)
    for note in notes:
        cites[note["label"]] += MENTION.findall(note["text"])
    return _reached(hidden, cites) - _reached(FOOTNOTE.sub("", shown), cites)


def _reached(text: str, cites: dict[str, list[str]]) -> set[str]:
    """One footnote may cite another."""
    reached, waiting = set(), MENTION.findall(text)
    while waiting:
        if (label := waiting.pop()) not in reached:
            reached.add(label)
            waiting += cites.get(label, ())
    return reached


def _renumbered(text: str) -> str:
    """The API gives the source too, where a missing number would show."""
    labels = sorted({label for label in MENTION.findall(text) if label.isdecimal()})
    closed_up = {label: f"[^{at}]" for at, label in enumerate(sorted(labels, key=int), 1)}
    return MENTION.sub(lambda found: closed_up.get(found["label"], found[0]), text)
