"""Our own JSON, as far as it holds characters. A campaign's export has all of this, and more. See docs/export.md."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import UNSET, Meta, Struct, field

from rules.core.refusal import Refusal
from rules.core.sheet import CHARACTERISTICS, Sheet
from rules.core.world import Options, World
from rules.registry import RULESETS
from sheets.fields import LONGEST_NAME, first_fault
from sheets.formats.node import Node
from sheets.formats.reading import Imported, Reading, check_count
from sheets.registry import sheet_type
from sheets.representation import effects_json
from sheets.serializers import SheetSerializer

FORMAT = 2
T = TypeVar("T")
Count = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Time = Annotated[int, Meta(ge=-(2**53), le=2**53)]  # an undo can take the clock off either end of the calendar
NO_NUL = Meta(pattern=r"^[^\x00]*$")  # which Postgres cannot store
Name = Annotated[str, NO_NUL, Meta(max_length=LONGEST_NAME)]
ROW_ID = re.compile(r"[^/.\x00]{1,150}")
EFFECT_ID = re.compile(r"[^/\x00]+")  # it may hold the name of a horror or a task, as it was typed
RulesetKey: Any = Literal[tuple(RULESETS)]  # msgspec refuses any other


class Heading(Struct):
    format: int
    type: Literal["endtimes-characters", "endtimes-campaign"]


class Exported(Struct, kw_only=True):
    id: int
    kind: Literal["pc", "npc"]
    sheet: Any  # a Sheet, once it has been `checked`
    in_play: bool = True
    tags: Annotated[list[Name], Meta(max_length=20)] = []
    deleted: bool = False
    whole: bool = True  # False: whoever exported it could see only its name, portrait and description


class Export(Heading, kw_only=True):
    ruleset: RulesetKey
    clock: Time
    scene: Count
    characters: list[Exported]
    pictures: dict[int, bytes] = field(default_factory=dict)


def world_of(export: Export) -> World:
    """A stand-in for the exporting campaign's World. Dot sanity is on, so that every part of a sheet is checked."""
    return RULESETS[export.ruleset].world(now=export.clock, scene=export.scene, options=Options(dot_sanity=True))


def require_known(version: int) -> None:
    if version > FORMAT:
        raise Refusal(f"This export has format {version}, from a newer Endtimes. This one reads {FORMAT}: upgrade it.")


def converted(document: Any, kind: type[T], where: str = "$") -> T:
    """From JSON, or from its text."""
    try:
        if isinstance(document, bytes | msgspec.Raw):
            return msgspec.json.decode(document, type=kind)
        return msgspec.convert(document, kind, str_keys=True)
    except msgspec.ValidationError as error:
        fault, _, inside = str(error).partition(" - at `$")
        raise Refusal(f"The export is damaged at `{where}{inside.removesuffix('`')}`: {fault}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal(f"That is not a whole Endtimes export: {error}.") from None


def checked(document: Any, world: World, where: str) -> Sheet:
    """A file can be edited, so its sheet is checked as an edit would be."""
    sheet = converted(document, Sheet, where)
    try:
        faults = [f"{path} is no part of a sheet" for path in _stray(document, msgspec.to_builtins(sheet))]
        faults = faults or list(_faults(sheet, world))
    except (Refusal, LookupError, ValueError, ArithmeticError) as error:
        faults = [f"the rules cannot read {error}"]
    if faults:
        raise Refusal(f"The export is damaged at `{where}`: {faults[0][:200].removesuffix('.')}.")
    return sheet


def _stray(sent: Any, kept: Any, ids: re.Pattern[str] = ROW_ID) -> Iterator[str]:
    for key, value in sent.items() if isinstance(sent, dict) else ():
        if key not in kept or not ids.fullmatch(key):
            yield f"“{key}”"
        else:
            yield from _stray(value, kept[key], EFFECT_ID if key in ("effects", "secret_effects") else ROW_ID)


def _faults(sheet: Sheet, world: World) -> Iterator[str]:
    msgspec.json.encode(world.ruleset.renumbered(sheet, {}))
    effects_json(sheet.secret_effects, world)
    if sheet.characteristics.keys() - set(CHARACTERISTICS):
        yield "it has a characteristic that the rules do not"
    if sheet.game is not UNSET and world.ruleset.new_sheet("", world).game is UNSET:
        yield "“game” is no part of a sheet"
    yield from sheet_type(world).faults(sheet)
    words = ("name", "description", "wants", "private_notes", "keeper_notes", "san_loss")
    seen = sheet_type(world).json_to_check(sheet, world) | {key: getattr(sheet, key) for key in words}
    if seen["dot_sanity"]:
        del seen["dot_sanity"]["dots_owed"]  # play can add more than an edit may set
    if not (form := SheetSerializer(data=seen)).is_valid():
        yield first_fault(form.errors)


def recognises(document: Node) -> bool:
    return isinstance(document.value, dict) and str(document.value.get("type")).startswith("endtimes-")


def read(document: Node, world: World) -> Reading:
    require_known(converted(document.value, Heading).format)
    export = converted(document.value, Export)
    if export.ruleset != world.ruleset.key:
        raise Refusal(f"These characters are played under other rules: {RULESETS[export.ruleset].name}.")
    wanted = {index: each for index, each in enumerate(export.characters) if each.whole and not each.deleted}
    check_count(len(wanted))
    there = world_of(export)
    found = []
    for index, each in wanted.items():
        sheet = checked(each.sheet, there, f"$.characters[{index}].sheet")
        portrait = export.pictures.get(sheet.portrait or 0)
        sheet = msgspec.structs.replace(world.ruleset.carried_over(sheet, there, world), portrait=None)
        found.append(Imported(sheet, each.kind, [], portrait, in_play=each.in_play, tags=each.tags))
    notes = ["This is a whole campaign. Only its characters come in here: the list of games imports all of it."]
    return Reading("Endtimes", found, notes * (export.type == "endtimes-campaign"))
