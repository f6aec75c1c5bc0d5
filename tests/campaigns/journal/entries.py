"""Writing entries, and reading what they link to."""


def write(table, title, text="", *, by=None, shared=False, **filing):
    person = by or table.keeper
    entry = table.does(person, "write-entry", title=title, text=text, **filing)["result"]["entry"]
    if shared:
        table.does(person, "share-entry", entry=entry, audience="all")
    return entry


def titles(person, entry, key="links"):
    return [each["title"] for each in person.get(f"journal/{entry}/")[key]]
