"""Some short texts would take minutes to parse, or gigabytes to show. They are refused."""

from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rules.problems import Invalid

MOST_STEPS = 100_000
MOST_TOKENS = 100_000
MOST_IN_ADDRESSES = 1_000_000
DEEPEST = 40
"""A quote is one level, and a list two."""


def bounded_parser(**options: bool) -> MarkdownIt:
    """CommonMark with tables, and without HTML."""
    # Past its own limit the parser drops the rest without a word, so ours comes first.
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": DEEPEST + 3, **options})
    interrupted = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "limits", _check_block, {"alt": interrupted})
    parser.inline.ruler.before("text", "limits", _take_a_step)
    skip = parser.inline.skipToken

    def look_ahead(state: StateInline) -> None:
        # Looking for the end of a link goes over old ground without trying any rule.
        _take_a_step(state)
        skip(state)

    parser.inline.skipToken = look_ahead  # type: ignore[method-assign]
    return parser.enable("table")


def check_addresses(blocks: Sequence[Token]) -> None:
    """One long reference can be used by thousands of links."""
    inline = (token for block in blocks for token in block.children or ())
    if sum(len(str(each)) for token in inline for each in token.attrs.values()) > MOST_IN_ADDRESSES:
        raise _too_intricate()


def _check_block(state: StateBlock, *_: object) -> bool:
    if state.level > DEEPEST:
        raise Invalid.field("body", f"The text has lists or quotes more than {DEEPEST // 2} deep.")
    if len(state.tokens) > MOST_TOKENS:
        raise _too_intricate()
    return _take_a_step(state)


def _take_a_step(state: StateBlock | StateInline, *_: object) -> bool:
    """A rule that is tried before every other, and never matches."""
    state.env["steps"] = state.env.get("steps", 0) + 1
    if state.env["steps"] > MOST_STEPS:
        raise _too_intricate()
    return False


def _too_intricate() -> Invalid:
    return Invalid.field("body", "The text has too much formatting for one file. Split it.")
