"""The preview of a conflict shows where the two sides differ."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.campaigns.journal.vault.vaults import bring, journal, zipped


def preview(table, here, in_file):
    bring(table, {"Mill.md": "Brick."})
    table.run("edit-entry", entry=journal(table)["Mill"]["id"], text=here)
    upload = SimpleUploadedFile("vault.zip", zipped({"Mill.md": in_file}, "Vault/"))
    return table.keeper.tap(f"/campaigns/{table.id}/journal/import/", file=upload, preview="on").text


def test_long_paragraphs_are_shown_from_where_they_part(table):
    page = preview(table, "The wheel turns. " * 40 + "It is dawn.", "The wheel turns. " * 40 + "It is dusk.")
    assert "It is dawn.</q>" in page and "It is dusk.</q>" in page


def test_lines_that_are_left_out_are_counted(table):
    page = preview(table, "Stone.", "\n".join(f"Room {number}" for number in range(9)))
    assert page.count("more, not shown") == 1 and "And 3 more" in page
