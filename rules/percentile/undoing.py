"""Undoing and correcting on a percentile sheet: HP and wounds, MP, SAN and its disorders, skills and their ticks."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.core import clock
from rules.core.documents import Document, Shift, overlap, value_at, with_value
from rules.core.play import Actor
from rules.core.results import Result, find, find_or_blank
from rules.core.sheet import MONTHS_TO_CURE, Sheet, Skill
from rules.core.undoing import (
    NONE,
    UNBOUNDED,
    AfterAPlace,
    Figures,
    SheetHistory,
    any_count,
    between,
    brings_zero,
    decides_zero,
    with_items_changed,
    without,
)
from rules.core.world import World
from rules.dot_sanity.undoing import DotUndoRules
from rules.percentile import figures, injury, tipping_points
from rules.percentile.results import Harm, Madness, SanLoss
from rules.percentile.sanity import afflictions, states, traits
from rules.percentile.sanity.mind import Bout
from rules.percentile.skills import values
from rules.percentile.skills.catalogue import MYTHOS

SAN, LOSSES, DISORDER, PASSING = "sanity/current", "sanity/losses", "sanity/bout", "sanity/passing"
CUT, PROPPED, WORDS, AFFLICTION = "sanity/cut", "sanity/propped", "bouts", "afflictions/[^/]+"
TICKS = "skills/[^/]+/ticks|secret_ticks/[^/]+"
USED_TO = "(?:secret_)?effects/used-to-[^/]*"  # its amount is the SAN that one horror has cost lately


class PercentileUndoRules(DotUndoRules):
    spent = DotUndoRules.spent | {
        "hp": lambda sheet, _: (figures.LOWEST_HP, figures.max_hp(sheet)),
        "mp": lambda sheet, _: (0, figures.max_mp(sheet)),
        "sanity/(?:current|cut)": between(0, traits.HIGHEST_SAN),
        f"tended|weeks_studied/[^/]+|tomes_read/[^/]+/times|{TICKS}|{USED_TO}/amount": any_count,
    }
    ratings = DotUndoRules.ratings | {
        "skills/([^/]+)/value": lambda sheet, row: (0, 99 if row == sheet.skill_id(MYTHOS) else 999),
        "characteristics/[a-z]+": between(0, 999),
        f"{AFFLICTION}/severity": between(1, len(afflictions.SEVERITIES)),
        f"{AFFLICTION}/months_treated": between(0, MONTHS_TO_CURE - 1),
        "sanity/(?:order|disorder)": between(0, 10),
        "sanity/score": between(0, traits.HIGHEST_SAN),
    }
    counted_rows = DotUndoRules.counted_rows | {
        USED_TO: ("amount", UNBOUNDED),
        AFFLICTION: ("severity", len(afflictions.SEVERITIES)),
    }
    lists = (*DotUndoRules.lists, "wounds", LOSSES)
    absent_at_zero = ("secret_ticks", "weeks_studied")
    made_once = ("tomes_read/",)
    timed = (*DotUndoRules.timed, PASSING, DISORDER, LOSSES, "mp_since")
    latest_wins = (PASSING, WORDS)
    crossings = DotUndoRules.crossings | {SAN: decides_zero, "hp": brings_zero}
    tipping_points = DotUndoRules.tipping_points | {
        ("afflictions",): tipping_points.of_an_affliction,
        ("weeks_studied", "tomes_read"): tipping_points.of_a_study,
    }
    ends_with_the_fight = "effects/held"
    hit_waits = "blow.waits"

    def counts_as(self, value: int | None, path: str, document: Document) -> int:
        """A skill with no value of its own is at its default."""
        if value is None and path.endswith("/value") and (row := value_at(document, path.removesuffix("/value"))):
            return values.start(msgspec.convert(document, Sheet), msgspec.convert(row, Skill), self.world)
        return value or 0

    def merged(self, items: Iterable[Any], shift: Shift) -> list[Any]:
        if shift.path != LOSSES:
            return super().merged(items, shift)
        if shift.before and without(shift.before, items, _which_loss) == list(shift.before):
            return list(items)  # all gone: a later indefinite disorder has cleared these losses (T8)
        return sorted(with_items_changed(items, shift, _which_loss), key=lambda loss: loss.get("event", 0))

    def can_be_built_on(self, shift: Shift, document: Document) -> bool:
        if shift.path == LOSSES:  # `merged` takes a shift as cleared unless it finds one of the losses before it
            return bool(without(shift.after or (), shift.before or (), _which_loss))
        return shift.path == DISORDER and bool(value_at(document, DISORDER))  # one disorder covers an earlier one

    def carry_first(
        self, document: Document, shifts: dict[str, Shift], place: int, touched: Callable[[Shift], bool]
    ) -> Document:
        if PROPPED in shifts and _is_still_propped(document, shifts.values(), place):
            del shifts[PROPPED]
        if DISORDER in shifts and touched(shifts[DISORDER]):
            running = _running_disorder(value_at(document, DISORDER), shifts.pop(DISORDER))
            document = with_value(document, DISORDER, running)
        if "mp_since" in shifts and any(touched(shifts[path]) for path in ("mp", "mp_since") if path in shifts):
            return _with_mp_still_owed(document, shifts.pop("mp", None), shifts.pop("mp_since"), self.world)
        return document

    def carry_last(self, document: Document, shifts: Mapping[str, Shift], place: int) -> Document:
        """When SAN changes, move the `san_before` of every later loss by the same amount."""
        if SAN not in shifts:
            return document
        by = self.amount(shifts[SAN], document)
        losses = [
            loss | {"san_before": loss["san_before"] + by} if loss.get("event", 0) > place else loss
            for loss in value_at(document, LOSSES)
        ]
        return with_value(document, LOSSES, losses)

    def what_is_left(self, shift: Shift, among: list[Shift], history: SheetHistory, place: int) -> Shift | None:
        if shift.path == LOSSES and history.emptied_since(LOSSES, place):
            return shift._replace(after=[])  # an indefinite disorder cleared the losses for good (T8)
        if shift.path == PROPPED and _is_still_propped(history.today, among, place):
            return shift._replace(after=True)
        if shift.path.startswith("weeks_studied/") and _has_been_read_since(shift.path, history, place):
            return Shift(shift.path, None, None)
        if shift.path == "mp" and any(it.path == "mp_since" for it in among):
            return shift  # `carry_first` allows for the points that have come back with time
        return None

    def weigh_against_later(self, document: Document, shift: Shift, history: SheetHistory, place: int) -> Document:
        if overlap(WORDS, shift.path) and None in (shift.before, shift.after):
            return with_value(document, shift.path, shift.after)  # even if reworded, they go with their disorder
        return document

    def within_limits(self, sheet: Sheet) -> Sheet:
        sheet = super().within_limits(sheet)
        if sheet.mp_since is not None and sheet.mp >= figures.max_mp(sheet):
            sheet = replace(sheet, mp_since=None)
        if sheet.sanity.propped and traits.san(sheet, self.world) <= traits.natural_limit(sheet, self.world):
            sheet = replace(sheet, sanity=replace(sheet.sanity, propped=False, propped_by=0))
        return _with_wounds_that_fit(sheet)

    def needs_retracing(self, document: Document, today: Document) -> bool:
        mythos = (values.mythos(msgspec.convert(each, Sheet)) for each in (document, today))
        return bool(value_at(today, CUT)) or (not self.world.options.traits and any(mythos))

    def retraced(self, document: Document, history: SheetHistory, would_be: AfterAPlace, place: int) -> Document:
        """SAN that is given back under a later, lower maximum is cut too. What an undone Mythos gain cut comes back."""
        places = sorted({history.start, place, *history.touches(SAN, history.start)})
        by = _cut_by(places, would_be, self.world) - _cut_by(places, history.after, self.world)
        return with_value(document, CUT, max(0, value_at(history.today, CUT) + by))

    def without_traces_of(self, document: Document, undone: set[int]) -> Document:
        mind = document["sanity"]
        bout, passing = mind.get("bout"), mind.get("passing")
        while bout and bout.get("event") in undone:
            bout = bout.get("outlasts")
        passing = None if passing and passing.get("event") in undone else passing
        losses = [loss for loss in mind["losses"] if loss.get("event") not in undone]
        if mind["propped"] and mind["propped_by"] in undone:
            mind = mind | {"propped": False, "propped_by": 0}
        return document | {"sanity": mind | {"bout": bout, "passing": passing, "losses": losses}}

    def accumulates(self, path: str) -> bool:
        return bool(re.fullmatch(TICKS, path))

    def is_mortally_hurt(self, sheet: Sheet) -> bool:
        return sheet.hp <= 0 < injury.missing(sheet)

    def before_replay(self, actor: Actor, results: list[Result]) -> None:
        if find_or_blank(results, SanLoss).longer_ago:
            forget_the_hours_losses(actor)
        if drawn := find(results, Madness):
            actor.report(Madness(drawn.words, drawn.affliction))

    def was_avoided(self, defence: list[Result]) -> bool:
        return find_or_blank(defence, Harm).avoided

    def figures(self, sheet: Sheet) -> Figures:
        return _figures(sheet, self.world) | super().figures(sheet)


def _which_loss(loss: Document) -> tuple[int, int]:
    """A loss's identity. It leaves out the time and `san_before`, which a rewind or a correction can change."""
    return loss.get("event", 0), loss["amount"]


