"""`- [ ] To do` and `- [x] Done`. The parser's own boxes have no name for a screen reader."""

from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

BOXES = {
    False: '<input type="checkbox" aria-label="To do" disabled>',
    True: '<input type="checkbox" aria-label="Done" disabled checked>',
}


def task_lists(markdown: MarkdownIt) -> None:
    markdown.options["tasklists"] = True
    markdown.add_render_rule("list_item_open", _item_with_its_box)


def _item_with_its_box(
    renderer: RendererHTML, tokens: Sequence[Token], at: int, options: OptionsDict, env: EnvType
) -> str:
    opening, meta = renderer.renderToken(tokens, at, options, env), tokens[at].meta
    return opening + BOXES[meta["checked"]] if "checked" in meta else opening
