"""A markdown-it plugin for Obsidian's links and embeds, which mdit-py-plugins does not have.

A reader's text is rewritten at its links, so their tokens say where they stand in the source. The plugin is also more
lenient than CommonMark: what was meant as a link must be known as one, or its name would be given away.
"""

import re
from itertools import accumulate
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qs, unquote

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

LETTER = r"[^\[\]\\\n]|\\.|\n(?![ \t]*\n)"
WORDS = rf"(?:{LETTER}|\[(?:{LETTER}|\[(?:{LETTER})*+\])*+\])*+"  # with brackets two deep, as a link in a link has
WIKI = re.compile(rf"!?\[\[(?!\[)({WORDS})\]\]")
UNFINISHED = re.compile(r"!?\[\[([^\[\]|\n]*+)\|(?:([^\[\]|\n]*+)\])?")
INLINE = re.compile(rf"!?\[({WORDS})\]\((\s*+<[^<>\n]*+>[^()\n]*+|(?:[^()\n]|\([^()\n]*+\))*+)\)")
DEFINITION = re.compile(r"\[([^\[\]^\n]++)\]:[ \t]*+(?:\n[ \t]*+(?!\[))?(.++)")
REFERENCE = re.compile(rf"!?\[(?!\[)((?:{LETTER})++)\](?:\[([^\[\]\n]*+)\])?")
APP_URL = re.compile(r"<?obsidian://(?:[^\s<>()]|\([^\s<>()]*+\))++>?", re.I)

TITLE = r"""(?:\s++(?:"[^"\n]*+"|'[^'\n]*+'))?"""
ADDRESS = re.compile(rf"(?:<([^<>]*+)>|((?:\S|\s++(?![\"']))++)){TITLE}")
ELSEWHERE = re.compile(r"(?i:(?!file:)[a-z][a-z0-9+.-]*:)|//|[#?]|/rules/[a-z-]+\.md")  # the last is our own reference
PICTURE = re.compile(r"\.(?:png|jpe?g|gif|webp|avif|hei[cf]|svg|bmp|tiff?)$", re.I)
DOCUMENT = re.compile(r"\.(?:md|markdown|txt|pdf|canvas|docx?|odt|rtf|xlsx?|mp[34]|m4a|ogg|wav|flac|webm|mov)$", re.I)
EXTENSION = re.compile(r"\.(?!%20|[ _])")  # but "Dr. Marsh" is a name
QUOTATION_MARKS = re.compile(r"^[ \t>]+", re.M)
LIST_MARKS = re.compile(r"[-+*>0-9.) \t]{0,100}")
BLOCKS = ("inline", "definition", "front_matter")


def _in_the_vault(address: str) -> str | None:
    """The file that an address names, unless it leads elsewhere."""
    if not (found := ADDRESS.fullmatch(address.strip())):
        return None
    bare = found[1] or found[2] or "/"
    if bare.lower().startswith("obsidian:"):
        path, _, query = bare.partition("?")
        asked = parse_qs(query)
        return next((asked[key][0] for key in ("file", "filepath", "path") if key in asked), unquote(path))
    if ELSEWHERE.match(bare):
        return None
    name = bare.partition("#")[0].rpartition("/")[2]
    is_a_title = not (bare.startswith("/") or EXTENSION.search(name) or " " in (found[2] or "") or name.isdigit())
    return unquote(bare) if is_a_title or DOCUMENT.search(name) or PICTURE.search(name) else None


def _whole_lines(state: Any) -> None:
    """Has each block's links read from its own lines of the source, where a table's `|` has split none of them."""
    if state.inlineMode:
        return
    starts = [0, *accumulate(len(line) + 1 for line in state.src.split("\n"))]
    blocks = {token.map[0]: token for token in state.tokens if token.type in BLOCKS and token.map}
    for token in blocks.values():
        start, end = (starts[line] for line in token.map)
        token.content = QUOTATION_MARKS.sub(lambda marks: " " * len(marks[0]), state.src[start:end])
        token.meta = {"offset": start, "defines": token.type == "definition"}
        token.type, token.children = "inline", []
    state.tokens[:] = [token for token in blocks.values() if "[" in token.content or "://" in token.content]


def _push(state: Any, kind: str, found: re.Match[str], **meta: str | None) -> None:
    state.push(kind, "", 0).meta = {"span": found.span(), "embeds": found[0].startswith("!"), **meta}


def _link(state: Any, silent: bool) -> bool:
    source, start = state.src, state.pos
    if source[start] not in "![":
        return False
    if found := WIKI.match(source, start):
        target, _, words = found[1].replace("\\|", "|").partition("|")
        _push(state, "wikilink", found, target=target, words=words.strip().replace("|", "\\|") or None)
    elif (found := INLINE.match(source, start)) and (target := _in_the_vault(found[2])):
        _push(state, "wikilink", found, target=target, words=found[1])
    elif found := UNFINISHED.match(source, start):
        _push(state, "wikilink", found, target="", words=found[2] or "")
    else:
        _maybe_named(state)
        return False
    state.pos = found.end()
    return True


def _maybe_named(state: Any) -> None:
    """`[words][label]` and `[label]: Name`. Only the whole text can say if they are links, so parsing goes on."""
    begins_a_line = LIST_MARKS.fullmatch(state.src, state.src.rfind("\n", 0, state.pos) + 1, state.pos)
    if begins_a_line and (found := DEFINITION.match(state.src, state.pos)) and (target := _in_the_vault(found[2])):
        _push(state, "wikilink_definition", found, label=found[1], target=target, address=found[2])
    elif found := REFERENCE.match(state.src, state.pos):
        _push(state, "wikilink_reference", found, label=found[2] or found[1], words=found[1])


def _app_url(state: Any, silent: bool) -> bool:
    """A bare `obsidian://` address. Plain text runs on to its colon, and any words of its own would be the name."""
    start = state.pos - len("obsidian") if state.src[state.pos] == ":" else state.pos
    if start < 0 or not (found := APP_URL.match(state.src, start)):
        return False
    _push(state, "wikilink", found, target=_in_the_vault(found[0].strip("<>")) or "", words="a note")
    state.pos = found.end()
    return True


def wikilinks_plugin(markdown: "MarkdownIt") -> None:
    """Leaves an inline token for each block that may have links, with its `offset`. A link's `span` is within that."""
    markdown.options["inline_definitions"] = True
    markdown.disable(["link", "image", "autolink", "emphasis", "strikethrough", "newline"])
    markdown.core.ruler.before("inline", "whole_lines", _whole_lines)
    markdown.inline.ruler.after("backticks", "wikilink", _link)
    markdown.inline.ruler.after("backticks", "app_url", _app_url)