def _cut_by(places: list[int], after: AfterAPlace, world: World) -> int:
    """What classic sanity's maximum has cut in the end. Each change of SAN stores how much was over it."""
    cut: int = value_at(after(places[0] - 1), CUT)
    classic = replace(world, options=replace(world.options, sanity="classic"))
    for place in places:
        sheet, current = msgspec.convert(with_value(after(place - 1), CUT, cut), Sheet), value_at(after(place), SAN)
        if current != sheet.sanity.current:
            cut = sheet.sanity.current - traits.san(sheet, classic) if current else 0
    return cut


def _is_still_propped(document: Document, shifts: Iterable[Shift], place: int) -> bool:
    """Whether later therapy has lifted SAN too, and it stays above the score once `shifts` are applied (S9)."""
    mind, san = document["sanity"], next((shift for shift in shifts if shift.path == SAN), None)
    if not (san and mind["propped"]):
        return False
    # Therapy under release 0.1.0 left no number, and shows only in SAN having risen.
    lifted = mind["propped_by"] > place if mind["propped_by"] else mind["current"] > san.before
    return bool(lifted and mind["current"] + san.after - san.before > mind["score"])


def _has_been_read_since(weeks: str, history: SheetHistory, place: int) -> bool:
    """Whether a later reading ended the count of weeks at this path, and none has begun since."""
    readings = history.touches(weeks.replace("weeks_studied", "tomes_read", 1), place)
    return not value_at(history.today, weeks) and any(readings)


