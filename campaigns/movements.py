"""How SAN, T.S. and P.S. came to be what they are. Charts, trends and recaps all read this one account.

An event's effect is its own changes plus those of its undos and corrections, and belongs where the original stands in
the log. The effects therefore add up to the figure on the sheet, whatever has been corrected since.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import ExpressionWrapper, F, QuerySet
from django.db.models.functions import Coalesce
from msgspec import Struct
from msgspec.structs import replace

from campaigns.models import Campaign, Change, Seat
from campaigns.story import Story
from rules import clock
from rules.sanity import traits
from rules.sanity.mind import Condition
from rules.sheet import Sheet, Skill
from rules.skills import values
from rules.skills.catalogue import MYTHOS
from rules.storyteller import track
from rules.world import World
from sheets.documents import DocumentField

SAN, TEMPORARY, PERMANENT = "SAN", "T.S.", "P.S."
A_BREAK = "a break"  # on the dot track; SAN's are named by their disorder
DISORDERS = {f"disorder.{kind}": kind.value for kind in Condition}  # by the step that tells of one
NEVER = 2**31  # later than any event

SYSTEM = "options/sanity"
OF_THE_MIND = {"sanity/current": "current", "sanity/cut": "cut", "sanity/propped": "propped"}
COUNTED = {
    "dot_sanity/temporary": TEMPORARY,
    "dot_sanity/permanent": PERMANENT,
    "dot_sanity/humanity": "humanity",
    "dot_sanity/owed": "owed",
    "in_play": "in_play",
}


class Movement(Struct, frozen=True):
    """A figure goes from `before` to `after`. `place` is the original event's number, and `event` the id in force."""

    before: int
    after: int
    place: int
    event: int
    clock: int
    broke: str = ""
    day: int = 0  # of a downtime


@dataclass
class Account:
    """One character's figures since it entered play, which was with the event numbered `since`."""

    since: int
    first: dict[str, int] = field(default_factory=dict)
    movements: dict[str, list[Movement]] = field(default_factory=dict)
    owed: dict[int, int] = field(default_factory=dict)  # by place: dots of derangement that wait for a name

    def at(self, figure: str, seq: int) -> int:
        """The figure after the event of that number."""
        earlier = (each.after for each in reversed(self.movements[figure]) if each.place <= seq)
        return next(earlier, self.first[figure])


def tracks(world: World) -> list[str]:
    """The figures that are charted."""
    return [SAN] * (not world.storyteller) + [TEMPORARY] * world.dots


def accounts(campaign: Campaign, seats: list[Seat]) -> dict[int, Account]:
    """By character, secrets included."""
    paths = {*OF_THE_MIND, *COUNTED, *(path for seat in seats for path in _mythos_paths(seat.sheet))}
    theirs = Change.objects.filter(kind=Seat.KIND, record__in=[seat.pk for seat in seats], path__in=paths)
    system = Change.objects.filter(kind=Campaign.KIND, record=campaign.pk, path=SYSTEM)
    rows: dict[int, list[Row]] = {seat.pk: [] for seat in seats}
    for record, *row in _rows(theirs):
        rows[record].append(tuple(row))
    switches = [row[1:] for row in _rows(system)]
    versions = _versions(campaign, {row[1] for found in (switches, *rows.values()) for row in found})
    downtimes = campaign.events.filter(seq__in=[at for at, chain in versions.items() if chain[0].action == "downtime"])
    stories = dict(downtimes.values_list("seq", "story"))
    return {
        seat.pk: _Reckoning(seat, campaign.world, rows[seat.pk] + switches, versions, stories).account()
        for seat in seats
    }


Row = tuple[int, int, str, Any, Any]  # an event's number and place, and a path with its values before and after


def _rows(changes: QuerySet[Change]) -> QuerySet[Change, Any]:
    place = Coalesce("event__revises", "event__seq")
    return changes.values_list("record", "event__seq", place, "path", "before", "after")


class _Part(Struct):
    id: int
    result: dict[str, Any]


class _Results(Struct):
    """All that is needed of a story. Years of whole ones would take too long to read."""

    parts: list[_Part]


class Version(NamedTuple):
    """An original event, or one of its undos and corrections."""

    seq: int
    id: int
    revises: int | None
    action: str
    kind: str
    clock: int
    undone: bool
    marks: dict[str, Any]
    story: _Results

    def result(self, seat_id: int) -> dict[str, Any] | None:
        """None unless this version is in force for that character."""
        if self.undone or self.action in ("undo", "leave-out") or self.marks.get(str(seat_id), {}).get("replaced"):
            return None
        for part in self.story.parts:
            if part.id == seat_id:
                return part.result
        return None if self.revises else {}  # a change of settings names nobody


