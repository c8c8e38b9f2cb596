"""`==text==`, which neither markdown-it-py nor its plugins read. It pairs up as emphasis does."""

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter

EQUALS = ord("=")


def highlights(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.before("emphasis", "highlight", _note_a_delimiter)
    markdown.inline.ruler2.before("emphasis", "highlight", _mark_the_pairs)


def _note_a_delimiter(state: StateInline, silent: bool) -> bool:
    if silent or state.src[state.pos] != "=":
        return False
    run = state.scanDelims(state.pos, True)
    state.push("text", "", 0).content = "=" * run.length
    if run.length == 2:
        at = len(state.tokens) - 1
        state.delimiters.append(Delimiter(EQUALS, 0, at, -1, run.can_open, run.can_close))
    state.pos += run.length
    return True


def _mark_the_pairs(state: StateInline) -> None:
    in_links = (meta["delimiters"] for meta in state.tokens_meta if meta)
    for delimiters in (state.delimiters, *in_links):
        for opener in delimiters:
            if opener.marker == EQUALS and opener.end >= 0:
                first, last = state.tokens[opener.token], state.tokens[delimiters[opener.end].token]
                first.type, first.tag, first.nesting, first.content = "mark_open", "mark", 1, ""
                last.type, last.tag, last.nesting, last.content = "mark_close", "mark", -1, ""
