"""The import box, and what comes out of a printer."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.people import fits
from tests.campaigns.examples import STAT_BLOCK


def test_paste_drop_preview_and_import(evening):
    ana = evening.join("Ana")
    evening.visit(ana, "/campaigns/1/import/")
    box = ana.get_by_label("Paste stat blocks")
    box.fill("Dear diary")
    expect(ana.get_by_role("alert").first).to_contain_text("characteristics")
    box.fill(STAT_BLOCK)
    expect(ana.locator("#preview")).to_contain_text("Library Use to LiSe")
    dropped = ana.evaluate_handle(
        "text => { const files = new DataTransfer(); files.items.add(new File([text], 'obed.txt')); return files }",
        STAT_BLOCK.replace("Ezra", "Obed"),
    )
    box.dispatch_event("drop", {"dataTransfer": dropped})
    expect(ana.get_by_role("heading", name="Obed Marsh")).to_be_visible()
    assert fits(ana)
    ana.get_by_role("button", name="Import all 2").click()
    for page in ana, evening.keeper:
        expect(page.locator("#party")).to_contain_text("Obed Marsh")


@pytest.mark.parametrize(("sample", "name"), [("endtimes", "Father Michael"), ("storyteller", "Miriam Adler")])
def test_each_printout_takes_its_pages_on_a4_and_letter(evening, name):
    for path, count, words in [
        ("/characters/1/print/", 2, name),
        ("/campaigns/1/print/blank/", 2, "Occult"),
        ("/campaigns/1/print/party/", 1, name),
        ("/campaigns/1/sessions/1/", 1, "Session 1"),
    ]:
        evening.keeper.goto(evening.site.url + path)
        for paper in "A4", "Letter":
            pages = PdfReader(BytesIO(evening.keeper.pdf(format=paper))).pages
            assert len(pages) == count and words in pages[0].extract_text(), (path, paper)
