"""What a break's screen says. It has only what the sheet shows, and what the log lets this viewer know."""

from dataclasses import dataclass, field, replace

from django.db.models import Q, QuerySet
from msgspec import Struct

from campaigns.log.log_entries import LogEntry
from campaigns.models import Change, Event, Seat
from campaigns.models.log import UNDO
from campaigns.visibility.viewer import Viewer
from rules.core import clock
from rules.core.play import Step
from rules.dot_sanity import track
from rules.percentile.sanity import bouts, traits
from rules.percentile.sanity.mind import Bout, Condition, State

HOW_TO_PLAY = {
    State.IMBALANCE: "One need has the reins. Act on it first and think afterwards. Calm down, and be set off again.",
    State.INSANITY: "You have never seen more clearly. Act on what you know, and explain it patiently to the rest.",
    None: "You understood what you saw. Let these words decide what you do, and leave the others to cope.",
}
WHILE_IT_LASTS = {
    State.IMBALANCE: "Skills that need care or tact may be halved, and so may DEX when speed counts. "
    "Now and then Disorder adds to STR, CON or a skill, and you can stay up through deadly wounds.",
    State.INSANITY: "People are unsettled when you fail a social roll. With Psychology you can seem well. "
    "DEX may be halved when speed counts, and spells and tomes may cost you no SAN.",
    None: "Your rolls keep their chances. The keeper may rule that you cannot try what these words forbid.",
}


class Glance(Struct, frozen=True, omit_defaults=True):
    """Enough of one track of a mind to tell later what has happened to it. The defaults are an untroubled one."""

    bout: int | None = None  # the event that began the running disorder
    latest: int = 0  # the event that began the newest one, which may be over
    story: int = 0  # a checksum of its kind and its words
    until: int = 0  # these two are no news, but an open screen follows them
    san: int = 0
    gone: bool = False
    permanent: int = track.FULL
    dots: dict[str, int] = {}
    owed: int = 0


@dataclass(frozen=True)
class Screen:
    mood: str
    title: str
    facts: list[str]
    words: str
    notes: list[tuple[str, str]] = field(default_factory=list)  # each has a heading
    entry: LogEntry | None = None  # its dice
    button: str = "Play it"
    owes_a_dot: bool = False


def _entry(viewer: Viewer, seat: Seat, events: QuerySet[Event]) -> LogEntry | None:
    """The latest of these that still stands for the character, if the viewer may know of it."""
    for event in events.filter(undone=False).exclude(action=UNDO).order_by("-seq")[:20]:
        if any(part.id == seat.pk for part in event.details.parts) and not event.replaced(seat.pk):
            return entry if (entry := LogEntry(viewer, event)).visible else None
    return None


def _events(viewer: Viewer, seat: Seat, paths: Q) -> QuerySet[Event]:
    changes = Change.objects.filter(paths, kind=Seat.KIND, record=seat.pk)
    return Event.objects.filter(pk__in=changes.values("event"))


def _heard(entry: LogEntry | None, seat: Seat, *keys: str) -> list[Step]:
    steps = entry.details_as_seen().steps if entry else []
    return [step for step in steps if step.key in keys and step.whose == seat.pk]


def _fall(entry: LogEntry | None, seat: Seat, key: str, label: str) -> list[str]:
    losses = _heard(entry, seat, key)
    return [f"{label} {losses[0].args['before']} to {losses[-1].args['after']}"] if losses else []


def of_san(viewer: Viewer, seat: Seat, was: Glance | None, now: Glance) -> Screen | None:
    """With `was` None, the screen is being opened again."""
    again, was = was is None, was or Glance()
    if now.gone:
        return None if was.gone else _permanent_insanity(viewer, seat)
    if bout := bouts.foremost(seat.sheet, viewer.campaign.world):
        is_news = was.bout is None or bout.event > was.bout or (bout.event == was.bout and now.story != was.story)
        return _disorder(viewer, seat, bout) if is_news else _missed(viewer, seat, was, now)
    if not again and (missed := _missed(viewer, seat, was, now)):
        return missed
    # A disorder that was undone or overruled takes its words with it, and is nothing to recover from.
    ended = bool(seat.sheet.bouts) if again else was.bout == 0 or str(was.bout) in seat.sheet.bouts
    return _recovery(viewer, seat) if ended else None


