"""Turning an upload into a portrait, or a picture for the journal. `decoding.py` does the work."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from django.core.files.base import ContentFile
from rest_framework.exceptions import ValidationError

SIDE = 384
LONGEST_SIDE = 2000
PATIENCE = 30  # seconds. The largest pictures take three.
BATCH, BATCH_BYTES = 25, 2**21  # of an import's pictures, what one process takes before others get a turn
NOT_A_PICTURE = "That is not a whole JPEG, PNG, WebP, GIF, HEIC or AVIF picture."
PROGRAM = [sys.executable, "-P", str(Path(__file__).with_name("decoding.py"))]
FRUGAL = {"MALLOC_MMAP_THRESHOLD_": "131072"}  # or glibc keeps what the decoder has freed, while the encoder takes more

_in_turn = ThreadPoolExecutor(1, "pictures")  # one picture at a time, in the order that they came


class Unreadable(ValidationError):
    def __init__(self, cause: str) -> None:
        super().__init__({"file": [cause]})
        self.cause = cause


def portrait_from(upload: IO[bytes]) -> ContentFile:
    return _in_turn.submit(_shrunk, upload, str(SIDE), "square").result()


def illustration_from(upload: IO[bytes]) -> ContentFile:
    return _in_turn.submit(_shrunk, upload, str(LONGEST_SIDE)).result()


def as_stored(upload: BytesIO, *, portrait: bool = False) -> bytes:
    """An imported picture's bytes. One already in our format is not re-encoded, which would lose quality each time."""
    if _in_turn.submit(_could_be_ours, upload, SIDE if portrait else LONGEST_SIDE).result():
        return upload.getvalue()
    upload.seek(0)
    content: bytes = (portrait_from if portrait else illustration_from)(upload).read()
    return content


def each_as_stored(contents: Iterable[bytes], *, portrait: bool = False) -> Iterator[bytes | Unreadable]:
    """Like `as_stored`, for many. Small ones share a process."""
    how = (str(SIDE), "square") if portrait else (str(LONGEST_SIDE), "whole")
    for batch in _batches(contents):
        foreign = [each for each in batch if each[8:12] != b"WEBP"]
        shrunk = _in_turn.submit(_shrunk_together, foreign, *how).result() if foreign[1:] else {}
        for content in batch:
            try:  # one that failed is tried alone, which also gives the cause
                yield shrunk.get(content) or as_stored(BytesIO(content), portrait=portrait)
            except Unreadable as refusal:
                yield refusal


def _batches(contents: Iterable[bytes]) -> Iterator[list[bytes]]:
    batch: list[bytes] = []
    for content in contents:
        batch.append(content)
        if len(batch) == BATCH or sum(map(len, batch)) >= BATCH_BYTES:
            yield batch
            batch = []
    yield batch


def _shrunk_together(contents: list[bytes], *how: str) -> dict[bytes, bytes]:
    """Those that came out whole, by their content."""
    with TemporaryDirectory() as folder:
        files = {Path(folder, str(number)): content for number, content in enumerate(contents)}
        for file, content in files.items():
            file.write_bytes(content)
        with suppress(subprocess.TimeoutExpired, subprocess.CalledProcessError):
            command = [*PROGRAM, *how, *map(str, files)]
            subprocess.run(command, env=os.environ | FRUGAL, capture_output=True, timeout=PATIENCE, check=True)
            answers = {content: file.with_suffix(".out").read_bytes() for file, content in files.items()}
            return {content: answer for content, answer in answers.items() if answer.startswith(b"RIFF")}
    return {}


def _could_be_ours(upload: BytesIO, side: int) -> bool:
    """Whether it is a small WebP with no metadata. Checked with no subprocess, as an export may hold a thousand."""
    from PIL import Image  # only when the first one comes: it takes memory

    try:
        image = Image.open(upload, formats=["WEBP"])
        if max(image.size) > side or image.info.keys() & {"exif", "xmp", "icc_profile"}:
            return False
        image.load()
    except (OSError, ValueError, EOFError, Image.DecompressionBombError):
        return False
    return True


def _shrunk(upload: IO[bytes], *how: str) -> ContentFile:
    with TemporaryFile() as file:
        shutil.copyfileobj(upload, file)
        file.seek(0)
        try:
            done = subprocess.run(
                [*PROGRAM, *how], stdin=file, env=os.environ | FRUGAL, capture_output=True, timeout=PATIENCE
            )
        except subprocess.TimeoutExpired:
            raise Unreadable(f"That picture takes over {PATIENCE} seconds to read.") from None
    if done.returncode == 1:  # a Python exception is our bug; a crashed decoder means a damaged file
        raise RuntimeError(done.stderr.decode(errors="replace"))
    if not done.stdout.startswith(b"RIFF"):
        raise Unreadable(done.stdout.decode() or NOT_A_PICTURE)
    return ContentFile(done.stdout, "picture.webp")
