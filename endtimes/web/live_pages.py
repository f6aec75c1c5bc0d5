"""A live page is a fixed frame with regions, each a template. Its socket resends a region when its HTML changes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from markupsafe import Markup
from rest_framework.exceptions import APIException

from campaigns.live.news import News
from campaigns.log import log_entries, log_reading, preparation
from campaigns.models import Campaign, Event, GameSession, JournalEntry, Member, Request, Seat
from campaigns.visibility.viewer import Viewer
from endtimes.common.queries import log_filter, whole_number
from endtimes.web.character import breaks, most_used, profiles, sheet_contexts
from endtimes.web.display import Context
from endtimes.web.journal import contexts as journal_contexts
from endtimes.web.rulebook import contexts as rulebook_contexts
from endtimes.web.rulesets import CREATION_STEPS, pages_of
from endtimes.web.table import fights, table_contexts, waiting

LOG_LENGTH = 12
ON_EVERY_PAGE = ("live/title", "live/waiting", "fight/fight")
SHOWN_IN_REGIONS = (Campaign, Member, JournalEntry, GameSession, Request)  # any change to one redraws them
PLACES = ("table", "my-sheet", "journal", "cast", "log")  # of the links, those outside the menu
LINKS = {
    "table": "Table",
    "my-sheet": "My sheet",
    "journal": "Journal",
    "cast": "Cast",
    "log": "Log",
    "people": "People",
    "rulebook": "Rulebook",
    "import": "Files",
    "settings": "Settings",
}


@dataclass(frozen=True)
class Page:
    """`context` lists the page's `regions`. Each is a template in `folder`, unless its name gives another folder."""

    folder: str
    context: Callable[..., Context]  # takes the viewer and the id of the page's subject
    of_character: bool = False
    reads_query: bool = False  # `context` also takes the address's query. The socket repeats that, or its `page_query`.

    def context_for(self, viewer: Viewer, subject: int, query: str) -> Context:
        return self.context(viewer, subject, QueryDict(query)) if self.reads_query else self.context(viewer, subject)


PAGES = {
    "table": Page("table", table_contexts.table),
    "people": Page("people", table_contexts.people),
    "settings": Page("settings", table_contexts.settings),
    "rulebook": Page("rulebook", rulebook_contexts.page, reads_query=True),
    "log": Page("log", table_contexts.frame_only),
    "import": Page("import", table_contexts.files),
    "cast": Page("npcs", table_contexts.frame_only),
    "journal": Page("journal", journal_contexts.journal, reads_query=True),
    "journal-import": Page("journal-import", table_contexts.frame_only),
    "entry": Page("entry", table_contexts.journal_entry),
    "recap": Page("recap", table_contexts.recap),
    "sheet": Page("sheet", most_used.sheet, of_character=True, reads_query=True),
    "profile": Page("profile", profiles.profile, of_character=True),
    "edit": Page("edit", sheet_contexts.editor, of_character=True),
    "history": Page("history", sheet_contexts.history, of_character=True, reads_query=True),
    **{
        f"make-{step}": Page("make", partial(sheet_contexts.creation_step, step), of_character=True)
        for step in CREATION_STEPS
    },
}


def _regions(name: str, viewer: Viewer, subject: int, context: dict[str, Any]) -> dict[str, str]:
    page, ruleset = PAGES[name], pages_of(viewer.campaign)
    paths = [*ON_EVERY_PAGE, *(each if "/" in each else f"{page.folder}/{each}" for each in context["regions"])]
    context = context | {"viewer": viewer, "campaign": viewer.campaign, "ruleset": ruleset, "everyone": name == "table"}
    context |= fights.context(viewer, everyone=name == "table", subject=subject if page.of_character else 0)
    context["waiting"] = waiting.items(viewer)
    return {path.rpartition("/")[2]: render_to_string(ruleset.template(f"{path}.html"), context) for path in paths}


def _shape(viewer: Viewer, regions: dict[str, str], context: dict[str, Any]) -> str:
    """A signature of the layout; the page reloads when it changes. `frame` lists data shown outside the regions."""
    return " ".join([viewer.member.role, *regions, *context.get("frame", [])])


