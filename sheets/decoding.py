"""A program that shrinks one picture, from its input to its output: `decoding.py SIDE [square]`.

Starting it takes longer than a small picture does, so `decoding.py SIDE square|whole FILE...` writes each `FILE.out`.

It is a process of its own so that its memory goes back to the system, and a decoder that hangs or crashes takes nothing
with it. libvips shrinks as it reads. Some formats are decoded whole, so memory is estimated from the header first.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import Any

import pyvips

MOST_PIXELS = 64_000_000
MOST_JPEG_PIXELS = 150_000_000
MOST_IN_A_ROW = 30_000
LARGEST_RESULT = 2000  # pixels a side
ROOM = 165 * 2**20  # for the file and its decoder. Python, the libraries and the result take up to 35 MiB more.
DISPLAY_P3 = 12  # among the colour primaries of ITU-T H.273


class TooLarge(Exception):
    pass


@dataclass(frozen=True)
class Opened:
    """A picture of which only the header has been read."""

    width: int
    height: int
    thumbnail: Callable[..., pyvips.Image]  # as in libvips

    def within(self, side: int) -> pyvips.Image:
        """Decoded, upright and in sRGB."""
        return self.thumbnail(side, height=side, size="down", output_profile="srgb").copy_memory()

    def square(self, side: int) -> pyvips.Image:
        short, long = sorted((self.width, self.height))
        image = self.within(ceil(side * min(long / short, 5)))
        kept = min(image.width, image.height)
        # Faces sit above the middle of a tall picture.
        return image.crop((image.width - kept) // 2, (image.height - kept) // 4, kept, kept).thumbnail_image(side)


def opened(content: bytes) -> Opened:
    if content[4:8] == b"ftyp":
        return _opened_heif(content)
    source = pyvips.Source.new_from_memory(content)  # a buffer would be copied at each use
    head = pyvips.Image.new_from_source(source, "")
    weigh = partial(_require_room, content, head.width, head.height)
    # Bytes of row buffers that libvips needs while shrinking, per pixel of width
    rows = 15_000 if head.hasalpha() else 8000
    match head.get("vips-loader").removesuffix("load_source"):
        case "jpeg" if head.get("jpeg-multiscan"):
            return _opened_progressive(content, source, head)
        case "jpeg":
            weigh("JPEG", most=MOST_JPEG_PIXELS)
        case "png" if "interlaced" in head.get_fields():
            weigh("interlaced PNG", head.bands * (2 if head.format == "ushort" else 1), rows)
        case "png":
            weigh("PNG", 0, rows)
        case "webp":
            weigh("WebP", 5 if head.hasalpha() or b"VP8L" in content else 0)
        case _:
            weigh("GIF", 8, rows)
    # The thumbnail's own `fail_on` does not reach the loader, so a truncated file would be accepted.
    thumbnail = partial(pyvips.Image.thumbnail_source, source, option_string="fail_on=error")
    return Opened(head.width, head.height, thumbnail)


def _opened_progressive(content: bytes, source: pyvips.Source, head: pyvips.Image) -> Opened:
    """A progressive JPEG is decoded whole, at two bytes a sample. So shrink it on load, and free the decoder early."""
    from PIL.JpegImagePlugin import JpegImageFile, get_sampling

    samples = {2: 1.5, 1: 2}.get(get_sampling(JpegImageFile(BytesIO(content))), head.bands)
    shrink = next((each for each in (8, 4, 2) if max(head.width, head.height) // each >= LARGEST_RESULT), 1)
    _require_room(content, head.width, head.height, "progressive JPEG", 2 * samples + head.bands / shrink**2)

    def thumbnail(side: int, **how: Any) -> pyvips.Image:
        small = pyvips.Image.jpegload_source(source, shrink=shrink, access="sequential", fail_on="error").copy_memory()
        return small.thumbnail_image(side, **how)

    return Opened(head.width, head.height, thumbnail)


def _opened_heif(content: bytes) -> Opened:
    """HEIC and AVIF. The libvips wheels cannot decode HEIC, and take twice Pillow's memory for AVIF."""
    import pillow_heif  # only for these, so that the others start sooner

    pillow_heif.options.DECODE_THREADS = 1
    heif = pillow_heif.open_heif(BytesIO(content))
    width, height = heif.size
    samples = {420: 1.5, 422: 2}.get(heif.info.get("chroma"), 3) + heif.has_alpha
    # Bytes for each pixel, as measured: the decoder's planes, and then the colours that are made of them
    planes, colours = samples * (3.5 if heif.info["bit_depth"] > 8 else 1), 3 + heif.has_alpha
    if b"avif" in content[:32]:
        _require_room(content, width, height, "AVIF", planes + 2 * colours + 2.5)
        return Opened(width, height, partial(_thumbnail_of_avif, content, heif.info))
    _require_room(content, width, height, "HEIC", planes + colours + (0.4 if "tiling" in heif.info else samples + 1))
    return Opened(width, height, lambda side, **how: _held(heif, heif.data, heif.info, side, **how))


