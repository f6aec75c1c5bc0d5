"""What the journal's list is drawn from, and the clues and notes under an entry."""

from collections import Counter
from dataclasses import asdict, dataclass, replace
from itertools import accumulate, groupby, islice
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import QueryDict

from campaigns.journal import clues, entry_notes, journal_access, listing, representation
from campaigns.journal.listing import PERSON, Item
from campaigns.log import game_sessions
from campaigns.models import JournalEntry
from campaigns.visibility.viewer import Viewer
from endtimes.common.queries import whole_number
from endtimes.web.display import Context, dotted
from endtimes.web.prose.markdown import formatted, told_before
from endtimes.web.prose.secret_passages import Frames
from endtimes.web.reversing import url
from rules.core import clock

PAGE = 50
MOST_FOLDERS = 100
LATEST = 6  # of each kind, on the page that a player's journal opens on
KINDS = {"clue": "Clues", PERSON: "People", "place": "Places", "handout": "Handouts", "note": "Notes"}
AUDIENCES = {"keepers": "Not shared", "chosen": "Some players", "all": "Everyone"}


@dataclass(frozen=True)
class Shown:
    """The part of the journal that a page's address asks for."""

    kind: str = ""
    folder: str = ""
    page: str = ""
    deleted_page: str = ""
    by: str = ""  # "session" for a player's whole list, in place of the latest of each kind
    viewing_as: str = ""

    def link(self, **changes: str) -> str:
        asked = asdict(replace(self, **{"page": "", "deleted_page": ""} | changes))
        asked["as"] = asked.pop("viewing_as")
        return "?" + urlencode({key: value for key, value in asked.items() if value})


def journal(viewer: Viewer, subject: int, query: QueryDict) -> Context:
    shown = Shown(*(query.get(key, "") for key in ("kind", "folder", "page", "deleted_page", "by", "as")))
    everything = listing.items(viewer)
    of_kind = [item for item in everything if shown.kind in ("", item.kind)]
    kinds = Counter(item.kind for item in everything if item.is_in(shown.folder))
    page = Paginator([item for item in of_kind if item.is_in(shown.folder)], PAGE).get_page(shown.page)
    opening = not (viewer.is_keeper or shown.kind or shown.folder or shown.page or shown.by)
    listed = _latest_of_each_kind(everything) if opening else list(page)
    rows = list(zip(listed, _rows(viewer, listed, name_kinds=not opening), strict=True))
    deleted = journal_access.restorable(viewer, viewer.campaign.journal.order_by("-pk"))
    return {
        "regions": ["entries"],
        "shown": shown,
        "previously": _previously(viewer) if opening else None,
        "overview": {kind: [row for item, row in rows if item.kind == kind] for kind in kinds} if opening else {},
        "is_empty": not everything,
        "kinds": [(kind, label, kinds[kind]) for kind, label in KINDS.items() if kinds[kind] or kind == shown.kind],
        "trail": list(accumulate(filter(None, shown.folder.split("/")), "{}/{}".format)),
        "folders": list(islice(listing.folders_in(shown.folder, of_kind).items(), MOST_FOLDERS)),
        "listed": page,
        "groups": [(heading, [row for _, row in them]) for heading, them in groupby(rows, lambda it: it[0].heading)],
        "deleted": Paginator(deleted, PAGE).get_page(shown.deleted_page),
    }


def _latest_of_each_kind(items: list[Item]) -> list[Item]:
    return [item for kind in KINDS for item in islice((each for each in items if each.kind == kind), LATEST)]


def _previously(viewer: Viewer) -> Context | None:
    """What opened this game session, or will open the next."""
    if viewer.campaign.session == 1:
        return None
    last = game_sessions.find(viewer.campaign, viewer.campaign.session - 1)
    html = told_before(viewer, last, with_secrets=False)
    return {"number": last.number, "name": game_sessions.name(last.number, last.title), "html": html} if html else None


def _rows(viewer: Viewer, items: list[Item], *, name_kinds: bool) -> list[Context]:
    campaign, people = viewer.campaign, [item for item in items if item.kind == PERSON]
    entries = campaign.journal.defer("text", "public_text", "notes").in_bulk(
        [item.id for item in items if item.kind != PERSON]
    )
    names = dict(campaign.seats.filter(pk__in=[item.id for item in people]).values_list("pk", "character__name"))
    times = dict(campaign.events.filter(seq__in=[item.seq for item in people]).values_list("seq", "clock"))

    def person(item: Item) -> Context:
        about = dotted("Met", item.seq in times and clock.written(times[item.seq]))
        row: Context = {
            "id": f"person-{item.id}",
            "address": url("sheet", item.id),
            "title": names[item.id],
            "about": about,
        }
        return row | {"is_person": True}

    return [
        person(item) if item.kind == PERSON else _entry_row(viewer, entries[item.id], name_kind=name_kinds)
        for item in items
    ]


def _entry_row(viewer: Viewer, entry: JournalEntry, *, name_kind: bool) -> Context:
    when = clock.written(journal_access.dated(viewer, entry)[1])
    row: Context = {"id": f"entry-{entry.pk}", "address": url("entry", entry.pk), "title": entry.title}
    row["about"] = dotted(name_kind and entry.kind.capitalize(), _source(viewer, entry), when)
    row["unshown"] = journal_access.is_finder(viewer, entry) and entry.audience != JournalEntry.Audience.ALL
    if journal_access.may_edit(viewer, entry):
        row |= {"tags": entry.tags, "audience": AUDIENCES[entry.audience]}
    if viewer.is_keeper and entry.due is not None:
        row["due"] = f"{'Due' if entry.due > viewer.campaign.clock else 'Was due'} {clock.written(entry.due)}"
    return row


def _source(viewer: Viewer, entry: JournalEntry) -> str | None:
    lesson = journal_access.lesson_for(viewer, entry)
    if lesson and lesson["shown_by"]:
        return f"from {viewer.name_of(lesson['shown_by'])}"
    return "you found it" if journal_access.is_finder(viewer, entry) else viewer.name_of(entry.author_id)


def under_an_entry(viewer: Viewer, entry: JournalEntry) -> Context:
    """For the regions `finding`, `notes` and `leads`, and for the dialog in which a shared entry opens."""

    def drawn(number: int, note: entry_notes.Note) -> Context:
        editable = entry_notes.may_change(viewer, note)
        html = formatted(note["text"], {}, Frames() if editable else None)
        return {**note, "id": number, "html": html, "editable": editable}

    return {
        "entry_id": entry.pk,
        "is_clue": entry.kind == JournalEntry.Kind.CLUE,
        "learned": representation.learned_json(viewer, entry),
        "learned_at": journal_access.dated(viewer, entry)[1],
        "finds": clues.finds_of(viewer, entry) if journal_access.may_edit(viewer, entry) else [],
        "due_at": entry.due if viewer.is_keeper else None,
        "leading_here": clues.leading_to(viewer, entry),
        "entry_notes": [drawn(*each) for each in entry_notes.notes_for(viewer, entry).items()],
    }


def note_text(viewer: Viewer, sent: QueryDict) -> str:
    """What the dialog for a note starts with: what was typed before a refusal, or else the note as it stands."""
    if sent.get("text") or not sent.get("note"):
        return sent.get("text", "")
    notes = entry_notes.notes_for(viewer, journal_access.find(viewer, whole_number(sent, "entry", 0)))
    note = notes.get(whole_number(sent, "note", 0))
    return note["text"] if note else ""
