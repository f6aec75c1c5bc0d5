"""An entry's PDF. Whoever may read the entry may download it."""

from collections.abc import Iterator

from campaigns.models import JournalEntry, PdfPiece


def piece(pk: int) -> bytes:
    return bytes(PdfPiece.objects.get(pk=pk).content)


def content(entry: JournalEntry) -> Iterator[bytes]:
    """One query a piece, because a single cursor would stay open for the whole of a slow download."""
    return map(piece, entry.pdf)
