"""Telling what a file or a paste is, and reading it."""

import json
import re
from contextlib import suppress
from typing import Any

from rules.core.refusal import Refusal
from rules.core.world import World
from sheets.formats import ccfolia, dholes_house, foundry, known, own, world_of_darkness
from sheets.formats.conversion import convert
from sheets.formats.node import Node, storable
from sheets.formats.reading import MOST_BYTES, MOST_DEPTH, MOST_TEXT, MOST_VALUES, Reading, check_count, count_values
from sheets.formats.stat_block import reader

# Each `recognises` a Node, and can `read` it as a Record.
PROGRAMS = {"The Dhole's House": dholes_house, "CCFOLIA": ccfolia, "Foundry VTT (CoC7)": foundry}
JSON_START = re.compile(r"""(?m)\A\s*+(?:\{(?![{|])|\[[\[\s]*+(?:[\]{"]|\Z))|^[ \t]*+(?:\[\s{0,99})?\{\s{0,99}["']""")
NOT_TEXT = "If this is a PDF, a picture or a word processor's file, copy the text out of it and paste that."
NEXT_DOCUMENT = re.compile(r"\A\s*+|\s*+(?=\{)")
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
        return _read_text(text, world, edition)
    above = text[: start.start()].strip()
    try:
        reading = _read_json(_parsed(text, start.start()), world)
    except Refusal:
        if above:  # the JSON may be an appendix to a stat block
            with suppress(Refusal):
                return _read_text(text, world, edition)
        raise
    reading.notes += ["The text above the JSON was left out."] * bool(above)
    return reading


def _read_text(text: str, world: World, edition: int | None) -> Reading:
    dots = known.takes_dots(world)
    known.refuse_other_games(text[:MOST_TEXT], world, only_always=True)
    if reading := (dots and world_of_darkness.read(text, world)) or reader.read(text, world, edition):
        return reading
    known.refuse_other_games(text, world)
    needs = "the nine attributes, as in Strength 2" if dots else "characteristics, as in STR 12 CON 14 SIZ 13"
    raise Refusal(f"No character was found on any line. A stat block needs {needs}, and JSON starts with a brace.")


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
        document = _documents(body)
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


def _documents(text: str) -> Any:
    """One document, or as a list the several of a Foundry pack, which has one a line."""
    decoder = json.JSONDecoder(strict=False, object_hook=lambda found: found)  # a hook lets other threads run
    found, end = [], 0
    while gap := NEXT_DOCUMENT.match(text, end):
        document, end = decoder.raw_decode(text, gap.end())
        found.append(document)
    if text[end:].strip():
        raise json.JSONDecodeError("Extra data", text, len(text) - len(text[end:].lstrip()))
    if len(found) == 1:
        return found[0]
    # A pack adds a line for each change to an actor, so the last with an id is the one that counts.
    ids = (str(each.get("_id", at) if isinstance(each, dict) else at) for at, each in enumerate(found))
    return list(dict(zip(ids, found, strict=True)).values())


def _too_deep(value: Any, depth: int) -> str | None:
    if depth < 1:
        return ""
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(inner, dict | list) and (path := _too_deep(inner, depth - 1)) is not None:
            return f"[{key}]{path}" if isinstance(key, int) else f".{key}{path}"
    return None


def _read_json(document: Node, world: World) -> Reading:
    """One document, or a list of them."""
    rows = document.rows() or [document]
    wanted = [row for row in rows if not foundry.is_filler(row)] or rows
    check_count(len(wanted))
    readings = [_read_document(row, world) for row in wanted]
    notes = ["Folders, and other entries that are not actors, were left out."] * (len(wanted) < len(rows))
    return Reading(
        ", ".join(dict.fromkeys(reading.format for reading in readings)),
        [character for reading in readings for character in reading.characters],
        notes + [note for reading in readings for note in reading.notes],
    )


def _read_document(document: Node, world: World) -> Reading:
    if own.recognises(document):
        return own.read(document, world)
    for name, program in PROGRAMS.items():
        if program.recognises(document):
            return Reading(name, [convert(program.read(document, world), world)])
    raise document.refuse("a character from Endtimes, The Dhole's House, CCFOLIA or Foundry's CoC7 system")