def _beginning(viewer: Viewer, seat: Seat, seq: int) -> LogEntry | None:
    """The event that began a disorder, or its correction."""
    return _entry(viewer, seat, Event.at_places(viewer.campaign, [seq]))


def _missed(viewer: Viewer, seat: Seat, was: Glance, now: Glance) -> Screen | None:
    """A disorder that began and ended while this phone slept."""
    if now.latest <= max(was.latest, was.bout or 0, now.bout or 0):
        return None
    if not _is_news(viewer, viewer.campaign.events.filter(seq=now.latest).first()):
        return None
    entry, words = _beginning(viewer, seat, now.latest), seat.sheet.bouts[str(now.latest)].partition("\n")[0]
    facts = ["A disorder, now over", *_fall(entry, seat, "san.lost", "SAN")]
    notes = [("How to play it", "For a while, these words had you. Tell the table what you did.")]
    return Screen("recovery", "It came and went", facts, words, notes + _what_stays(seat), entry, "Go on")


def _what_stays(seat: Seat) -> list[tuple[str, str]]:
    active = [row.name for row in seat.sheet.afflictions.values() if not row.latent]
    return [("What stays with you", "\n".join(active))] if active else []


def _disorder(viewer: Viewer, seat: Seat, bout: Bout) -> Screen:
    world, entry = viewer.campaign.world, _beginning(viewer, seat, bout.event)
    words, _, own = (bouts.words(seat.sheet, world) or "").partition("\n")
    trait = bout.trait if world.options.traits else None
    name = trait.title() if trait else f"{bout.kind.title()} insanity"
    length = clock.span(bout.until - world.now) + ("" if bout.since == world.now else " more")
    title = "You come loose" if bout.kind == Condition.TEMPORARY else "This will not pass by morning"
    notes = [("How to play it", f"{own}\n{HOW_TO_PLAY[trait]}".strip())]
    notes.append(("While it lasts", viewer.campaign.worded(WHILE_IT_LASTS[trait])))
    if _heard(entry, seat, "collapse.falls"):
        title = "It all comes down"
        notes.insert(0, ("The collapse", "Everything that therapy built stood on the thing that you have just seen."))
    named = _heard(entry, seat, *(f"disorder.affliction_{how}" for how in ("begins", "wakes", "grows")))
    for row in seat.sheet.afflictions.values():
        if any(step.args["name"] == row.name for step in named):
            notes.append(("What stays with you", f"{row.name}." + f"\nSet off by: {row.trigger}" * bool(row.trigger)))
    facts = [name, f"for {length}", *_fall(entry, seat, "san.lost", "SAN")]
    return Screen(trait or State.INSANITY, title, facts, words, notes, entry)


def _permanent_insanity(viewer: Viewer, seat: Seat) -> Screen:
    entry = _entry(viewer, seat, _events(viewer, seat, Q(path="sanity/current")))
    how = "You have one last scene. Say what they do, now that it all makes sense, and what the others will remember."
    return Screen(
        State.INSANITY,
        "It all comes down" if _heard(entry, seat, "collapse.falls") else "You see it whole",
        ["Permanent insanity", *_fall(entry, seat, "san.lost", "SAN")],
        "It was never hidden. You held your eyes shut all your life, and it is such a relief to stop.",
        [("How to play it", how), ("From now on", "No SAN is left, so every SAN check fails.")],
        entry,
    )


