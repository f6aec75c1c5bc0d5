"""The journal as a zip that Obsidian opens. Properties named `endtimes-…` keep what else its files cannot say."""

import re
import time
from collections.abc import Iterator
from itertools import count
from tempfile import SpooledTemporaryFile
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from campaigns.journal import embeds, journal_access, link_syntax, links, pdfs
from campaigns.journal.link_syntax import WrittenLink, folded
from campaigns.journal.vault import front_matter, merging, notes, paths, stamps, uploads
from campaigns.journal.vault.front_matter import FrontMatter
from campaigns.models import JournalEntry
from campaigns.progress import Progress, in_pieces
from campaigns.visibility.viewer import Viewer
from rules.core import clock
from sheets.models import Picture

PIECE = 2**20
AT_ONCE = 50
LONGEST_NAME = 150  # bytes
UNFIT = re.compile(r'[\\/:*?"<>|#^\[\]`%\x00-\x1f\x7f]')  # for a file on Windows, or for a link in Obsidian
RESERVED = re.compile(r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?|__MACOSX|.*\.excalidraw")
NUMBERED = re.compile(r"!\[((?:[^\[\]\n]|\[[^\[\]\n]*\])*)\]\(([1-9][0-9]?)\)")
ATTACHMENTS = "attachments"


def zipped(viewer: Viewer, progress: Progress) -> Iterator[bytes]:
    """It is finished before any is sent, so that a slow download holds no cursor."""
    with SpooledTemporaryFile(PIECE) as file:
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            _Export(viewer, archive).write(progress)
        yield from in_pieces(file, progress)


def _fit(name: str) -> str:
    name = " ".join(UNFIT.sub(" ", name).split()).encode()[:LONGEST_NAME].decode(errors="ignore")
    name = name.lstrip(". ~$").rstrip(". ")
    is_reserved = RESERVED.fullmatch(name) or uploads.TEMPLATES.fullmatch(name)  # or an import would skip it
    return f"{name.replace('.', ' ')} (1)" if is_reserved else name if folded(name) else "Untitled"


def _fit_folder(folder: str) -> str:
    return "".join(f"{_fit(part)}/" for part in folder.split("/") if part)


class _Export:
    def __init__(self, viewer: Viewer, archive: ZipFile) -> None:
        self.viewer, self.archive = viewer, archive
        self.names: set[str] = set()
        self.pictures: dict[int, tuple[str, str]] = {}  # each one's file name and digest, by id
        headers = viewer.campaign.journal.order_by("pk").only("campaign", "folder", *journal_access.HEADER)
        self.paths = {
            entry.pk: _fit_folder(self._filing(entry, "folder") or "") + self._unique(entry.title, ".md")
            for entry in journal_access.readable(viewer, headers)
        }
        self.root = paths.top_folder(self.paths.values())

    def _filing(self, entry: JournalEntry, key: str) -> Any:
        """A folder, a tag, an alias or the name of a picture's file can give a secret away."""
        return getattr(entry, key) if journal_access.may_edit(self.viewer, entry) else None

    def _unique(self, name: str, suffix: str) -> str:
        """Unique in the whole zip, so that a link needs no folder."""
        name = _fit(name)
        tries = (f"{name}{f' ({number})' * (number > 1)}{suffix}" for number in count(1))
        name = next(each for each in tries if folded(each) not in self.names)
        self.names.add(folded(name))
        return name

    def write(self, progress: Progress) -> None:
        ids = list(self.paths)
        for start in range(0, len(ids), AT_ONCE):
            batch = self.viewer.campaign.journal.filter(pk__in=ids[start : start + AT_ONCE]).order_by("pk")
            leading = links.targets(self.viewer, entries := journal_access.readable(self.viewer, batch))
            for done, entry in enumerate(entries, start):
                progress.report("Writing the journal", done, len(ids))
                self.archive.writestr(self.paths[entry.pk], self._file(entry, leading[entry.pk]))

    def _picture(self, pk: int, name: str) -> tuple[str, str]:
        if pk not in self.pictures:
            content = bytes(Picture.objects.get(pk=pk).content)
            self.pictures[pk] = self._unique(name, ".webp"), stamps.digest(content)
            self.archive.writestr(f"{ATTACHMENTS}/{self.pictures[pk][0]}", content, ZIP_STORED)
        return self.pictures[pk]

    def _pictures(self, entry: JournalEntry) -> dict[str, tuple[str, str]]:
        """Each one's file and digest, by the name that the text knows it by."""
        ids, found = journal_access.pictures_for(self.viewer, entry), {}
        names = self._filing(entry, "file_names") or [""] * len(ids)
        for place, (pk, name) in enumerate(zip(ids, names, strict=True), 1):
            file = self._picture(pk, paths.stem(name) or f"{entry.title} {place}")
            name = name if name and name not in names[place:] else file[0]
            found[f"{place} {name}" if name in found else name] = file
        return found

    def _pdf(self, entry: JournalEntry) -> tuple[str, str]:
        name, digest = self._unique(entry.title.removesuffix(".pdf"), ".pdf"), stamps.hasher()
        with self.archive.open(ZipInfo(f"{ATTACHMENTS}/{name}", time.localtime()[:6]), "w") as file:  # uncompressed
            for piece in pdfs.content(entry):
                file.write(piece)
                digest.update(piece)
        return name, digest.hexdigest()

    def _file(self, entry: JournalEntry, leading: links.Targets) -> str:
        text, path = links.text_as_read(self.viewer, entry, leading), self.paths[entry.pk]
        if not journal_access.may_edit(self.viewer, entry):  # that text calls each target by its title
            leading = {folded(target.title): target for target in leading.values()}
        pictures, pdf = self._pictures(entry), self._pdf(entry) if entry.pdf else (None, None)
        files = [file for file, _ in pictures.values()]
        targets = {
            name: self.paths[to.id][:-3] for name, to in leading.items() if to.type == "entry" and to.id in self.paths
        }
        body = _Rewording(text, targets, list(pictures), files)
        added = "".join(f"\n\n![[{name}]]" for name in (*body.unplaced, pdf[0]) if name)
        secret = self._filing(entry, "secret_pictures") or []
        in_file: dict[str, Any] = {
            "title": entry.title,
            "text": text,
            "kind": entry.kind,
            "folder": self._filing(entry, "folder") or "",
            "tags": self._filing(entry, "tags") or [],
            "aliases": self._filing(entry, "aliases") or [],
            "due": entry.due if self.viewer.is_keeper else None,
            "pictures": merging.pictures_value([(name, digest) for name, (_, digest) in pictures.items()]),
            "pdf": pdf[1],
        }
        here = stamps.entry_values(entry) if self.viewer.is_keeper else in_file  # a digest could confirm a guess
        folder_by_path = paths.without_ids(path.removeprefix(self.root).rpartition("/")[0])
        properties: dict[str, Any] = {
            **{key: in_file[key] for key in ("kind", "tags", "aliases")},
            "due": "" if in_file["due"] is None else clock.to_date(in_file["due"]).isoformat(),
            "endtimes-title": entry.title * (notes.title_of(path) != entry.title),
            "endtimes-folder": in_file["folder"] * (folder_by_path != in_file["folder"]),
            "endtimes-pdf": pdf[0],
            "endtimes-pictures": _flat(dict(zip(pictures, files, strict=True))),
            "endtimes-secret-pictures": [name for name, pk in zip(pictures, entry.pictures) if pk in secret],  # noqa: B905
            "endtimes-links": _flat({name: to for name, to in targets.items() if name in body.relinked}),
            "endtimes-wording": _flat(body.as_written),
            "endtimes-added": added.strip(),
            "endtimes-stamp": stamps.stamp(stamps.identity(entry.campaign_id, entry.pk), in_file, here),
        }
        return _with_properties(front_matter.written(properties), body.text + added) + "\n"


class _Rewording:
    """A text whose links and pictures name the zip's files. `as_written` turns it back."""

    def __init__(self, text: str, targets: dict[str, str], names: list[str], files: list[str]) -> None:
        self.source, self.targets, self.names, self.files = text, targets, names, files
        self.as_written: dict[str, str] = {}
        self.relinked: set[str] = set()
        self.unplaced = list(files)
        found = sorted([*link_syntax.links_in(text), *link_syntax.embeds_in(text)], key=lambda link: link.start)
        self.text = NUMBERED.sub(self._numbered, link_syntax.replaced(text, found, self._link))

    def _kept(self, new: str, old: str) -> str:
        self.as_written |= {new: old} if new != old else {}
        return new

    def _embed(self, place: int, *parts: str) -> str:
        file = self.files[place - 1]
        self.unplaced = [each for each in self.unplaced if each != file]
        return f"![[{'|'.join(filter(None, (file, *parts)))}]]"

    def _numbered(self, found: re.Match[str]) -> str:
        if int(found[2]) > len(self.files):
            return found[0]
        return self._kept(self._embed(int(found[2]), *found[1].split(embeds.WIDTH)), found[0])

    def _link(self, link: WrittenLink) -> str:
        old = new = self.source[link.start : link.end]
        if link.is_picture and (place := embeds.place_of(link.path, self.names)):
            new = self._embed(place, link.words, link.width)
        elif not link.is_picture and (path := self.targets.get(link.path)) and not _reaches(link, old, path):
            self.relinked.add(link.path)
            target = path.rpartition("/")[2] + (link.heading and f"#{link.heading}")
            new = "!" * old.startswith("!") + f"[[{target}|{link.words}]]"
        in_table = self.source.startswith("|", self.source.rfind("\n", 0, link.start) + 1)
        return self._kept(re.sub(r"(?<!\\)\|", r"\\|", new) if in_table and new != old else new, old)


def _reaches(link: WrittenLink, written: str, path: str) -> bool:
    """Obsidian forgives only a difference of case."""
    name = path.rpartition("/")[2]
    return f"/{link_syntax.folded_path(path)}".endswith(f"/{link.path}") and name.casefold() in written.casefold()


def _flat(pairs: dict[str, str]) -> list[str]:
    """Obsidian shows a list as a property, but not a mapping."""
    return [each for pair in pairs.items() for each in pair]


def _with_properties(lines: str, text: str) -> str:
    """The text's own front matter joins ours, unless the two could not be told apart again."""
    own = FrontMatter(text)
    joined = f"---\n{lines}{text[4:]}"
    ours = any(key in notes.PROPERTIES or key.startswith("endtimes-") for key in own.found)
    if text.startswith("---\n") and front_matter.PROPERTY.match(own.lines) and not ours:
        return joined
    return f"---\n{lines}---\n{text}"
