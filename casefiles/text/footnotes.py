"""`A claim[^1]` and `[^1]: Its source`, numbered in the order in which a reader meets them.

A footnote is shown where it was written. Moved to the end, it could carry off one of a secret's
two markers, and the page would then be wrong about which words are hidden.
"""

from collections.abc import Sequence
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_def, footnote_ref

from casefiles.text.hidden_footnotes import MENTION
from casefiles.text.marks import MARKS


class Anchor(NamedTuple):
    """An id, or a link to one. The page makes it differ from those of its other texts."""

    attribute: str
    name: str


def footnotes(markdown: MarkdownIt) -> None:
    interrupted = ["paragraph", "reference"]
    markdown.block.ruler.before("reference", "footnote", footnote_def, {"alt": interrupted})
    markdown.inline.ruler.after("image", "footnote", _citation)


def _citation(state: StateInline, silent: bool) -> bool:
    # Left to itself, the plugin would search the whole paragraph at each unclosed "[^".
    return bool(MENTION.match(state.src, state.pos, state.posMax)) and footnote_ref(state, silent)


def with_footnotes_numbered(blocks: Sequence[Token]) -> list[Token]:
    numbers: dict[str, int] = {}
    for block in blocks:
        if block.children:
            block.children = [each for child in block.children for each in _cited(child, numbers)]
    cited, written, numbered = set(numbers), set(), []
    for block in blocks:
        if block.type == "footnote_reference_open":
            label = block.meta["label"]
            number = numbers.setdefault(label, len(numbers) + 1)
            numbered += _opening(label, number, is_cited=label in cited and label not in written)
            written.add(label)
        elif block.type == "footnote_reference_close":
            numbered.append(Token("footnote_close", "div", -1, block=True))
        else:
            numbered.append(block)
    return numbered


def _cited(token: Token, numbers: dict[str, int]) -> list[Token]:
    if token.type != "footnote_ref":
        return [token]
    is_first = token.meta["label"] not in numbers
    number = numbers.setdefault(token.meta["label"], len(numbers) + 1)
    own_id = [Anchor("id", f"cited-{number}")] if is_first else []
    link = _number("a", number, [Anchor("href", f"note-{number}"), *own_id])
    return [Token("sup_open", "sup", 1), *link, Token("sup_close", "sup", -1)]


def _opening(label: str, number: int, *, is_cited: bool) -> list[Token]:
    anchors = [Anchor("href", f"cited-{number}"), Anchor("id", f"note-{number}")]
    return [
        Token("footnote_open", "div", 1, attrs={"class": "footnote"}, block=True),
        *(_number("a", number, anchors) if is_cited else _number("span", number, [])),
        Token("text", "", 0, content="".join(MARKS.findall(label))),
    ]


def _number(tag: str, number: int, anchors: list[Anchor]) -> list[Token]:
    return [
        Token("number_open", tag, 1, meta={"anchors": anchors}),
        Token("text", "", 0, content=str(number), meta={"is_number": True}),
        Token("number_close", tag, -1),
    ]