def _versions(campaign: Campaign, places: set[int]) -> dict[int, list[Version]]:
    """By place, oldest first."""
    story = ExpressionWrapper(F("story"), DocumentField(_Results))
    events = campaign.events.values_list("seq", "id", *Version._fields[2:-1], story)
    found = defaultdict(list)
    for row in events.filter(seq__in=places):
        found[row[0]].append(Version._make(row))
    for row in events.filter(revises__isnull=False, revises__in=places).order_by("seq"):
        found[row[2]].append(Version._make(row))
    return found


def _mythos_paths(sheet: Sheet) -> dict[str, str]:
    row = f"skills/{sheet.skill_id(MYTHOS)}"
    return {f"{row}/value": "value", f"{row}/start": "start", row: ""}


def _san_effects(sheet: Sheet, world: World, rows: list[Row]) -> Counter[int]:
    """SAN also hangs on Mythos and on the sanity system, so the sheet is wound back and read before each event."""
    skill_paths, mythos = _mythos_paths(sheet), values.find(sheet, MYTHOS)
    sheet = Sheet("", sanity=sheet.sanity, skills={MYTHOS: mythos})
    effects, after = Counter[int](), traits.san(sheet, world)
    for (_, place), changes in groupby(sorted(rows, key=itemgetter(0), reverse=True), itemgetter(0, 1)):
        for _, _, path, was, _ in changes:
            if path in OF_THE_MIND:
                sheet = replace(sheet, sanity=replace(sheet.sanity, **{OF_THE_MIND[path]: was}))
            elif path in skill_paths:
                key = skill_paths[path]
                mythos = replace(mythos, **{key: was}) if key else Skill(**was) if was else Skill(MYTHOS, 0)
                sheet = replace(sheet, skills={MYTHOS: mythos})
            elif path == SYSTEM:
                world = replace(world, options=replace(world.options, sanity=was))
        before = traits.san(sheet, world)
        effects[place] += after - before
        after = before
    return effects


def _count(value: Any) -> int:
    return len(value) if isinstance(value, list) else value or 0


