"""What comes of each kind of picture."""

import random
import struct
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pillow_heif
import pytest
import pyvips
from PIL import Image

from sheets import pictures
from sheets.pictures import Unreadable, as_stored, illustration_from, portrait_from
from tests.sheets.images import encoded

pytestmark = pytest.mark.slow

pillow_heif.register_heif_opener()
KINDS = {
    "JPEG": ("JPEG", {}),
    "progressive JPEG": ("JPEG", {"progressive": True}),
    "PNG": ("PNG", {}),
    "WebP": ("WEBP", {"quality": 95}),
    "HEIC": ("HEIF", {"quality": 95}),
    "AVIF": ("AVIF", {"quality": 95}),
}
# sRGB's (200, 60, 40), in Display P3's own numbers
BRICK, BRICK_IN_P3 = (200, 60, 40), (185, 72, 51)


def saved(image, kind, **options):
    name, usual = KINDS.get(kind, (kind, {}))
    return encoded(image, name, **usual, **options)


def made_of(content, make=illustration_from):
    return Image.open(make(BytesIO(content)))


@pytest.mark.parametrize("kind", KINDS)
def test_a_photograph_comes_out_upright_in_srgb_and_bare(kind):
    image = Image.new("RGB", (128, 64), "white")
    image.paste(BRICK_IN_P3, (0, 0, 64, 64))
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Spyphone"  # turn it a quarter clockwise
    made = made_of(saved(image, kind, exif=exif.tobytes(), icc_profile=pyvips.Image.profile_load("p3")))
    assert made.size == (64, 128) and not made.info.keys() & {"exif", "xmp", "icc_profile"}
    assert made.getpixel((32, 20)) == pytest.approx(BRICK, abs=4)
    assert made.getpixel((32, 100)) == pytest.approx((255, 255, 255), abs=4)


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "options", "expected"),
    [
        ("I;16", 0x4040, "PNG", {}, (64, 64, 64, 255)),
        ("LA", (64, 128), "PNG", {}, (64, 64, 64, 128)),
        ("L", 64, "HEIC", {}, (64, 64, 64, 255)),
        ("RGBA", (*BRICK, 128), "AVIF", {}, (*BRICK, 128)),
        ("RGBA", (*BRICK, 128), "HEIC", {}, (*BRICK, 128)),
        ("RGB", BRICK_IN_P3, "HEIC", {"color_primaries": 12}, (*BRICK, 255)),
        ("RGB", BRICK, "PNG", {"icc_profile": b"not a profile"}, (*BRICK, 255)),
        ("CMYK", (0, 0, 0, 0), "JPEG", {}, (255, 255, 255, 255)),
        ("RGB", BRICK, "GIF", {}, (*BRICK, 255)),
    ],
)
def test_colours_and_transparency_are_kept(mode, colour, kind, options, expected):
    made = made_of(saved(Image.new(mode, (65, 65), colour), kind, **options))
    assert made.convert("RGBA").getpixel((32, 32)) == pytest.approx(expected, abs=4)


@pytest.mark.parametrize("kind", ["GIF", "WebP", "AVIF", "PNG"])
def test_an_animation_gives_its_first_frame(kind):
    first, second = (Image.new("RGB", (64, 64), colour) for colour in (BRICK, "blue"))
    made = made_of(saved(first, kind, save_all=True, append_images=[second]))
    assert made.convert("RGB").getpixel((32, 32)) == pytest.approx(BRICK, abs=4)


def test_a_photograph_of_fifty_million_pixels_is_shrunk():
    photograph = pyvips.Image.black(8160, 6144, bands=3).jpegsave_buffer()
    assert made_of(photograph).size == (2000, 1506)


@pytest.mark.parametrize("size", [(1, 1), (3, 9000), (9000, 3), (500, 700)])
def test_a_portrait_is_square_whatever_came(size):
    assert made_of(saved(Image.new("RGB", size), "PNG"), portrait_from).size == (384, 384)


@pytest.mark.parametrize("kind", [*KINDS, "GIF"])
def test_a_damaged_file_is_refused(kind):
    chance = random.Random(1)
    whole = saved(Image.frombytes("RGB", (96, 96), chance.randbytes(96 * 96 * 3)), kind)
    for damaged in whole[: len(whole) // 2], whole[:24] + chance.randbytes(len(whole)):
        with pytest.raises(Unreadable, match="not a whole"):
            as_stored(BytesIO(damaged))


def test_a_heic_that_names_no_picture_is_refused():
    with pytest.raises(Unreadable, match="not a whole"):
        made_of(saved(Image.new("RGB", (64, 64)), "HEIC").replace(b"hvcC", b"junk"))


@pytest.mark.parametrize("content", [b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "TIFF"])
def test_no_other_decoder_is_reached(content):
    with pytest.raises(Unreadable, match="not a whole"):
        made_of(content if isinstance(content, bytes) else saved(Image.new("RGB", (9, 9)), content))


def png_head(width, height, depth, interlaced):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    head = b"IHDR" + struct.pack(">2I5B", width, height, depth, 6, 0, 0, interlaced)
    return b"\x89PNG\r\n\x1a\n" + chunk(head) + chunk(b"IDAT" + zlib.compress(bytes(99))) + chunk(b"IEND")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (png_head(8000, 8001, 8, False), "PNG has over 64 million pixels"),
        (png_head(5000, 5000, 16, True), "interlaced PNG has over 12 million pixels"),
        (png_head(20_000, 9, 8, False), r"PNG is over 11,\d+ pixels wide"),
    ],
    ids=["vast", "interlaced", "wide"],
)
def test_one_that_needs_too_much_memory_is_refused_by_its_header(content, cause):
    with pytest.raises(Unreadable, match=cause):
        made_of(content)


def test_one_that_takes_too_long_is_given_up(monkeypatch):
    monkeypatch.setattr(pictures, "PATIENCE", 0.001)
    with pytest.raises(Unreadable, match="seconds to read"):
        made_of(saved(Image.new("RGB", (9, 9)), "PNG"))


def test_pictures_are_decoded_one_at_a_time(monkeypatch):
    busy, run = threading.Lock(), pictures.subprocess.run

    def alone(*args, **options):
        assert busy.acquire(blocking=False)
        done = run(*args, **options)
        busy.release()
        return done

    monkeypatch.setattr(pictures.subprocess, "run", alone)
    with ThreadPoolExecutor(4) as senders:
        made = senders.map(made_of, [saved(Image.new("RGB", (9, 9)), "PNG")] * 4)
    assert [each.size for each in made] == [(9, 9)] * 4