def _recovery(viewer: Viewer, seat: Seat) -> Screen:
    sheet, world = seat.sheet, viewer.campaign.world
    state = [f"back in {traits.state_of(sheet.sanity, world).title()}"] if world.options.traits else []
    notes = [
        ("How to play it", "You remember all of it. Choose one thing that you did, and one person to face about it."),
        ("Your rolls", "The disorder has no more hold on them."),
        *_what_stays(seat),
    ]
    # A disorder that simply ran out is still stored, and no dice ended it.
    entry = None if sheet.sanity.bout else _entry(viewer, seat, _events(viewer, seat, Q(path="sanity/bout")))
    words = "The room is only a room. Your hands are your own, and very tired. The others are being careful with you."
    return Screen("recovery", "It lets you go", ["The disorder is over", *state], words, notes, entry, "Go on")


def of_dots(viewer: Viewer, seat: Seat, was: Glance | None, now: Glance) -> Screen | None:
    if was == now:
        return None
    paths = Q(path__in=["dot_sanity/permanent", "dot_sanity/owed"]) | Q(path__startswith="derangements/")
    events = _events(viewer, seat, paths)
    latest = events.order_by("seq").last()
    if was is not None and not _is_news(viewer, latest):
        return None
    was, entry = was or Glance(), _entry(viewer, seat, events)
    grown = [key for key, dots in now.dots.items() if dots > was.dots.get(key, 0)]
    if now.permanent < was.permanent or grown or now.owed > was.owed:
        return replace(_worse(viewer, seat, grown, entry, lost=now.permanent < was.permanent), entry=entry)
    if sum(now.dots.values()) < sum(was.dots.values()) and latest and not latest.revises:
        eased = [key for key, dots in now.dots.items() if dots < was.dots.get(key, 0)]
        words = "Today you went a whole hour without thinking of it, and only noticed afterwards."
        fact = "A derangement eases" if eased else "A derangement is cured"
        return Screen("recovery", "It loosens its grip", [fact], words, _derangements(seat, eased), entry, "Go on")
    return None


def _is_news(viewer: Viewer, event: Event | None) -> bool:
    """Not what the player typed in, nor old history on a new phone."""
    if not event or event.session < viewer.campaign.session - 1:
        return False
    return event.member_id != viewer.member.pk or event.action not in ("edit", "create")


def _derangements(seat: Seat, keys: list[str]) -> list[tuple[str, str]]:
    return [
        (
            f"{row.name} · {row.dots} of {track.WORST}",
            f"{track.SEVERITIES[row.dots]}. {track.BREADTHS[row.dots]}\nTo hold it off for a scene, "
            f"spend a Willpower point and roll Willpower at difficulty {track.difficulty(row)}.",
        )
        for row in map(seat.sheet.derangements.__getitem__, keys)
    ]


def _worse(viewer: Viewer, seat: Seat, grown: list[str], entry: LogEntry | None, *, lost: bool) -> Screen:
    mind, notes = seat.sheet.dot_sanity, _derangements(seat, grown)
    fall = _fall(entry, seat, "dots.permanent_lost", "P.S.") or [f"P.S. {mind.permanent}"]
    if not mind.permanent:
        words = "The last explanation has worn through. You put it down, and look at what was behind it."
        notes = [("How to play it", "This character is out of play. Take one last scene, and say how they are found.")]
        return Screen(State.INSANITY, "Nothing is left to break", [*fall, "for good"], words, notes)
    if mind.owed and (full := seat.sheet.derangements.get(mind.owed[0])):
        notes.append(("A sixth dot is owed", f"{full.name} can get no worse, so it spreads. What does it lead to?"))
    elif mind.owed:
        notes.append(("A dot of derangement is owed", "What will you do from now on, so that it never happens again?"))
    if not lost:
        words = "It began as a precaution. It has kept you safe so far, and now it wants a little more."
        facts = ["A new dot of derangement", "until it is treated"]
        return Screen(State.IMBALANCE, "It takes root", facts, words, notes, owes_a_dot=bool(mind.owed))
    words = "There was a thing you always knew about the world. You reach for it, and find the place where it was."
    rolls = f"You rationalize with P.S., now {mind.permanent}. A Loss of {mind.permanent} or more no longer moves you."
    notes.append(("Your rolls", rolls))
    return Screen(State.INSANITY, "Something breaks", [*fall, "for good"], words, notes, owes_a_dot=bool(mind.owed))
