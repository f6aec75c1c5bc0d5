"""Task boxes that a text's editors can tick. Each names its line, which static/js/writing.js then rewrites."""

import re
from functools import lru_cache

from markupsafe import Markup

from campaigns.journal.markdown import TooIntricate, parsed

BOX = re.compile(r'(<input [^>]*class="task-list-item-checkbox"[^>]*?) disabled="disabled"([^>]*)>')
TICKABLE = '<label class="task-box">{}{} data-line="{}"></label>'


@lru_cache(maxsize=16)
def _lines(text: str) -> list[int]:
    try:
        tokens = parsed(text)
    except TooIntricate:
        return []
    items = (index for index, token in enumerate(tokens) if token.attrGet("class") == "task-list-item")
    return [lines[0] for index in items if (lines := tokens[index + 1].map)]


def tickable(html: Markup, text: str) -> Markup:
    """Secrets are drawn apart, and one in mid-line can hold a box of its own. Then no box can be sure of its line."""
    if not (boxes := len(BOX.findall(html))) or boxes != len(_lines(text)):
        return html
    lines = iter(_lines(text))
    return Markup(BOX.sub(lambda box: TICKABLE.format(box[1], box[2], next(lines)), html))
