"""Reading an upload's files, each as the entry or the NPC that it would become."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any

from msgspec.structs import replace

from campaigns.journal import embeds, link_syntax, markdown
from campaigns.journal.secret_passages import known_passages, tidied
from campaigns.journal.vault import paths
from campaigns.journal.vault.front_matter import FrontMatter
from campaigns.journal.vault.paths import Finder
from campaigns.journal.vault.uploads import CAUSES, File, Upload
from campaigns.progress import Progress
from rules.core import clock
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.world import World
from sheets.fields import LONGEST_LINE, LONGEST_NAME, LONGEST_PROSE
from sheets.formats import recognise
from sheets.formats.node import storable
from sheets.formats.reading import Imported

FIGURE = re.compile(r"\d[\d/+.dD-]*|[•●⬤]+")
FEWEST_FIGURES, LONGEST_LABEL = 4, 20  # a stat block has so many figures in a row, with few letters between
WIKI_LINK = re.compile(r"(!?\[\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]\])")
ADDRESS = re.compile(r"\[\[[^\[\]]*+\]\]|\]\([^()]*+\)")
MOST_NAMES = 50  # tags, or aliases
KIND_KEYS = ("kind", "type", "category")
PROPERTIES = ("kind", "tags", "tag", "aliases", "alias", "due")  # those that are read even beside our own


@dataclass(eq=False)
class Note:
    file: File
    title: str
    text: str = ""
    kind: str | None = None  # None: its folder decides
    folder: str | None = None  # None: its path decides
    tags: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    due: int | None = None
    pictures: dict[str, File | None] = field(default_factory=dict)  # by the name in the text. None: it was not sent.
    secret_pictures: list[str] = field(default_factory=list)  # by name, besides those that its text makes so
    pdf: File | None = None
    character: Imported | None = None
    wants: str = ""  # if it is a character
    stamp: str = ""  # if we exported it: see `stamps`
    addresses: dict[str, str] = field(default_factory=dict)  # for each link's path, where the file says that it leads
    remarks: list[str] = field(default_factory=list)


def read(upload: Upload, world: World, progress: Progress) -> list[Note]:
    """A picture or a PDF that no text holds is an entry of its own. Adds what cannot be read to `upload.skipped`."""
    others = [file for file in upload.files if file.sort != "text"]
    finder, notes = Finder((file.path, file) for file in others), []
    root = paths.root_of(file.path for file in upload.files)
    for file in progress.through("Reading the files", upload.files, len(upload.files)):
        if file.sort == "text":
            try:
                notes.append(_note(file, finder, root, world))
            except Refusal as refusal:
                upload.skipped[file.path] = str(refusal)
    held = {file.path for note in notes for file in (*note.pictures.values(), note.pdf) if file}
    titles = {link_syntax.folded(note.title) for note in notes}
    return notes + [_holder(file, titles) for file in others if file.path not in held]


def title_of(path: str) -> str:
    return paths.shortened(paths.without_ids(paths.stem(path)), LONGEST_NAME)


def _holder(file: File, titles: set[str]) -> Note:
    """Beside `Letter.md`, the entry for `Letter.pdf` keeps its ending, so that `[[Letter]]` still means the text."""
    name, title = paths.shortened(file.name, LONGEST_NAME), title_of(file.path)
    note = Note(file, name) if link_syntax.folded(title) in titles else Note(file, title, aliases=[name])
    if file.sort == "pdf":
        note.pdf = file
    else:
        note.pictures = {file.name: file}
    return note


def _decoded(content: bytes) -> str:
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Refusal(f"Line {line} is not UTF-8 text. Save the file as UTF-8.") from None
    if "\0" in text:
        raise Refusal("It is not plain text.")
    return storable(text.lstrip("\ufeff"))


def _note(file: File, finder: Finder[File], root: str, world: World) -> Note:
    matter = FrontMatter(_decoded(file.read()))
    if "excalidraw-plugin" in matter.found:
        raise Refusal(CAUSES["excalidraw"])
    note = Note(file, title_of(file.path), kind=matter.take_if(KIND_KEYS, paths.kind_called))
    is_a_scene = _is_a_scene(note, matter)
    note.tags = _fitted(note, "tags", [tag.lstrip("# ") for tag in _listed(matter, ("tags", "tag"), r",|\s")])
    note.aliases = _fitted(note, "aliases", _listed(matter, ("aliases", "alias"), ","))
    note.due = matter.take_if(["due"], _game_time)
    if note.due is None and matter.values("due"):
        note.remarks.append("Its due time is left out. Write it as 1926-10-31 23:00.")
    if len(paths.without_ids(paths.stem(file.path))) > LONGEST_NAME:
        note.remarks.append(f"Its title is cut to {LONGEST_NAME} characters.")
    _read_own_properties(note, matter, finder)
    if not file.size:
        note.remarks.append("The file is empty.")
    if not note.stamp:
        _read_stat_block(note, root, world, is_a_scene=is_a_scene)
    if note.character:
        if len(wants := " ".join(", ".join(matter.values("wants")).split())) <= LONGEST_LINE:
            note.wants = wants
            matter.take("wants")
        matter.taken -= {"aliases", "alias", "due"}  # a sheet has no field for these, so they stay in its notes
        note.text = whole if len(whole := matter.rest().strip()) <= LONGEST_PROSE else note.text
    _find_pictures(note, finder)
    return note


def _is_a_scene(note: Note, matter: FrontMatter) -> bool:
    """By its front matter, or else its own folder. `Scenes` is no kind, since `Clues/Scenes` holds clues."""
    if matter.take_if(KIND_KEYS, lambda value: paths.words_of(value) == "scene" or None):
        return True
    return note.kind is None and paths.words_of(PurePosixPath(note.file.path).parent.name) == "scenes"


def _listed(matter: FrontMatter, keys: tuple[str, ...], between: str) -> list[str]:
    """People write a list, or one line with commas."""
    return [
        piece.strip()
        for key in keys
        for value in matter.take(key)
        for piece in ([value] if matter.is_list(key) else re.split(between, value))
    ]


def _fitted(note: Note, what: str, names: list[str]) -> list[str]:
    names = list(dict.fromkeys(" ".join(name.split()) for name in names if name.strip()))
    kept = [name for name in names if len(name) <= LONGEST_NAME][:MOST_NAMES]
    if kept != names:
        note.remarks.append(f"Some {what} are left out. There is room for {MOST_NAMES}, of {LONGEST_NAME} characters.")
    return kept


def _game_time(value: str) -> int | None:
    with suppress(ValueError):
        return clock.from_date(datetime.fromisoformat(value).replace(tzinfo=None))
    return None


def _read_own_properties(note: Note, matter: FrontMatter, finder: Finder[File]) -> None:
    """Those in which `export` keeps what a file's name or Obsidian's links cannot hold. Also sets the text."""

    def one(key: str) -> str:
        return " ".join(matter.take(f"endtimes-{key}")).strip()

    def pairs(key: str) -> dict[str, str]:
        values = matter.take(f"endtimes-{key}")
        return dict(zip(values[::2], values[1::2], strict=False))

    note.stamp, note.title = one("stamp")[:400], paths.shortened(one("title"), LONGEST_NAME) or note.title
    note.folder = paths.shortened(one("folder"), LONGEST_LINE) or None
    if pdf := one("pdf"):
        note.pdf = finder.find(pdf, note.file.path)
    for name, address in pairs("pictures").items():
        note.pictures[name] = finder.find(address, note.file.path)
    note.secret_pictures = matter.take("endtimes-secret-pictures")
    note.addresses, as_written, added = pairs("links"), pairs("wording"), one("added")
    text = matter.rest()
    text = "".join(text.rsplit(added, 1)) if added and added in text else text
    pieces = [as_written.get(each, each) for each in WIKI_LINK.split(text.lstrip("\n").rstrip())]
    if (length := sum(map(len, pieces))) > LONGEST_PROSE:
        raise Refusal(f"It has {length:,} characters, and an entry holds {LONGEST_PROSE:,}. Split it.")
    note.text = "".join(pieces)


def _has_figures(text: str) -> bool:
    """Most texts have few, and looking for a stat block is slow."""
    gaps = FIGURE.split(ADDRESS.sub("", text))[1:-1]
    runs = groupby(gaps, lambda gap: sum(map(str.isalpha, gap[:200])) <= LONGEST_LABEL)
    return any(is_short and len(list(run)) >= FEWEST_FIGURES - 1 for is_short, run in runs)


def _is_a_being(sheet: Sheet) -> bool:
    """A door may have STR, SIZ and hit points."""
    return bool(sheet.attributes) or len(sheet.characteristics) >= FEWEST_FIGURES or "pow" in sheet.characteristics


def _is_headed_by_prose(note: Note, sheet: Sheet) -> bool:
    """`Tall, and tired.` above a block has been read as a name and an occupation."""
    in_common = set(link_syntax.folded(sheet.name).split()) & set(link_syntax.folded(note.title).split())
    return not in_common and f"{sheet.name}, {sheet.occupation}" in note.text


def _read_stat_block(note: Note, root: str, world: World, *, is_a_scene: bool) -> None:
    """A scene, a place, a clue or a handout stays one, and so does a text with several blocks: none is one person."""
    if not _has_figures(note.text):
        return
    try:
        characters = [each for each in recognise.read(note.text, world).characters if _is_a_being(each.sheet)]
    except Refusal:
        return
    kind = note.kind or paths.kind_of_folder(note.file.path.removeprefix(root).rpartition("/")[0])
    if len(characters) == 1 and kind in (None, "note") and not is_a_scene:
        note.character = characters[0]
        if _is_headed_by_prose(note, characters[0].sheet):
            note.character.sheet = replace(note.character.sheet, occupation="")
    elif characters:
        note.remarks.append("It stays an entry, with its stat blocks as text. For an NPC, give a block its own file.")


def _find_pictures(note: Note, finder: Finder[File]) -> None:
    """An NPC has only a portrait, which the players may come to see: its first picture that is no secret."""
    embedded = link_syntax.embeds_in(note.text)
    if note.character and embedded:
        secrets = known_passages(text := tidied(note.text))
        embedded = [it for it in link_syntax.embeds_in(text) if not any(s.start <= it.start < s.end for s in secrets)][
            :1
        ]
    listed = list(note.pictures)
    for path in dict.fromkeys(embed.path for embed in embedded):
        if not embeds.place_of(path, listed):
            file = finder.find(path, note.file.path)
            name = file.name if file else path.rpartition("/")[2]
            note.pictures[name if note.pictures.get(name, file) is file else path] = file  # namesakes need their paths
    if len(note.pictures) > (most := len(markdown.PLACES)):
        note.pictures = dict(list(note.pictures.items())[:most])
        note.remarks.append(f"An entry holds {most} pictures. The rest have entries of their own.")


def filing(note: Note, path: str, root: str) -> dict[str, Any]:
    """Its kind and folder. `root` is the part of the path that stands for the whole vault."""
    folder = paths.without_ids(path.removeprefix(root).rpartition("/")[0])
    return {
        "kind": note.kind or paths.kind_of_folder(folder) or ("note" if note.file.sort == "text" else "handout"),
        "folder": note.folder or paths.shortened(folder, LONGEST_LINE),
    }
