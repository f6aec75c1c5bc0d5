"""Pictures as files."""

from io import BytesIO


def encoded(image, kind, **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()
