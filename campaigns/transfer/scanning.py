"""Finding the records in an export, with only a little of the file in memory at a time."""

import codecs
import json
import re
from collections.abc import Iterator
from io import SEEK_END
from typing import IO

from campaigns.progress import UNWATCHED, Progress
from rules.core.refusal import Refusal
from sheets.formats.reading import count_values

PIECE = 2**17
LARGEST_RECORD = 16 * 2**20
MOST_VALUES = 500_000  # in one record: each takes many times its length in memory
LARGEST_HEAD = 2 * 2**20
MOST_RECORDS = 500_000  # their ids stay in memory. A file too large to upload is allowed one record per 500 bytes.
# What grows with play, and so is read a record at a time: each key, and the bracket that it opens with.
LISTS = ("members", "characters", "journal", "sessions", "requests", "events", "imported_files", "pdf_pieces")
LONG = dict.fromkeys(LISTS, "[") | {"pictures": "{"}
CLOSING = {"[": "]", "{": "}"}
NOT_OURS = "That is not a campaign that Endtimes exported. Characters come in under Files, in a campaign."

_space = re.compile(r"[ \t\r\n]*")
_decoder = json.JSONDecoder()


class Scanner:
    """Reads bytes as Latin-1, so that text offsets equal file offsets. Values are returned as their raw bytes."""

    def __init__(self, file: IO[bytes], start: int) -> None:
        self.file, self.start, self.text, self.at = file, start, "", 0

    @property
    def place(self) -> int:
        return self.start + self.at

    def _read_on(self) -> bool:
        self.file.seek(self.start + len(self.text))
        if piece := self.file.read(max(PIECE, len(self.text) - self.at)):  # a long record is parsed only a few times
            self.start, self.text, self.at = self.place, self.text[self.at :] + piece.decode("latin-1"), 0
        return bool(piece)

    def broken(self, why: str) -> Refusal:
        return Refusal(f"That is not a whole Endtimes export: {why} (byte {self.place}).")

    def peek(self) -> str:
        """The next character but for spaces, or nothing at the end."""
        while True:
            self.at = _space.match(self.text, self.at).end()  # type: ignore[union-attr]
            if len(self.text) - self.at > 100 or not self._read_on():  # so that no number is cut in two
                return self.text[self.at : self.at + 1]

    def take(self, *expected: str) -> str:
        if (found := self.peek()) not in expected:
            raise self.broken(f"expected {' or '.join(expected)}" if found else "it is cut short")
        self.at += 1
        return found

    def value(self) -> bytes:
        self.peek()
        while (end := self._end_of_value()) is None:
            self._require_small(len(self.text))
            if count_values(self.text, self.at) > MOST_VALUES:
                raise Refusal(f"The export has a record of over {MOST_VALUES:,} values (byte {self.place}).")
            if not self._read_on():
                raise self.broken("it is cut short")
        self._require_small(end)
        found, self.at = self.text[self.at : end], end
        return found.encode("latin-1")

    def _require_small(self, end: int) -> None:
        if end - self.at > LARGEST_RECORD:
            raise Refusal(f"The export has a record of over {LARGEST_RECORD // 2**20} MiB (byte {self.place}).")

    def _end_of_value(self) -> int | None:
        """None: it goes on past what has been read."""
        try:
            return _decoder.raw_decode(self.text, self.at)[1]
        except json.JSONDecodeError as error:
            if error.pos > len(self.text) - 20 or error.msg.startswith("Unterminated string"):
                return None
            self.at = error.pos
            raise self.broken(error.msg) from None
        except (ValueError, RecursionError):
            raise self.broken("a number is too long, or the nesting too deep") from None

    def inside(self) -> Iterator[str]:
        """Stops before each value of a list or an object, for the caller to take. Gives its key, if it has one."""
        closing = CLOSING[self.take(*CLOSING)]
        if self.peek() == closing:
            self.take(closing)
            return
        while True:
            yield self._key() if closing == "}" else ""
            if self.take(",", closing) == closing:
                return

    def _key(self) -> str:
        if self.peek() != '"':
            raise self.broken("expected a key" if self.peek() else "it is cut short")
        key: str = json.loads(self.value().decode(errors="replace"))
        self.take(":")
        return key


class Outline:
    """A file that has been looked through once. `head` is its JSON with the long lists left empty."""

    def __init__(self, file: IO[bytes], progress: Progress = UNWATCHED) -> None:
        self.file, self.size, self.progress = file, file.seek(0, SEEK_END), progress
        self.most_records = max(MOST_RECORDS, self.size // 500)
        self.starts: dict[str, int] = {}
        self.counts = dict.fromkeys(LONG, 0)
        self.head = bytearray(b"{")
        try:
            self._look_through(Scanner(file, 0))
        except Refusal:
            if b'"endtimes-' in self.head:  # otherwise it is not our export, and a syntax error would not help
                raise
        if b'"endtimes-' not in self.head:
            raise Refusal(NOT_OURS)

    def _look_through(self, scanner: Scanner) -> None:
        for index, key in enumerate(scanner.inside() if scanner.peek() == "{" else ()):
            value = self._pass_over(scanner, key) if scanner.peek() == LONG.get(key) else scanner.value()
            self.head += b"%s%s:%s" % (b"," * bool(index), json.dumps(key).encode(), value)
            if len(self.head) > LARGEST_HEAD:
                raise Refusal(f"The export has over {LARGEST_HEAD // 2**20} MiB of settings.")
        if scanner.peek():
            raise scanner.broken("more follows its end")
        self.head += b"}"

    def _pass_over(self, scanner: Scanner, key: str) -> bytes:
        self.starts[key] = scanner.place
        for _ in scanner.inside():
            scanner.value()
            self.progress.report("Checking the file", scanner.place, self.size)
            self.counts[key] += 1
            if sum(self.counts.values()) > self.most_records:
                raise Refusal(f"The export has over {self.most_records:,} events, characters and other records.")
        return (LONG[key] + CLOSING[LONG[key]]).encode()

    def records(self, key: str) -> Iterator[tuple[str, bytes]]:
        """Each record under `key`, as (its own key, or "" in a list; its raw JSON)."""
        if key in self.starts:
            scanner = Scanner(self.file, self.starts[key])
            for name in scanner.inside():
                yield name, scanner.value()


def as_utf8(file: IO[bytes], spare: IO[bytes]) -> IO[bytes]:
    """Notepad or PowerShell may have saved the file in another encoding. If so, convert it into `spare`."""
    file.seek(0)
    if (encoding := json.detect_encoding(file.read(4))) == "utf-8":
        return file
    file.seek(0)
    for text in codecs.iterdecode(iter(lambda: file.read(PIECE), b""), encoding, "replace"):
        spare.write(text.encode())
    return spare
