"""Telling what a file or a paste is, and reading it."""

import json
import re
from collections.abc import Callable
from typing import Any

from rules.core.refusal import Refusal
from rules.core.world import World
from sheets.formats import dholes_house, foundry, own, stat_block
from sheets.formats.node import Node, storable
from sheets.formats.reading import MOST_BYTES, MOST_DEPTH, MOST_VALUES, Reading, check_count, count_values

# Each is given the document as a Node, whose `value` is the parsed JSON.
JSON_FORMATS: list[tuple[Callable[[Node], bool], Callable[[Node, World], Reading]]] = [
    (own.recognises, own.read),
    (dholes_house.recognises, dholes_house.read),
    (foundry.recognises, foundry.read),
]
JSON_START = re.compile(
    r"""\A\s*+(?:\{(?!\{|\|)|\[[\[\s]*+(?:[\]{"]|\Z))|^[ \t]*+(?:\[\s{0,99})?\{\s{0,99}["']""", re.M
)
NOT_TEXT = "If this is a PDF, a picture or a word processor's file, copy the text out of it and paste that."
TOO_DEEP = f"The JSON is nested more than {MOST_DEPTH} deep"


def read(content: bytes | str, world: World, *, edition: int | None = None) -> Reading:
    """`edition`, 6 or 7, overrides what a stat block seems to be."""
    if len(content) > MOST_BYTES:
        raise Refusal(f"That is over {MOST_BYTES // 10**6} MB.")
    text = (content if isinstance(content, str) else _decoded(content)).lstrip("\ufeff")
    if not text.strip():
        raise Refusal("There is nothing to read: it is empty.")
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise Refusal(f"Line {text.count(chr(10), 0, max(0, text.find(chr(0)))) + 1} is not plain text. {NOT_TEXT}")
    if not (start := JSON_START.search(text)):
        return stat_block.read(text, world, edition)
    reading = _read_json(_parsed(text, start.start()), world)
    if text[: start.start()].strip():
        reading.notes.append("The text above the JSON was left out.")
    return reading


def _decoded(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Refusal(f"Line {line} is not UTF-8 text. Save the file as UTF-8. {NOT_TEXT}") from None


def _parsed(text: str, start: int) -> Node:
    if count_values(text, start) > MOST_VALUES:
        raise Refusal(f"The JSON has over {MOST_VALUES:,} values. Bring its characters in a few at a time.")
    # Replace any text above the JSON with blank lines, so that errors give the file's own line numbers.
    body = "\n" * text.count("\n", 0, start) + text[start:].rstrip().removesuffix("```")
    try:
        document = json.loads(body, strict=False, object_hook=lambda found: found)  # a hook lets other threads run
    except json.JSONDecodeError as error:
        fault = error.msg.removesuffix(" at").removesuffix(" starting")
        raise Refusal(f"The JSON is broken at line {error.lineno}, column {error.colno}: {fault}.") from None
    except ValueError:
        raise Refusal("The JSON holds a number with thousands of digits.") from None
    except RecursionError:
        raise Refusal(f"{TOO_DEEP}.") from None
    if (path := _too_deep(document, MOST_DEPTH)) is not None:
        raise Refusal(f"{TOO_DEEP}, at ${storable(path[:100])}…")
    return Node(document)


def _too_deep(value: Any, depth: int) -> str | None:
    if depth < 1:
        return ""
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(inner, dict | list) and (path := _too_deep(inner, depth - 1)) is not None:
            return f"[{key}]{path}" if isinstance(key, int) else f".{key}{path}"
    return None


def _read_json(document: Node, world: World) -> Reading:
    """One document, or a list of them."""
    check_count(len(document.value) if isinstance(document.value, list) else 1)
    readings = [_read_document(row, world) for row in document.rows() or [document]]
    if len(readings) == 1:
        return readings[0]
    return Reading(
        ", ".join(dict.fromkeys(reading.format for reading in readings)),
        [character for reading in readings for character in reading.characters],
        [note for reading in readings for note in reading.notes],
    )


def _read_document(document: Node, world: World) -> Reading:
    for recognises, reads in JSON_FORMATS:
        if recognises(document):
            return reads(document, world)
    raise document.refuse("a character from Endtimes, The Dhole's House or Foundry's CoC7 system")
