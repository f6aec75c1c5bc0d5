"""Foundry's HTML as plain text, with its secret sections apart."""

import re
from html import unescape

# By hand, because HTMLParser takes quadratic time on unclosed tags, and raises on odd ones.
TAG = re.compile(r"<(/?)([a-z][a-z0-9]*+)([^<>]*+)>", re.I)
SECRET = re.compile(r"""\bclass\s*+=\s*+["']?[\w\s-]{0,200}?\bsecret\b|\bdata-visibility=["']?gm""", re.I)
LINK = re.compile(r"@\w{1,30}\[[^\[\]]{0,300}\]\{([^{}]{0,200})\}")
BREAKS = {"p", "div", "br", "li", "tr", "section", "blockquote", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}


def open_and_secret(html: str) -> tuple[str, str]:
    """A secret that is never closed runs to the end."""
    shown: list[str] = []
    hidden: list[str] = []
    secret_tag, depth, position = "", 0, 0
    for match in TAG.finditer(html):
        closing, tag = match[1], match[2].lower()
        gap = "\n" if tag in BREAKS else " " if tag in ("td", "th") else ""
        (hidden if depth else shown).append(html[position : match.start()] + gap)
        position = match.end()
        if depth and tag == secret_tag:
            depth += -1 if closing else 1
        elif not depth and not closing and SECRET.search(match[3]):
            secret_tag, depth = tag, 1
    (hidden if depth else shown).append(html[position:])
    return _tidy(shown), _tidy(hidden)


def _tidy(pieces: list[str]) -> str:
    text = unescape(re.sub(r"&#\d{9,}", "", LINK.sub(r"\1", "".join(pieces))))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
