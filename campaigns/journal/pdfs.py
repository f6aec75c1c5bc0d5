"""An entry's PDF. Whoever may read the entry may download it."""

from collections.abc import Iterator

from campaigns.models import Campaign, JournalEntry, PdfPiece


def piece(pk: int) -> bytes:
    return bytes(PdfPiece.objects.get(pk=pk).content)


def content(entry: JournalEntry) -> Iterator[bytes]:
    """One query a piece, because a single cursor would stay open for the whole of a slow download."""
    return map(piece, entry.pdf)


def store(campaign: Campaign, pdf: bytes) -> list[int]:
    """Call it outside a transaction, so that other tables can write between the pieces."""
    starts = range(0, len(pdf), PdfPiece.SIZE)
    return [campaign.pdf_pieces.create(content=pdf[start : start + PdfPiece.SIZE]).pk for start in starts]
