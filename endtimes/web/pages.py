"""A live page is a frame around regions. Its socket sends a region again whenever it would look different."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from markupsafe import Markup
from rest_framework.exceptions import APIException

from campaigns import log
from campaigns.live import News
from campaigns.models import Campaign, Event, Member, Seat
from campaigns.viewer import Viewer
from endtimes.web import contexts

LOG_LENGTH = 20


@dataclass(frozen=True)
class Page:
    """`context` names its regions: the templates in the folder `name`. They are the page's shape."""

    context: Callable[[Viewer, int], contexts.Context]
    of_character: bool = False


PAGES = {
    "table": Page(contexts.table),
    "people": Page(contexts.people),
    "settings": Page(contexts.settings),
    "log": Page(contexts.history),
    "sheet": Page(contexts.sheet, of_character=True),
    "edit": Page(contexts.editor, of_character=True),
}


def _regions(name: str, viewer: Viewer, context: dict[str, Any]) -> dict[str, str]:
    templates = {"where": "where.html"} | {region: f"{name}/{region}.html" for region in context["regions"]}
    context = context | {"viewer": viewer, "campaign": viewer.campaign}
    return {region: render_to_string(template, context) for region, template in templates.items()}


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
        "subject": subject,
        "regions": {region: Markup(html) for region, html in regions.items()},
        "shape": _shape(viewer, regions),
        "entries": entries,
        "older": entries[-1].event.seq if len(entries) == length else None,
        "before": before,
    }
    return render(request, f"{name}/page.html", context | frame | extra)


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
        stale = news.touched(Campaign.KIND) or news.touched(Member.KIND)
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