def _thumbnail_of_avif(content: bytes, info: dict[str, Any], side: int, **how: Any) -> pyvips.Image:
    from PIL import Image, ImageOps

    image = Image.open(BytesIO(content), formats=["AVIF"])
    image.thumbnail((side, side))
    upright = ImageOps.exif_transpose(image)
    return _held(upright, upright.tobytes(), info, side, **how)


def _held(image: Any, pixels: Any, info: dict[str, Any], side: int, **how: Any) -> pyvips.Image:
    bands = len(image.mode)
    held = pyvips.Image.new_from_memory(pixels, *image.size, bands, "uchar")
    held = held.copy(interpretation="srgb" if bands >= 3 else "b-w")
    if profile := info.get("icc_profile"):
        held.set_type(pyvips.GValue.blob_type, "icc-profile-data", profile)
    elif info.get("nclx_profile", {}).get("color_primaries") == DISPLAY_P3:
        how["input_profile"] = "p3"
    return held.thumbnail_image(side, **how)


def _require_room(
    content: bytes, width: int, height: int, kind: str, pixel: float = 0, column: int = 0, most: int = MOST_PIXELS
) -> None:
    """Refuse a picture too large to decode. `pixel` and `column` are the bytes needed per pixel and per column."""
    room = ROOM - len(content)
    widest = min(MOST_IN_A_ROW, room // (column or 1))
    if width > widest or height > MOST_IN_A_ROW:
        raise TooLarge(f"That {kind} is over {widest:,} pixels wide or {MOST_IN_A_ROW:,} high. Make it smaller.")
    if pixel:
        most = min(most, int((room - column * width) / pixel))
    if width * height > most:
        advice = "Make it smaller" + ", or save it as an ordinary JPEG" * (kind != "JPEG")
        raise TooLarge(f"That {kind} has over {most // 10**6} million pixels, the most for one of its kind. {advice}.")


def main(side: str, shape: str = "whole", *files: str) -> None:
    pyvips.cache_set_max(0)
    pyvips.concurrency_set(1)  # leave the other cores for the web server
    pyvips.operation_block_set("VipsForeignLoad", True)
    for kind in "Jpeg", "Png", "Webp", "Nsgif":
        pyvips.operation_block_set(f"VipsForeignLoad{kind}Source", False)
    for file in files:
        Path(f"{file}.out").write_bytes(_answer(Path(file).read_bytes(), int(side), shape))
    if not files:
        sys.stdout.buffer.write(_answer(sys.stdin.buffer.read(), int(side), shape))


def _answer(content: bytes, side: int, shape: str) -> bytes:
    """A WebP, or the reason for a refusal, or nothing if the file is damaged."""
    try:
        picture = opened(content)
        image = picture.square(side) if shape == "square" else picture.within(side)
        # Strip metadata such as location and date. A higher `effort` would double the memory for a transparent image.
        answer: bytes = image.webpsave_buffer(Q=82, effort=2, keep="none")
    except TooLarge as refusal:
        answer = str(refusal).encode()
    except ImportError:
        raise
    except Exception:  # on a damaged file the decoders raise errors of every kind
        answer = b""
    return answer


if __name__ == "__main__":
    main(*sys.argv[1:])
