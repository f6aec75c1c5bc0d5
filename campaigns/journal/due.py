"""Entries that have a game time. One falls due whenever the clock passes forward over that time, or lands on it.

`Campaign.fallen_due` holds those that the keeper has not yet put away, and `Campaign.paused` a jump that stopped.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from campaigns.engine.context import ActionContext
from campaigns.models import Campaign, Event, JournalEntry
from campaigns.prepared import prepared
from campaigns.visibility.viewer import Viewer
from rules.core import clock
from rules.core.play import Step

MOST_NAMED = 8
NOTICE = ("fallen_due", "paused")  # these fields of a campaign are not logged, and block no undo


@dataclass(frozen=True)
class Due:
    id: int
    title: str
    time: int
    left: int  # in seconds

    @property
    def when(self) -> str:
        """As short as will do: the hour within a day, and otherwise the date."""
        date = clock.to_date(self.time)
        if self.left < clock.DAY:
            return f"{date:%H:%M}"
        return f"{date.day} {date:%b}" + (f" {date.year}" if self.left > 10 * clock.MONTH else "")

    @property
    def wait(self) -> str:
        hours, minutes = divmod(-(-self.left // clock.MINUTE), 60)
        if self.left >= 2 * clock.DAY:
            return clock.counted(self.left // clock.DAY, "days")
        return " ".join(f"{count} {unit}" for count, unit in [(hours, "h"), (minutes, "min")] if count)


@dataclass(frozen=True)
class Notice:
    """What has fallen due, and the way on for a jump that stopped there."""

    entries: list[Due]
    more: int
    jump: int | None  # the id of its event
    onward: str


def _timed(campaign: Campaign | int) -> QuerySet[JournalEntry]:
    return JournalEntry.objects.filter(campaign=campaign, deleted=False, due__isnull=False).order_by("due", "pk")


_next_due = prepared(lambda campaign, now, *, most: _timed(campaign).filter(due__gt=now).only("title", "due")[:most])


def _listed(campaign: Campaign, entries: QuerySet[JournalEntry]) -> list[Due]:
    rows: Any = entries.values_list("pk", "title", "due")
    return [Due(pk, title, time, time - campaign.clock) for pk, title, time in rows]


def coming(viewer: Viewer, most: int = MOST_NAMED) -> list[Due]:
    """The next entries to fall due. A player gets none."""
    campaign = viewer.campaign
    entries = _next_due(campaign.pk, campaign.clock, most=most) if viewer.is_keeper else []
    return [Due(each.pk, each.title, each.due, each.due - campaign.clock) for each in entries if each.due is not None]


def first_by(campaign: Campaign, time: int) -> int | None:
    """When the next entry falls due, if that is no later than `time`."""
    times = (each.due for each in _next_due(campaign.pk, campaign.clock, most=1))
    return next((due for due in times if due is not None and due <= time), None)


def paused_jump(campaign: Campaign) -> Event | None:
    """The jump that can go on. Its `result["stopped"]` says what is left of it."""
    jump = campaign.events.filter(seq=campaign.paused, undone=False).first() if campaign.paused else None
    if jump and "until" in jump.details.result["stopped"] and destination(jump) <= campaign.clock:
        return None
    return jump


def destination(jump: Event) -> int:
    return clock.from_date(datetime.fromisoformat(jump.details.result["stopped"]["until"]))


def notice(viewer: Viewer) -> Notice | None:
    """This is on every page, and needs no query unless something has fallen due."""
    campaign = viewer.campaign
    if not viewer.is_keeper or not (campaign.fallen_due or campaign.paused):
        return None
    entries = _listed(campaign, _timed(campaign).filter(pk__in=campaign.fallen_due, due__lte=campaign.clock))
    jump, onward = paused_jump(campaign), ""
    if jump and (weeks := jump.details.result["stopped"].get("weeks")):
        onward = f"Go on for {clock.counted(weeks, 'weeks')}"
    elif jump:
        onward = f"Go on to {clock.written(destination(jump))}"
    more = len(entries[MOST_NAMED:])
    return Notice(entries[:MOST_NAMED], more, jump.pk if jump else None, onward) if entries or jump else None


def follow(context: ActionContext) -> None:
    """Tell the keepers what this event has brought due, whatever it was that moved the clock."""
    campaign, after = context.campaign, context.after(context.campaign)
    if not after or after["clock"] == campaign.clock:
        return
    if after["clock"] < campaign.clock:
        if not context.revised:
            context.set(campaign, paused=None)
        return
    if first_by(campaign, after["clock"]) is None:
        return
    fallen = _listed(campaign, _timed(campaign).filter(due__gt=campaign.clock, due__lte=after["clock"]))
    context.play.result["due"] = ids = [each.id for each in fallen]
    context.set(campaign, fallen_due=sorted({*after["fallen_due"], *ids}))
    for each in fallen[:MOST_NAMED]:
        tell_keepers(context, "due", title=each.title, time=clock.written(each.time))
    if unnamed := fallen[MOST_NAMED:]:
        tell_keepers(context, "more_due", count=len(unnamed))


def tell_keepers(context: ActionContext, key: str, **args: Any) -> None:
    context.play.steps.append(Step(f"journal.{key}", args, None, "keeper"))
