"""The files in an upload, whether zipped or loose. Nothing is unpacked until it is read, and never to disk."""

import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import IO, Literal
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from campaigns.journal.vault import stamps
from rules.core.refusal import Refusal
from sheets.formats.node import storable

MB = 2**20
MOST_LISTED = 20_000  # in a zip, with those that are skipped
MOST_FILES, MOST_PICTURES = 2000, 500
MOST_UNPACKED, MOST_TEXT = 250 * MB, 10 * MB
LONGEST_PATH = 2000

Sort = Literal["text", "picture", "pdf"]
SORTS: dict[str, Sort] = {
    **dict.fromkeys(("md", "markdown", "txt"), "text"),
    **dict.fromkeys(("png", "jpg", "jpeg", "jfif", "webp", "gif", "heic", "heif", "avif"), "picture"),
    "pdf": "pdf",
}
LARGEST = {"text": MB // 4, "picture": 25 * MB, "pdf": 50 * MB}
CAUSES = {
    "zip": "A zip inside a zip is not opened. Import it by itself.",
    "canvas": "A canvas cannot be shown here.",
    "excalidraw": "An Excalidraw drawing cannot be shown here. Export it as a picture.",
}
UNKNOWN = "Only Markdown, text, PDFs and pictures (JPEG, PNG, WebP, GIF, HEIC, AVIF) come in."
UNREADABLE = "It is damaged, or packed in a way that cannot be read. Zip it again."
TEMPLATES = re.compile(r"(?i)(?:.*[\W\d_])?templat(?:es?|er)[\W_]*")
UTF_8, ENCRYPTED = 0x800, 0x1  # a zip entry's flags
DAMAGED = (BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


@dataclass
class File:
    path: str
    size: int
    open: Callable[[], IO[bytes]]

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def suffix(self) -> str:
        return self.name.rpartition(".")[2].lower() if "." in self.name else ""

    @property
    def sort(self) -> Sort:
        return SORTS[self.suffix]

    @cached_property
    def digest(self) -> str:
        """Of its content. Empty if that cannot be read."""
        digest = stamps.hasher()
        with suppress(Refusal):
            for piece in self.pieces(MB):
                digest.update(piece)
            return digest.hexdigest()
        return ""

    def read(self) -> bytes:
        return b"".join(self.pieces(self.size + 1))

    def pieces(self, size: int) -> Iterator[bytes]:
        """No more in all than its stated size, whatever a zip would really unpack to."""
        try:
            yield from iter(partial(self.open().read, size), b"")
        except DAMAGED:
            raise Refusal(UNREADABLE) from None


@dataclass
class Upload:
    files: list[File] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)  # the cause, by the path of a file or a whole folder


def unpacked(sent: list[tuple[str, IO[bytes]]]) -> Upload:
    """`sent` has each file's name or path. Refuses what is over a limit before it reads any content."""
    if sum(_entries_in(content) for name, content in sent if _is_zip(name)) > MOST_LISTED:
        raise Refusal(f"That holds over {MOST_LISTED:,} files. Zip only the folder that you need.")
    upload, taken = Upload(), set()
    for file, cause in (each for name, content in sent for each in _listed(name, content)):
        if skipped := _skipped(file, cause or "Another file has the same name and folder." * (file.path in taken)):
            upload.skipped[skipped[0][:LONGEST_PATH]] = skipped[1]
        else:
            upload.files.append(file)
            taken.add(file.path)
    _require_small(upload.files)
    upload.files.sort(key=lambda file: file.path.casefold())
    return upload


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _listed(name: str, content: IO[bytes]) -> Iterator[tuple[File, str]]:
    """Each file, and why it cannot be read, if that is known."""
    if not _is_zip(name):
        yield File(_tidied(name), content.seek(0, 2), partial(_rewound, content)), ""
        return
    try:
        archive = ZipFile(content)
    except DAMAGED:
        yield File(_tidied(name), 0, lambda: content), "It is not a whole zip file."
        return
    for info in archive.infolist():
        if not info.filename.endswith(("/", "\\")):
            yield File(_tidied(_name_in_zip(info)), info.file_size, partial(archive.open, info)), _unopenable(info)


def _unopenable(info: ZipInfo) -> str:
    if info.flag_bits & ENCRYPTED:
        return "It has a password. Zip it again without one."
    return "" if info.compress_type in (ZIP_STORED, ZIP_DEFLATED) else UNREADABLE  # the others unpack with no bound


def _rewound(content: IO[bytes]) -> IO[bytes]:
    content.seek(0)
    return content


def _entries_in(content: IO[bytes]) -> int:
    """Counts the marks that begin a zip's entries, since `ZipFile` would first make an object of each."""
    return sum(piece.count(b"PK\1\2") for piece in iter(partial(_rewound(content).read, MB), b""))


def _name_in_zip(info: ZipInfo) -> str:
    """A name that is not flagged as UTF-8 should be cp437, but macOS and many tools write UTF-8 without the flag."""
    if not info.flag_bits & UTF_8:
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename


def _tidied(path: str) -> str:
    parts = unicodedata.normalize("NFC", storable(path)).replace("\\", "/").split("/")
    return "/".join(" ".join(part.split()) for part in parts if part.strip() not in ("", "."))


def _skipped(file: File, cause: str) -> tuple[str, str] | None:
    """What to list in its place, and why."""
    *folders, name = parts = file.path.split("/")
    if ".." in parts:
        return file.path, "Its path leads out of the folder."
    for depth, folder in enumerate(folders, 1):
        if folder.startswith(".") or folder == "__MACOSX":
            return "/".join(folders[:depth]) + "/", "A hidden folder."
        if TEMPLATES.fullmatch(folder):
            return "/".join(folders[:depth]) + "/", "A folder of templates."
    if name.startswith((".", "~$")) or name.lower() in ("thumbs.db", "desktop.ini"):
        return file.path, "A hidden file."
    cause = cause or _unfit(file)
    return (file.path, cause) if cause else None


def _unfit(file: File) -> str:
    if file.name.lower().endswith(".excalidraw.md"):
        return CAUSES["excalidraw"]
    if file.suffix not in SORTS:
        return CAUSES.get(file.suffix, UNKNOWN)
    if file.sort == "text" and TEMPLATES.fullmatch(file.name.rpartition(".")[0]):
        return "A template."
    if len(file.path) > LONGEST_PATH:
        return f"Its path is over {LONGEST_PATH:,} characters long."
    if file.size > LARGEST[file.sort]:
        most = LARGEST[file.sort]
        return f"It is over {most // MB} MiB." if most >= MB else f"It is over {most // 1024} KiB. Split it."
    return ""


def _require_small(files: list[File]) -> None:
    for amount, most, limit in (
        (len(files), MOST_FILES, f"{MOST_FILES:,} files"),
        (sum(file.sort == "picture" for file in files), MOST_PICTURES, f"{MOST_PICTURES} pictures"),
        (sum(file.size for file in files), MOST_UNPACKED, f"{MOST_UNPACKED // MB} MiB, unpacked"),
        (
            sum(file.size for file in files if file.sort == "text"),
            MOST_TEXT,
            f"{MOST_TEXT // MB} MiB of text, unpacked",
        ),
    ):
        if amount > most:
            raise Refusal(f"One import takes at most {limit}. Bring this in a folder at a time.")
