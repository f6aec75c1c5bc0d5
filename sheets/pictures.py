"""Turning an upload into a portrait."""

from io import BytesIO
from typing import IO

from django.core.files.base import ContentFile
from PIL import Image, ImageOps
from rest_framework.exceptions import ValidationError

SIDE = 384
MOST_PIXELS = 64_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")


def portrait_from(upload: IO[bytes]) -> ContentFile:
    """A small, upright square. It is encoded afresh, so a photograph's place and date do not come along."""
    try:
        image = Image.open(upload, formats=FORMATS)
        image.draft("RGB", (SIDE, SIDE))  # a JPEG is then decoded at a fraction of its size
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise ValidationError({"file": [f"That picture has over {MOST_PIXELS // 10**6} million pixels."]}) from None
    except (OSError, ValueError, SyntaxError):
        raise ValidationError({"file": ["That is not a whole JPEG, PNG, WebP, GIF or AVIF picture."]}) from None
    encoded = BytesIO()
    # Faces sit above the middle of a tall picture.
    ImageOps.fit(upright, (SIDE, SIDE), centering=(0.5, 0.25)).save(encoded, "WEBP", quality=82)
    return ContentFile(encoded.getvalue(), "portrait.webp")
