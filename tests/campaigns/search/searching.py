"""Searching as a person does, over REST."""

from urllib.parse import quote


def hits(table, person, query, campaign=None):
    """Of every page."""
    found, path = [], f"campaigns/{campaign or table.id}/search/?q={quote(query)}"
    while path:
        page = person.get(path)
        found += page["results"]
        path = page["next"] and page["next"].partition("/api/v1/")[2]
    return found


def titles(table, person, query, kind="entry", campaign=None):
    return [hit["title"] for hit in hits(table, person, query, campaign) if hit["type"] == kind]


def events(table, person, query):
    return [hit["id"] for hit in hits(table, person, query) if hit["type"] == "event"]


def write(table, title, text="", *, shared=False, by=None, **filing):
    entry = table.does(by or table.keeper, "write-entry", title=title, text=text, **filing)["result"]["entry"]
    if shared:
        table.does(by or table.keeper, "share-entry", entry=entry, audience="all")
    return entry
