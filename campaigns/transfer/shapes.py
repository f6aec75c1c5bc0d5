"""A campaign's export, as types. Reading one checks it against them. See docs/export.md."""

from datetime import datetime
from typing import Annotated, Any, Literal, TypedDict

from msgspec import Meta, Struct, convert

from campaigns.journal.entry_notes import LONGEST_NOTE
from campaigns.log.details import EventDetails
from rules.core.fight import Fight
from rules.core.things import Stash
from sheets.fields import LONGEST_LINE, LONGEST_PROSE, MOST_STORED_ROWS
from sheets.formats.own import NO_NUL, Count, Export, Exported, Name, Time

Slug = Annotated[str, Meta(pattern=r"^[a-z-]{1,40}$")]
Line = Annotated[str, NO_NUL, Meta(max_length=LONGEST_LINE)]
Prose = Annotated[str, NO_NUL, Meta(max_length=LONGEST_PROSE)]
Bound = dict[str, tuple[Literal["entry", "character"], int]]  # where a text's links lead, by path


class Person(Struct):
    id: int
    name: Annotated[str, NO_NUL, Meta(max_length=150)]


class Seated(Exported, kw_only=True):
    player: int | None = None
    shown: bool = False
    shared: bool = False
    status: Literal["active", "archived", "retired", "dead"] = "active"
    met: Count | None = None
    links: dict[str, Bound] = {}  # by field


class Horror(Struct, omit_defaults=True):
    name: Name
    cost: Line
    mythos: bool
    told: Line
    loss: Annotated[int, Meta(ge=0, le=10)] | None = None


Reader = Annotated[str, Meta(pattern=r"^(all|[0-9]{1,18})(\.[0-9]{1,18})?$")]


class Lesson(TypedDict):
    seq: Count
    clock: Time
    session: Count
    shown_by: int | None


class Note(TypedDict):
    author: int
    by_keeper: bool
    clock: Time
    text: Annotated[str, NO_NUL, Meta(max_length=LONGEST_NOTE)]


class Entry(Struct):
    id: int
    author: int
    clock: Time
    title: Name
    text: Prose
    pictures: list[int]
    audience: Literal["keepers", "chosen", "all"]
    readers: list[int]
    deleted: bool
    kind: Literal["note", "place", "clue", "handout"] = "note"
    folder: Line = ""
    tags: list[Name] = []
    aliases: list[Name] = []
    secret_pictures: list[int] = []
    picture_names: dict[int, Line] = {}
    links: Bound = {}
    seq: Count = 0
    due: Time | None = None
    pdf: Annotated[list[int], Meta(max_length=100)] = []
    learned: dict[Reader, Lesson] | None = None  # None: see the log
    notes: dict[Count, Note] = {}


class SourceFile(Struct):
    seq: Count
    entry: int | None
    character: int | None
    path: Prose
    root: Prose
    stamp: Prose
    base: dict[str, tuple[str, str]]
    pictures: dict[str, tuple[str, int]]

    def __post_init__(self) -> None:
        if (self.entry is None) == (self.character is None):
            raise ValueError("It must name either an entry or a character")


class Piece(Struct):
    id: int
    content: bytes


class Session(Struct):
    id: int
    number: Annotated[int, Meta(ge=1, le=2**30)]
    title: Name
    previously: Prose
    links: Bound = {}


class Asked(Struct):
    id: int
    seq: Count
    character: int
    action: Slug
    inputs: dict[str, Any]
    label: Line
    for_keeper: bool
    open: bool
    begun: dict[str, Any] = {}

    def __post_init__(self) -> None:
        if self.begun:
            convert(self.begun.get("dice"), list[Count])


class Changed(Struct, array_like=True):
    kind: Literal["character", "campaign", "member", "event", "request", "entry", "session"]
    record: int
    path: Annotated[str, NO_NUL]
    before: Any
    after: Any

    def __post_init__(self) -> None:
        self.path = self.path[:LONGEST_LINE]  # SQLite stores a longer one than its column says, and Postgres does not


class Marks(TypedDict, total=False):
    replaced: bool
    rationalized: bool
    regained: int


class Logged(Struct):
    id: int
    seq: Count
    action: Slug
    title: Name
    member: int
    character: int | None
    cites: int | None
    answers: int | None
    marks: dict[int, Marks]
    audience: Literal["public", "private", "secret", "keepers"]
    undone: bool
    clock: Time
    scene: Count
    session: Count
    created: Annotated[datetime, Meta(tz=True)]
    story: EventDetails  # `Event.details`
    changes: list[Changed]
    folded: bool = False


class StoppedJump(Struct, forbid_unknown_fields=True):
    until: Annotated[datetime, Meta(tz=False)]
    ends_scene: bool


class StoppedDowntime(Struct, forbid_unknown_fields=True):
    weeks: Count
    played: Count
    care: list[dict[str, int | str | bool]]


class Figures(TypedDict, total=False):
    """The parts of an event's own result that pages compute with."""

    roll: int
    session: Count
    previously: Count
    saves: Count
    first_save: Count
    last_save: Count
    entry: int
    event: int
    picture: int
    quotation: Prose
    message: Prose
    recipient: str | None
    character: int
    characters: list[int]
    due: list[int]
    stopped: dict[str, Any]  # one of the two above


class CampaignExport(Export, kw_only=True):
    name: Name
    options: dict[str, Any]
    rulebook: str = ""  # its preset
    house_rules: dict[str, Any] = {}
    session: Annotated[int, Meta(ge=1, le=2**30)]
    playing: bool
    seq: Annotated[int, Meta(ge=0, le=2**30)]
    horrors: Annotated[list[Horror], Meta(max_length=MOST_STORED_ROWS)]
    fight: Fight
    members: list[Person]
    characters: list[Seated]  # type: ignore[assignment]
    journal: list[Entry]
    requests: list[Asked]
    stash: Stash = Stash()
    sessions: list[Session] = []
    imported_files: list[SourceFile] = []
    pdf_pieces: list[Piece] = []
    events: list[Logged] = []
    pinned: int | None = None
    fallen_due: list[int] = []
    paused: Count | None = None
    showing: Annotated[dict[Count, Literal["all", "chosen"]], Meta(max_length=MOST_STORED_ROWS)] = {}
