"""`[Contact]: Armitage` is prose, although CommonMark would take it for a link's definition."""

import pytest

from campaigns.journal.prose import without_secrets


@pytest.mark.parametrize("secret", ["", "\n\n%% A ghoul. %%"])
@pytest.mark.parametrize(
    "lines",
    [
        "[Contact]: Armitage",
        "[Age]: 54\n[Home]: Arkham (Mass.)",
        "[Ann]: Yes\n[Bob]: No\n[Ann]: Why?",
        "[Blog]: https://example.test/a",
        "- [Room]: #3",
    ],
)
def test_every_reader_is_shown_it(table, lines, secret):
    text = f"{lines}\n\n[[Contact]]{secret}"
    entry = table.run("write-entry", title="Contact", text=text)["result"]["entry"]
    table.run("share-entry", entry=entry, audience="all")
    table.keeper.edit(table.hero, description=text)
    assert lines in table.other.get(f"journal/{entry}/")["text"]
    assert lines in table.other.sheet(table.hero)["description"]
    for person in table.keeper, table.other:
        page = person.page(f"/journal/{entry}/handout/")
        assert all(line.removeprefix("- ") in page for line in lines.split("\n"))


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("[a woman][w]\n\n[w]: XYZZY", "a woman"),
        ("[a woman][W]: hello\n\n[old]: XYZZY\n[w]: XYZZY", "a woman: hello"),
        ("Seen. %% [a woman][w] %%\n\n[w]: XYZZY\n\n[Contact]: Armitage", "Seen.\n\n[Contact]: Armitage"),
        ("[//]: # (XYZZY)\n\nSeen.\n\n[comment]: <> (XYZZY)", "Seen."),
        ("Seen.\n\n[unused]: Places/XYZZY.md", "Seen."),
    ],
)
def test_a_real_definition_still_gives_no_name_away(text, read):
    assert without_secrets(text).strip() == read


def test_a_comment_in_that_form_is_not_drawn(table):
    entry = table.run("write-entry", title="A", text="[//]: # (XYZZY)\n\n[comment]: <> (XYZZY)")["result"]["entry"]
    assert "XYZZY" not in table.keeper.page(f"/journal/{entry}/handout/")