def _which_disorder(bout: Bout) -> tuple[int, str, int]:
    """A disorder's identity. It leaves out the times and the trait, which a rewind or an edit can change."""
    return bout.event, bout.kind, bout.level


def _running_disorder(stored: Any, shift: Shift) -> Any:
    """The `stored` disorders, without those that `shift` takes away and with those that it brings."""
    if not stored:
        return None  # a later event ended them all
    now, before, after = (msgspec.convert(it, Bout).chain() if it else [] for it in (stored, shift.before, shift.after))
    gone, new = (
        without(these, those, lambda bout: (_which_disorder(bout), bout.trait))
        for these, those in ((before, after), (after, before))
    )
    # Of two versions of one disorder, the longer counts.
    by_length = sorted(without(now, gone, _which_disorder) + new, key=lambda bout: bout.until)
    running = None
    for _, bout in sorted({(bout.event, bout.since, bout.kind): bout for bout in by_length}.items()):
        running = bout.after(running)
    return msgspec.to_builtins(running)


def _with_mp_still_owed(document: Document, mp: Shift | None, since: Shift, world: World) -> Document:
    """Apply a change to past MP spending, without refunding points that had regenerated by the next spending."""
    sheet = msgspec.convert(document, Sheet)
    if sheet.mp_since is None and since.after is None:
        return document
    counts = (mp.before, mp.after) if mp else (sheet.mp, sheet.mp)
    start = since.after if sheet.mp_since is None else sheet.mp_since
    was, becomes = (
        figures.current_mp(replace(sheet, mp=count, mp_since=time), replace(world, now=max(start, time or start)))
        for count, time in zip(counts, (since.before, since.after), strict=True)
    )
    return document | {"mp": sheet.mp + becomes - was, "mp_since": start}


def _with_wounds_that_fit(sheet: Sheet) -> Sheet:
    """Wounds add up to no more than the missing hit points. The newest are kept first."""
    room, sizes = max(0, figures.max_hp(sheet) - sheet.hp), []
    for size in (*sheet.wounds[::-1], sheet.tended):
        sizes.append(min(size, room))
        room -= sizes[-1]
    *wounds, tended = sizes
    return replace(sheet, wounds=tuple(filter(None, wounds[::-1])), tended=tended)


def _figures(sheet: Sheet, world: World) -> Figures:
    mind, bout = sheet.sanity, traits.running_bout(sheet.sanity, world)
    return {
        "SAN": traits.san(sheet, world),
        "Lost this hour": traits.lost_this_hour(mind, world),
        "Madness": f"{bout.kind}, for {clock.span(bout.until - world.now)}" if bout else traits.condition(sheet, world),
        "State of mind": (states.state(sheet, world) or NONE).capitalize(),
        "Order": mind.order,
        "Disorder": mind.disorder,
        "SAN score": mind.score,
        "HP": sheet.hp,
        "Health": injury.health(sheet, world),
        "MP": figures.current_mp(sheet, world),
        **{name.upper(): figure for name, figure in sheet.characteristics.items()},
        **{skill.name: values.value(sheet, skill, world) for skill in sheet.skills.values()},
    }


def forget_the_hours_losses(actor: Actor) -> None:
    """The keeper has ruled that the earlier losses were over an hour ago (T8)."""
    actor.change_mind(losses=())
    actor.say("san.longer_ago")
    actor.report(SanLoss(longer_ago=True))
