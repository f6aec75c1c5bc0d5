"""Text that rolls: a markdown-it plugin that draws “2D6”, “Spot Hidden roll” or “SAN 1/1D6” as a button.

Each ruleset lists its `Phrase`s. A text is rendered with its reader's `Rolls` in `env["rolls"]`, or else stays plain.
"""

import json
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, islice
from typing import Any, NamedTuple

from django.utils.html import format_html

from endtimes.web.display import Choice
from endtimes.web.reversing import url
from rules.core.formulas import Formula
from rules.core.refusal import Refusal
from sheets.fields import Json

MOST_BUTTONS = 500  # in one text
BUTTON = (
    '<button type="button" class="cue {}" hx-{}="{}" hx-vals="{}" hx-target="#dialog-content" title="{}">{}</button>'
)
EMPHASIS = ("strong_open", "strong_close", "em_open", "em_close", "mark_open", "mark_close")
ELSE = "\0"  # stands for a link, code or anything else that no phrase may run into

DIE = r"[0-9]{0,3}[dD](?:[0-9]{1,3}|%)"
AMOUNT = rf"(?:{DIE}|[0-9]{{1,3}})"
SUM = rf"{AMOUNT}(?:(?: ?\+ ?|[-−]){AMOUNT}){{0,5}}"
CALLED = r" (?i:(?:skill )?(?:roll|check|test)s?)\b"  # as in “a Listen check”


class Phrase(NamedTuple):
    """`pattern`'s group `key` becomes the button, or its group `whole` if it has one that no emphasis splits."""

    pattern: re.Pattern[str]
    inputs: Callable[[re.Match[str]], Json | None]  # the action's. None, or a refusal, leaves the words plain.
    action: str = ""  # the slug that a player rolls, with “group-” before it for a keeper. Empty for free dice.
    track: str = ""  # of the forecast, if it costs sanity


def any_of(names: Iterable[str]) -> str:
    """A pattern for these names in any case, longest first."""
    return "(?i:{})".format("|".join(map(re.escape, sorted(names, key=len, reverse=True))))


# A die with no count needs a small d or an article, so that room D6 is no roll.
DICE = Phrase(
    re.compile(
        rf"(?<![\w#.@=])(?<![0-9][-:])(?P<key>(?=[0-9]+[dD]|d|(?<=\b[aA] )D){DIE}"
        rf"(?:(?: ?\+ ?|[-−]){AMOUNT}){{0,5}}(?: ?[×x*] ?[0-9]{{1,3}})?)(?![\w@]|[-.]\w)"
    ),
    lambda found: {"formula": str(Formula.parse(found["key"]))},
)


@dataclass(frozen=True)
class Rolls:
    """What one reader's text can roll."""

    phrases: tuple[Phrase, ...]
    campaign: int
    is_keeper: bool
    characters: tuple[int, ...]  # the party for a keeper, and a player's own

    def button(self, phrase: Phrase, inputs: Json) -> Choice | None:
        if not phrase.action:
            return Choice("Roll it", "post", url("table-act", self.campaign, "roll"), inputs)
        if self.is_keeper and phrase.track:
            inputs |= {"track": phrase.track, "in_place": "on"}
            return Choice("See who would break", "get", url("forecast", self.campaign), inputs)
        if self.is_keeper:
            inputs |= {"characters": self.characters, "ask": "on"}
            return Choice("Ask the party", "post", url("table-act", self.campaign, f"group-{phrase.action}"), inputs)
        if len(self.characters) != 1:  # it would not be clear who rolls
            return None
        return Choice("Roll it", "get" if phrase.track else "post", url("act", *self.characters, phrase.action), inputs)


class Cue(NamedTuple):
    start: int  # in its token
    end: int
    phrase: Phrase
    button: Choice


def _readable(tokens: list[Any]) -> Iterator[str]:
    """Each token as a phrase sees it. Emphasis is nothing, so that “**Listen** roll” is found."""
    in_link = False
    for token in tokens:
        in_link = token.type == "link_open" or (in_link and token.type != "link_close")
        if token.type == "text" and not in_link:
            yield token.content.replace("\xa0", " ")
        else:
            yield "" if token.type in EMPHASIS else " " if token.type == "softbreak" else ELSE


def _button(rolls: Rolls, phrase: Phrase, found: re.Match[str]) -> Choice | None:
    try:
        inputs = phrase.inputs(found)
    except Refusal:
        return None
    return rolls.button(phrase, inputs) if inputs else None


def _cues(tokens: list[Any], rolls: Rolls, most: int) -> dict[int, list[Cue]]:
    """By the index of the token. Where phrases overlap, the one that is listed first has the words."""
    pieces = list(_readable(tokens))
    line, starts = "".join(pieces), [0, *accumulate(map(len, pieces))]
    cues: dict[int, list[Cue]] = defaultdict(list)
    for phrase in rolls.phrases:
        for found in islice(phrase.pattern.finditer(line), most):
            index = bisect_right(starts, found.start("key")) - 1
            first, last = starts[index], starts[index + 1]
            spans = (found.span(group) for group in ("whole", "key") if found.groupdict().get(group))
            start, end = next(((a - first, b - first) for a, b in spans if first <= a and b <= last), (0, 0))
            free = not any(cue.start < end and start < cue.end for cue in cues[index])
            if end and free and (button := _button(rolls, phrase, found)):
                cues[index].append(Cue(start, end, phrase, button))
    return cues


def rolling_text_plugin(markdown: Any) -> None:
    from markdown_it.common.utils import escapeHtml  # only when a page needs it, to keep the server small

    def text(renderer: Any, tokens: list[Any], index: int, options: Any, env: dict[str, Any]) -> str:
        words, html, position = tokens[index].content, [], 0
        if not env.get("rolls"):
            return escapeHtml(words)
        if env.get("line") is not tokens:  # a phrase can span tokens, so each line is searched once, as a whole
            env["line"], env["cues"] = tokens, _cues(tokens, env["rolls"], env.setdefault("buttons", MOST_BUTTONS))
            env["buttons"] = max(0, env["buttons"] - sum(map(len, env["cues"].values())))
        for start, end, phrase, to in sorted(env["cues"][index], key=lambda cue: cue.start):
            kind = "loss" if phrase.track else "ask" if phrase.action else "free"
            button = format_html(BUTTON, kind, to.how, to.url, json.dumps(to.values), to.label, words[start:end])
            html += [escapeHtml(words[position:start]), button]
            position = end
        return "".join([*html, escapeHtml(words[position:])])

    markdown.add_render_rule("text", text)
