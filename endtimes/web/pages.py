"""A live page is a frame around regions. Its socket sends a region again whenever it would look different."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from markupsafe import Markup
from rest_framework.exceptions import APIException

from campaigns import log, requests
from campaigns.live import News
from campaigns.models import Campaign, Event, Member, Request, Seat
from campaigns.viewer import Viewer
from endtimes.web import contexts

LOG_LENGTH = 20


@dataclass(frozen=True)
class Page:
    """`context` names its regions: templates in `folder`, or given with a folder of their own."""

    folder: str
    context: Callable[[Viewer, int], contexts.Context]
    of_character: bool = False


PAGES = {
    "table": Page("table", contexts.table),
    "people": Page("people", contexts.people),
    "settings": Page("settings", contexts.settings),
    "log": Page("log", contexts.history),
    "sheet": Page("sheet", contexts.sheet, of_character=True),
    "edit": Page("edit", contexts.editor, of_character=True),
    **{f"make-{step}": Page("make", partial(contexts.making, step), of_character=True) for step in contexts.STEP_NAMES},
}


def _regions(name: str, viewer: Viewer, context: dict[str, Any]) -> dict[str, str]:
    paths = ["where", "asks", *(each if "/" in each else f"{PAGES[name].folder}/{each}" for each in context["regions"])]
    context = context | {"viewer": viewer, "campaign": viewer.campaign}
    context["asks"] = [requests.request_json(viewer, request) for request in requests.waiting(viewer)]
    return {path.rpartition("/")[2]: render_to_string(f"{path}.html", context) for path in paths}


def _shape(viewer: Viewer, regions: dict[str, str]) -> str:
    return " ".join([viewer.member.role, *regions])


def show(
    request: HttpRequest, name: str, viewer: Viewer, subject: int = 0, *, before: int | None = None, **extra: Any
) -> HttpResponse:
    context = PAGES[name].context(viewer, subject)
    regions = _regions(name, viewer, context)
    length = 5 * LOG_LENGTH if name == "log" else LOG_LENGTH
    entries = log.read(viewer, length, before=before)
    frame = {
        "viewer": viewer,
        "campaign": viewer.campaign,
        "page": name,
        "parts": [Markup(regions[path.rpartition("/")[2]]) for path in context["regions"]],
        "subject": subject,
        "regions": {region: Markup(html) for region, html in regions.items()},
        "shape": _shape(viewer, regions),
        "entries": entries,
        "older": entries[-1].event.seq if len(entries) == length else None,
        "before": before,
    }
    return render(request, f"{PAGES[name].folder}/page.html", context | frame | extra)


@dataclass(frozen=True)
class Update:
    regions: dict[str, str]
    entries: list[str]
    shape: str | None = None  # a page of another shape must load itself again


@dataclass(frozen=True)
class Fragments:
    """The feed's encoding for a page."""

    page: str
    subject: int

    def __call__(self, viewer: Viewer, news: News) -> Update:
        page, entries = PAGES[self.page], self._entries(viewer, news)
        seats = news.touched(Seat.KIND)
        stale = news.touched(Campaign.KIND) or news.touched(Member.KIND) or news.touched(Request.KIND)
        if news.events and not (stale or (self.subject in seats if page.of_character else seats)):
            return Update({}, entries)
        try:
            regions = _regions(self.page, viewer, page.context(viewer, self.subject))
        except APIException:
            return Update({}, [], "gone")
        return Update(regions, entries, _shape(viewer, regions))

    def _entries(self, viewer: Viewer, news: News) -> list[str]:
        events = news.amended + news.events
        shown = {entry.event.pk: entry for entry in log.entries(viewer, events)}
        drawn = [render_to_string("log/entry.html", {"entry": entry}) for entry in shown.values()]
        # An undone reveal takes a roll off the screens again.
        concealed = news.touched(Event.KIND, "audience") - shown.keys()
        return drawn + [f'<li id="event-{event_id}" hidden></li>' for event_id in concealed]