def render_page(request: HttpRequest, name: str, viewer: Viewer, subject: int = 0, **extra: Any) -> HttpResponse:
    viewer = viewer.through(request.GET.get("as"))
    page_query = request.GET.urlencode() if PAGES[name].reads_query else ""
    context = PAGES[name].context_for(viewer, subject, page_query)
    regions = _regions(name, viewer, subject, context)
    query, length = (request.GET.dict(), 5 * LOG_LENGTH) if name == "log" else ({}, LOG_LENGTH)
    before, only = whole_number(query, "before", 0), log_filter(viewer, query)
    entries = log_reading.read(viewer, length, before=before, only=only)
    narrowed, more = before or only != log_reading.Filter(), len(entries) == length
    if narrowed:
        log = preparation.Lines([[entry] for entry in entries], more)
    elif name == "table" and more:
        log = preparation.reaching_past(viewer, entries)
    else:
        log = preparation.Lines(preparation.folded(viewer.campaign, entries), more)
    ruleset, hidden_links = pages_of(viewer.campaign), ["my-sheet"] if viewer.is_keeper else ["cast", "settings"]
    frame = {
        "ruleset": ruleset,
        "links": {link: label for link, label in LINKS.items() if link not in hidden_links},
        "viewer": viewer,
        "campaign": viewer.campaign,
        "page": name,
        "parts": [Markup(regions[path.rpartition("/")[2]]) for path in context["regions"]],
        "subject": subject,
        "page_query": context.get("page_query", page_query),
        "regions": {region: Markup(html) for region, html in regions.items()},
        "shape": _shape(viewer, regions, context),
        "log": log,
        "log_length": length,
        "places": PLACES,
        "older": query | {"before": log.lines[-1][-1].event.seq} if log.more else None,
        "narrowed": narrowed,
        "viewing_as": request.GET.get("as", ""),
    }
    return render(request, ruleset.template(f"{PAGES[name].folder}/page.html"), context | frame | extra)


@dataclass(frozen=True)
class Update:
    regions: dict[str, str]
    entries: list[str]
    shape: str | None = None  # see `_shape`; the page reloads if its own differs
    glances: str | None = None  # see `breaks`


@dataclass(frozen=True)
class PageUpdater:
    """Turns a campaign's news into the HTML that one open page's socket sends."""

    page: str
    subject: int
    viewing_as: str
    query: str = ""

    def __call__(self, viewer: Viewer, news: News) -> Update:
        try:
            return self._update(viewer.through(self.viewing_as), news)
        except APIException:
            return Update({}, [], "gone")

    def is_heavy(self, news: News) -> bool:
        """Whether the regions must be drawn again. A new socket always gets them, to compare later ones with."""
        if not news.events or any(news.touched(record.KIND) for record in SHOWN_IN_REGIONS):
            return True
        if not PAGES[self.page].of_character:
            return bool(news.changed_seats)  # a tick shows only on that character's own pages
        in_fight = news.roster.campaign.fight.combatant
        return self.subject in news.touched(Seat.KIND) or any(map(in_fight, news.changed_seats))

    def _update(self, viewer: Viewer, news: News) -> Update:
        entries = self._entries(viewer, news)
        glances = None if self.viewing_as else breaks.glances_after(viewer, news)
        if not self.is_heavy(news):
            return Update({}, entries, glances=glances)
        context = PAGES[self.page].context_for(viewer, self.subject, self.query)
        regions = _regions(self.page, viewer, self.subject, context)
        return Update(regions, entries, _shape(viewer, regions, context), glances)

    def _entries(self, viewer: Viewer, news: News) -> list[str]:
        events = news.amended + news.events
        shown = {entry.event.pk: entry for entry in log_entries.entries(viewer, events)}
        turned = news.touched(Event.KIND, "audience")
        drawn = [
            render_to_string("log/entry.html", {"entry": entry, "revealed": key in turned})
            for key, entry in shown.items()
        ]
        # An undone reveal takes a roll off the screens again.
        concealed = turned - shown.keys()
        return drawn + [f'<li id="event-{event_id}" hidden></li>' for event_id in concealed]