class _Reckoning:
    """Works out one character's account."""

    def __init__(
        self, seat: Seat, world: World, rows: list[Row], versions: dict[int, list[Version]], downtimes: dict[int, Story]
    ) -> None:
        self.seat, self.versions, self.downtimes = seat, versions, downtimes
        self.effects: dict[str, Counter[int]] = defaultdict(Counter)  # by figure and place
        self.effects[SAN] = _san_effects(seat.sheet, world, [row for row in rows if row[2] not in COUNTED])
        for _, place, path, before, after in rows:
            if path in COUNTED:
                self.effects[COUNTED[path]][place] += _count(after) - _count(before)
        dots = seat.sheet.dot_sanity
        self.today = {
            SAN: traits.san(seat.sheet, world),
            TEMPORARY: dots.temporary,
            PERMANENT: dots.permanent,
            "humanity": dots.humanity,
            "in_play": int(seat.in_play),
        }

    def after(self, figure: str, place: int) -> int:
        return self.today[figure] - sum(effect for at, effect in self.effects[figure].items() if at > place)

    def account(self) -> Account:
        account = Account(since := self._entered_play())
        for figure in SAN, TEMPORARY, PERMANENT:
            account.first[figure] = self.after(figure, since)
            account.movements[figure] = list(self._movements(figure, since))
        account.owed = {place: dots for place, dots in self.effects["owed"].items() if place > since}
        return account

    def _entered_play(self) -> int:
        """What was done to a draft is its making, unless it had been played before it became a draft again."""
        if not self.effects["in_play"]:
            return 0 if self.seat.in_play else NEVER
        moved = {at for figure in (SAN, TEMPORARY, PERMANENT) for at, effect in self.effects[figure].items() if effect}
        since, playing = 0, self.after("in_play", 0)
        for place in sorted({*moved, *self.effects["in_play"]}):
            was, playing = playing, playing + self.effects["in_play"][place]
            if not (was and playing):
                since = place
            elif place in moved:
                return since
        return since if playing else NEVER

    def _movements(self, figure: str, since: int) -> Iterator[Movement]:
        """A bound can cut an undo or a correction short: lose 3 T.S., regain 2, undo the loss, and only 1 fits.

        Such a `remainder` is taken out of the later movements that it cancels. What is left of it when the undo is
        reached is the undo's own movement.
        """
        effects, value, remainder = self.effects[figure], self.after(figure, since), 0
        places = {*effects, *(self.effects[PERMANENT] if figure == TEMPORARY else ())}
        due: Version | None = None  # the latest revision of any event so far
        for place in [*sorted(each for each in places if each > since), NEVER]:
            if due and remainder and place > due.seq:
                yield Movement(value, value + remainder, due.seq, due.id, due.clock)
                value, remainder = value + remainder, 0
            if place == NEVER:
                return
            chain = self.versions[place]
            due = due if due and due.seq > chain[-1].seq else chain[-1]
            version, result = self._in_force(chain)
            remainder += effects[place]
            if not version:
                continue
            broke = self._broke(figure, place, version, result)
            effect = effects[place] if broke or not version.revises else _reported(figure, result, effects[place])
            after = value + _between(remainder, 0, effect)
            if chain[-1] is not due or version.revises:
                after = _between(after, 0, traits.HIGHEST_SAN if figure == SAN else self._most_dots(figure, place))
            broke = broke or (Condition.PERMANENT.value if figure == SAN and value and not after else "")
            movement = Movement(value, after, place, version.id, chain[0].clock, broke)
            if figure == SAN and place in self.downtimes:
                yield from _day_by_day(movement, self.downtimes[place], self.seat.pk)
            elif broke and figure == TEMPORARY and self._ran_out(place, version, result):
                yield replace(movement, after=0)
                yield from [replace(movement, before=0, broke="")] if after else []
            elif broke or after != value:
                yield movement
            value, remainder = after, remainder - (after - value)

    def _in_force(self, chain: list[Version]) -> tuple[Version | None, dict[str, Any]]:
        for version in reversed(chain):
            if (result := version.result(self.seat.pk)) is not None:
                return version, result
        return None, {}

    def _most_dots(self, figure: str, place: int) -> int:
        return self.after(PERMANENT, place) if figure == TEMPORARY else track.FULL

    def _broke(self, figure: str, place: int, version: Version, result: dict[str, Any]) -> str:
        if figure == SAN:
            return str(result.get("began", ""))
        # An edit may simply lower P.S. One that sets off a break also leaves a dot owed.
        fell = self.effects[PERMANENT][place] < 0 and (version.kind != "edits" or self.effects["owed"][place] > 0)
        return A_BREAK if fell else ""

    def _ran_out(self, place: int, version: Version, result: dict[str, Any]) -> bool:
        """Whether a break came of T.S. 0, which refills (W1), and not of Humanity 0, which returns to 1 (W8)."""
        if version.kind != "edits":
            return bool(result.get("broke"))
        return self.effects[TEMPORARY][place] > 0 or self.after("humanity", place) != 1


def _between(number: int, one: int, other: int) -> int:
    return sorted((number, one, other))[1]


def _reported(figure: str, result: dict[str, Any], otherwise: int) -> int:
    """What a correction says of a loss, which may be less than fitted on today's sheet."""
    if "lost" not in result or result.get("track", SAN) != figure:
        return otherwise
    return int(result.get("regained", 0) - result["lost"])


def _day_by_day(whole: Movement, story: Story, seat_id: int) -> Iterable[Movement]:
    """A downtime is one event, and its steps tell of each week and month."""
    day, effects, breaks = 0, Counter[int](), {}
    for step in story.steps:
        if step.key == "downtime.day":
            day = step.args["day"]
        elif step.whose == seat_id and step.key in ("san.lost", "san.gained", "san.gained_some"):
            effects[day] += step.args["after"] - step.args["before"]
        elif step.whose == seat_id and step.key in DISORDERS:
            breaks[day] = DISORDERS[step.key]
    if effects.total() != whole.after - whole.before:  # a correction of something earlier has cut into it
        return [whole] if whole.broke or whole.after != whole.before else []
    start, value, found = whole.clock - story.inputs.get("weeks", 0) * clock.WEEK, whole.before, []
    for day, effect in effects.items():
        if effect or day in breaks:
            time = min(whole.clock, start + day * clock.DAY)
            found.append(Movement(value, value + effect, whole.place, whole.event, time, breaks.get(day, ""), day))
            value += effect
    return found
