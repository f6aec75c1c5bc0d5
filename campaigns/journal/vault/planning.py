"""Working out a whole import without the lock: its merges, its pictures, and the rows that it will write."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import msgspec

from campaigns.engine import size_limits
from campaigns.journal import link_index
from campaigns.journal.link_syntax import folded, folded_path
from campaigns.journal.vault import matching, merging, notes
from campaigns.journal.vault.merging import Answer, Merge, Source
from campaigns.journal.vault.paths import Finder
from campaigns.journal.vault.stamps import digest
from campaigns.journal.vault.uploads import UNREADABLE, File, Upload
from campaigns.models import ImportedFile, JournalEntry, PdfPiece, Seat
from campaigns.progress import UNWATCHED, Progress
from campaigns.visibility.viewer import Viewer
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from sheets.fields import LONGEST_LINE
from sheets.formats.reading import Imported
from sheets.models import Character, Picture
from sheets.pictures import Unreadable, each_as_stored

MOST_NPCS = 300
UNSHARED: dict[str, Any] = {"audience": JournalEntry.Audience.KEEPERS, "readers": [], "learned": {}}


@dataclass
class Step:
    """One file that the import takes something from, or whose question it answers."""

    merge: Merge
    after: JournalEntry | Seat  # unsaved: the record as it will be
    file: ImportedFile
    links: list[link_index.LinkRow]
    targets: list[Merge | None] = field(default_factory=list)  # of each link, if that file came too


class Plan:
    """With `store`, pictures and PDFs are saved as it goes, each in a transaction of its own."""

    def __init__(self, viewer: Viewer, upload: Upload, *, store: bool, progress: Progress = UNWATCHED) -> None:
        self.viewer, self.upload, self.store, self.progress = viewer, upload, store, progress
        self.merges: list[Merge] = []
        self.steps: list[Step] = []
        self._pictures: list[int] = []
        self._pieces: list[int] = []

    def work_out(self, answers: dict[str, Answer], otherwise: Answer | None = None) -> None:
        """`answers` says, by a file's path, which side wins where both have changed."""
        campaign = self.viewer.campaign
        matches = matching.matched(campaign, notes.read(self.upload, campaign.world, self.progress))
        self.merges = [merging.merged(each, answers.get(each.note.file.path, otherwise)) for each in matches]
        _require_few_npcs([each for each in self.merges if each.is_character and each.taken])
        self._store_pictures("pictures")
        self._store_pictures("portrait")
        for merge in self.progress.through("Working out the changes", list(self.merges), len(self.merges)):
            try:
                self.steps += [self._step(merge)] if merge.outcome in ("new", "updated", "kept") else []
            except Refusal as refusal:
                self.upload.skipped[merge.path] = str(refusal)
                self.merges.remove(merge)
        self._find_links()
        self._mention_namesakes()

    def discard(self) -> None:
        """For an import that has not happened after all."""
        for model, ids in (Picture, self._pictures), (PdfPiece, self._pieces):
            for pk in ids:
                model.objects.filter(pk=pk).only("pk").delete()

    def _store_pictures(self, key: str) -> None:
        """Each is decoded once, however many texts have it, and not at all if an earlier import has it."""
        is_portrait = key == "portrait"
        rows = self.viewer.campaign.imported_files.filter(entry__isnull=is_portrait)
        ids = {content: id for known in rows.values_list("pictures", flat=True) for content, id in known.values()}
        wanted = [source for each in self.merges if key in each.taken for source in each.pictures if source.file]
        fresh = {each.digest: each.file for each in wanted if each.file and each.digest and each.digest not in ids}
        causes = {"": UNREADABLE}
        contents = each_as_stored((file.read() for file in fresh.values()), portrait=is_portrait)
        stage = "Reading portraits" if is_portrait else "Reading pictures"
        for content, stored in zip(self.progress.through(stage, fresh, len(fresh)), contents, strict=True):
            if isinstance(stored, Unreadable):
                causes[content] = stored.cause
            elif self.store:
                ids[content] = Picture.objects.create(content=stored).pk
                self._pictures.append(ids[content])
            else:
                ids[content] = 0
        for source in wanted:
            source.id = ids.get(source.digest)
            if source.file and source.id is None:
                self.upload.skipped[source.file.path] = causes[source.digest]

    def _store_pdf(self, file: File) -> list[int]:
        if not file.digest:
            raise Refusal(UNREADABLE)
        if b"%PDF-" not in next(file.pieces(1024), b""):
            raise Refusal("That is not a PDF.")
        if not self.store:
            return [0]
        earlier = len(self._pieces)
        for piece in file.pieces(PdfPiece.SIZE):
            self._pieces.append(self.viewer.campaign.pdf_pieces.create(content=piece).pk)
        return self._pieces[earlier:]

    def _step(self, merge: Merge) -> Step:
        match, values = merge.match, {key: merge.in_file[key] for key in merge.taken}
        if cause := self.upload.skipped.get(merge.path):  # a picture by itself, which could not be read
            raise Refusal(cause)
        pictures = [each for each in merge.pictures if each.id is not None]
        after = self._seat(merge, values, pictures) if merge.is_character else self._entry(merge, values, pictures)
        here = merging.values_here(after)
        base = merge.base | {key: [digest(merge.in_file[key]), digest(here[key])] for key in merge.taken}
        stored = {folded_path(each.name): [each.digest, each.id] for each in pictures}
        if match.earlier and not {"pictures", "portrait"} & values.keys():
            stored = match.earlier.pictures
        where = {"campaign": self.viewer.campaign, "path": match.path, "root": match.root, "stamp": match.note.stamp}
        encoded = msgspec.Raw(msgspec.json.encode(base))  # it is only stored, and is a sixth of the size so
        return Step(merge, after, ImportedFile(**where, base=encoded, pictures=stored), link_index.rows_for(after))

    def _entry(self, merge: Merge, values: dict[str, Any], pictures: list[Source]) -> JournalEntry:
        note, campaign, entry = merge.match.note, self.viewer.campaign, merge.record
        if isinstance(entry, JournalEntry):
            entry.refresh_from_db(fields=["public_text"])  # now, and not under the lock
        else:
            entry = JournalEntry(campaign=campaign, author=self.viewer.member, by_keeper=True, clock=campaign.clock)
        if values and entry.deleted:
            values = values | UNSHARED | {"deleted": False}
        if "pictures" in values:
            names = {str(each.id): each.name[-LONGEST_LINE:] for each in pictures}
            values = values | {"pictures": [each.id for each in pictures], "picture_names": names}
            secret = [each.id for each in pictures if each.name in note.secret_pictures]
            entry.secret_pictures = list(dict.fromkeys(entry.secret_pictures + secret))
        if "pdf" in values and note.pdf:
            values = values | {"pdf": self._store_pdf(note.pdf)}
        return entry.foresee(entry.document() | values)

    def _seat(self, merge: Merge, values: dict[str, Any], pictures: list[Source]) -> Seat:
        read = merge.match.note.character
        seat = Seat(campaign=self.viewer.campaign, kind=Seat.Kind.NPC, deleted=True)
        seat.character = Character(
            pk=merge.record.pk if merge.record else None,
            sheet=Sheet("", mp_since=read.sheet.mp_since if read else None),
        )
        document = (merge.record or seat).document()
        if values and document["deleted"]:
            values = values | {"deleted": False, "shown": False}
        if "portrait" in values:
            values = values | {"portrait": pictures[0].id if pictures else None}
        seat.assign(document | values)
        if read and merge.outcome == "new":
            merge.match.note.remarks += _about_figures(read)
        return seat

    def _find_links(self) -> None:
        """A link leads to the file that it means, even if its entry has another title or an older namesake."""
        finder = Finder(named for merge in self.merges for named in _names(merge))
        aliases = Finder((alias, merge) for merge in self.merges for alias in merge.match.note.aliases)
        for step in self.steps:
            for link in step.links:
                address = step.merge.match.note.addresses.get(link.path, link.path)
                step.targets.append(finder.find(address, step.merge.path) or aliases.find(address, ""))

    def _mention_namesakes(self) -> None:
        here = {folded(name.words) for name in link_index.names_known_to(self.viewer) if not name.is_alias}
        for merge in self.merges:
            if merge.outcome == "new" and folded(merge.title) in here:
                merge.match.note.remarks.append("Something of this name is here already. Both are kept.")


def _about_figures(read: Imported) -> list[str]:
    """The file gives the name, and all its prose is kept, so what the reader says of those is beside the point."""
    doubts = [doubt.text for doubt in read.doubts if doubt.about != "name"]
    return doubts + [each for each in read.notes if "keeper's notes" not in each]


def _names(merge: Merge) -> Iterator[tuple[str, Merge]]:
    file = merge.match.note.file
    yield file.path, merge
    if file.sort == "text":
        yield file.path.rpartition(".")[0], merge


def _require_few_npcs(merges: list[Merge]) -> None:
    if len(merges) > MOST_NPCS:
        raise Refusal(f"One import takes at most {MOST_NPCS} NPCs. Bring this in a folder at a time.")
    if sum(len(msgspec.json.encode(each.in_file)) for each in merges) > size_limits.MOST:
        raise Refusal(size_limits.TOO_LARGE)
