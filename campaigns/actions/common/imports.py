"""Bringing characters in from files. They are read, and their portraits encoded, before the lock is taken."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any, NamedTuple
from zlib import crc32

from msgspec.structs import replace
from rest_framework.exceptions import ValidationError
from rest_framework.serializers import Field

from campaigns.actions.common.characters import PRIVATE, take_seats
from campaigns.engine.action import Action, Who
from campaigns.engine.action_parts import NO_ROLL, InLog
from campaigns.engine.context import ActionContext
from campaigns.models import Event, Seat
from campaigns.transfer.corrections import Correction, corrected
from campaigns.visibility.viewer import Viewer
from rules.core.refusal import Refusal
from rules.core.sheet import plain
from sheets.fields import Json, Strict
from sheets.formats import recognise
from sheets.formats.reading import Imported, check_count
from sheets.models import Character, Picture
from sheets.pictures import Unreadable, as_stored

# By a character's place among those found, from 0, or by its `Found.key`.
Corrections = Mapping[int | str, Correction]


class Found(NamedTuple):
    key: str  # from its name as it was read, so a correction stays with it when the paste is edited
    character: Imported
    left_out: bool


@dataclass
class Arrivals:
    characters: list[Imported] = field(default_factory=list)  # those that will be saved
    found: list[Found] = field(default_factory=list)
    formats: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # notes that are not about any particular character

    @property
    def all_notes(self) -> list[str]:
        """The doubts come first."""
        prefixes = [f"{each.sheet.name}: " * (len(self.characters) > 1) for each in self.characters]
        pairs = list(zip(prefixes, self.characters, strict=True))
        doubts = [prefix + doubt.text for prefix, each in pairs for doubt in each.doubts]
        return doubts + self.notes + [prefix + note for prefix, each in pairs for note in each.notes]


def read(
    viewer: Viewer,
    sources: list[tuple[str, Any]],
    *,
    edition: int | None = None,
    kind: Any = None,
    corrections: Corrections | None = None,
) -> Arrivals:
    """`sources` are each a file's name, or "" for a paste, and its content."""
    arrivals = Arrivals()
    for name, content in sources:
        try:
            reading = recognise.read(content, viewer.campaign.world, edition=edition)
            check_count(len(arrivals.characters) + len(reading.characters))
            if not reading.characters:
                raise Refusal("There is no character in it.")
        except Refusal as refusal:
            raise ValidationError({"file": [f"{name}: {refusal}"]} if name else {"text": [str(refusal)]}) from None
        arrivals.characters += reading.characters
        arrivals.formats += [reading.format] * (reading.format not in arrivals.formats)
        arrivals.notes += [f"{name}: " * (len(sources) > 1 and bool(name)) + note for note in reading.notes]
    arrivals.found = _found(viewer, arrivals.characters, corrections or {})
    arrivals.characters = [each.character for each in arrivals.found if not each.left_out]
    _encode_portraits(arrivals.characters)
    notes = "the keeper's notes"  # only these words, since a note may quote the user's own
    for each in arrivals.characters:
        each.notes[:] = [note.replace(notes, viewer.campaign.worded(notes)) for note in each.notes]
        each.kind = (kind or each.kind) if viewer.is_keeper else "pc"
        if viewer.is_keeper and _is_someones(each):
            each.notes.append("It has private notes, so it is yours until you hand it to its player.")
    return arrivals


def _found(viewer: Viewer, characters: list[Imported], corrections: Corrections) -> list[Found]:
    if beyond := [place for place in corrections if isinstance(place, int) and place >= len(characters)]:
        raise ValidationError({"corrections": [f"There is no character {beyond[0]}: they count from 0."]})
    found: list[Found] = []
    namesakes: Counter[str] = Counter()
    for place, each in enumerate(characters):
        namesakes[name := each.sheet.name] += 1
        key = f"{crc32(name.encode()):x}x{namesakes[name]}"
        correction = corrections.get(place) or corrections.get(key)
        try:
            character = corrected(each, correction, viewer.campaign.world) if correction else each
        except Refusal as refusal:
            raise ValidationError({"corrections": [f"{name}: {refusal}"]}) from None
        found.append(Found(key, character, bool(correction and correction.leave_out)))
    return found


def _encode_portraits(characters: list[Imported]) -> None:
    """Encode each distinct portrait once, even if several characters share it."""
    sharing = defaultdict(list)
    for each in characters:
        if each.portrait:
            sharing[each.portrait].append(each)
    for portrait, theirs in sharing.items():
        try:
            stored, notes = as_stored(BytesIO(portrait), portrait=True), []
        except Unreadable as refusal:
            stored, notes = None, [f"The portrait is left out. {refusal.cause}"]
        for each in theirs:
            each.portrait = stored
            each.notes += notes


def _is_someones(imported: Imported) -> bool:
    """A PC with private notes must have a player. Otherwise anyone could claim it and read them."""
    return imported.kind == "pc" and bool(imported.sheet.private_notes)


def _seat(viewer: Viewer, imported: Imported) -> Seat:
    """A player's imports belong to that player. A keeper's have no player, unless `_is_someones` requires one."""
    player = None if viewer.is_keeper and not _is_someones(imported) else viewer.member
    tags = imported.tags if viewer.is_keeper else []
    return Seat(campaign=viewer.campaign, kind=imported.kind, player=player, in_play=imported.in_play, tags=tags)


def previewed(viewer: Viewer, arrivals: Arrivals) -> list[Json]:
    """The JSON of each imported character as it would be saved, but with no id."""
    here = set(map(plain, Seat.objects.filter(viewer.seen).values_list("character__name", flat=True)))
    seats = [_seat(viewer, each) for each in arrivals.characters]
    for seat, each in zip(seats, arrivals.characters, strict=True):
        seat.character = Character(sheet=each.sheet)
        if plain(each.sheet.name) in here:
            each.notes.append("There is a character of this name here already. Both will be kept.")
    return [viewer.character(seat) for seat in seats]


class AlreadyRead(Field):
    def to_internal_value(self, data: Arrivals) -> Arrivals:
        return data


class ArrivalInputs(Strict):
    arrivals = AlreadyRead()


def bring_in(context: ActionContext, *, arrivals: Arrivals) -> None:
    if not arrivals.characters:
        raise Refusal("Every character is left out, so there is nothing to import.")
    portraits = dict.fromkeys(each.portrait for each in arrivals.characters)
    ids = {content: Picture.objects.create(content=content).pk if content else None for content in portraits}
    newcomers = [
        (_seat(context.viewer, each), replace(each.sheet, portrait=ids[each.portrait])) for each in arrivals.characters
    ]
    take_seats(context, *newcomers)
    context.play.result["characters"] = list(context.actors)
    if context.viewer.is_keeper:
        context.audience = Event.Audience.KEEPERS


IMPORT = Action(
    "import-characters",
    "Import",
    bring_in,
    ArrivalInputs,
    on_character=False,
    who=Who.MEMBER,
    audience=PRIVATE,
    is_edit=True,
    own_url=True,
    roll=NO_ROLL,
    log=InLog("edits"),
)
