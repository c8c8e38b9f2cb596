"""Showing which of the words on a page are secrets that this reader has been let into."""

import re

from casefiles.text.redaction import BAR, EVERYTHING, secrets_in

COMMENT = EVERYTHING + 1
FIRST_OPENER, CLOSER = 0x10, "\x02"
MARKS = re.compile(r"[\x10-\x17\x02]")
TAG_OR_MARK = re.compile(rf"(<[^>]*>|{MARKS.pattern})")
EMPTIED = re.compile(r"<p>(?:\s|<br>)*</p>|(?<=<p>)<br>|<br>\s*(?=</p>|</li>)")
DRAWN_BAR = '<span class="bar" role="img" aria-label="redacted"></span>'


def marked(source: str) -> str:
    """With control characters for markers, which Markdown carries through untouched."""
    edits = []
    for secret in secrets_in(source):
        opener = chr(FIRST_OPENER + (COMMENT if secret.is_comment else secret.level))
        edits.append((secret.start, secret.text_start, opener))
        if secret.end:
            edits.append((secret.end - 2, secret.end, CLOSER))
    pieces, at = [], 0
    for start, end, mark in sorted(edits):
        pieces += [source[at:start], mark]
        at = end
    return "".join(pieces) + source[at:]


def with_marks_drawn(html: str) -> str:
    """A secret may cross paragraphs and cells, so each run of its text is wrapped by itself."""
    pieces, levels, is_first = [], [0], False
    for piece in TAG_OR_MARK.split(html):
        if piece == CLOSER:
            del levels[max(1, len(levels) - 1) :]
        elif MARKS.fullmatch(piece):
            levels.append(max(levels[-1], ord(piece) - FIRST_OPENER))
            is_first = True
        elif piece.startswith("<") and not piece.startswith("<img"):
            pieces.append(MARKS.sub("", piece))
        else:
            shown = MARKS.sub("", piece) if piece.startswith("<") else piece.replace(BAR, DRAWN_BAR)
            if levels[-1] and shown.strip():
                shown, is_first = _wrapped(shown, levels[-1], labelled=is_first), False
            pieces.append(shown)
    return EMPTIED.sub("", "".join(pieces))


def _wrapped(html: str, level: int, *, labelled: bool) -> str:
    kind, label = {COMMENT: ("aside", "GM only"), EVERYTHING: ("barred", "Barred")}.get(
        level, ("cleared", f"Level {level}")
    )
    stamp = f' data-label="{label}"' if labelled else ""
    return f'<span class="secret {kind}"{stamp}>{html}</span>'
