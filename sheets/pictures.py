"""Turning an upload into a portrait, or a picture for the journal.

Pillow is loaded when the first one comes: most evenings have none, and it takes memory.
"""

import re
from collections.abc import Callable
from io import BytesIO
from typing import IO, TYPE_CHECKING

from django.core.files.base import ContentFile
from rest_framework.exceptions import ValidationError

if TYPE_CHECKING:
    from PIL.Image import Image

SIDE = 384
LONGEST_SIDE = 2000
MOST_PIXELS = 64_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")


def portrait_from(upload: IO[bytes]) -> ContentFile:
    from PIL import ImageOps

    # Faces sit above the middle of a tall picture.
    return _encoded(ImageOps.fit(_opened(upload, SIDE), (SIDE, SIDE), centering=(0.5, 0.25)))


def illustration_from(upload: IO[bytes]) -> ContentFile:
    image = _opened(upload, LONGEST_SIDE)
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return _encoded(image)


def _encoded(image: "Image") -> ContentFile:
    """Afresh, so that a photograph's place and date do not come along."""
    image.save(encoded := BytesIO(), "WEBP", quality=82)
    return ContentFile(encoded.getvalue(), "picture.webp")


def _opened(upload: IO[bytes], side: int) -> "Image":
    from PIL import Image, ImageOps

    try:
        image = Image.open(upload, formats=FORMATS)
        image.draft("RGB", (side, side))  # a JPEG is then decoded at a fraction of its size
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        return ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise ValidationError({"file": [f"That picture has over {MOST_PIXELS // 10**6} million pixels."]}) from None
    except (OSError, ValueError, SyntaxError):
        raise ValidationError({"file": ["That is not a whole JPEG, PNG, WebP, GIF or AVIF picture."]}) from None


def as_stored(
    upload: BytesIO, encode: Callable[[IO[bytes]], ContentFile] = illustration_from, side: int = LONGEST_SIDE
) -> bytes:
    """One that we could have made is kept as it is, so that each export and import does not wear it down."""
    image = _opened(upload, side)
    plain = re.match(rb"RIFF.{4}WEBP", upload.getvalue(), re.S) and not image.info.keys() & {"exif", "xmp"}
    content: bytes = upload.getvalue() if plain and max(image.size) <= side else encode(upload).read()
    return content
