from io import BytesIO

import pillow_heif
from PIL import Image
from playwright.sync_api import expect

from tests.browser.people import PHONE, fits

TEXT = "![Door](1) ![Stair](2)\n\nFind | Cost\n:-: | -:\nRope | 12"


def heic(width):
    pillow_heif.from_pillow(Image.new("RGB", (width, 80), "teal")).save(file := BytesIO())
    return {"name": "IMG_1.HEIC", "mimeType": "image/heic", "buffer": file.getvalue()}


def test_photographs_keep_their_captions_and_columns_align(evening):
    page, kim = evening.keeper, evening.site.client(evening.site.run("token", "Kim", "--write").stdout.strip())
    written = kim.post("campaigns/1/actions/write-entry/", json={"title": "Cellar", "text": TEXT}).json()
    page.set_viewport_size(PHONE["viewport"])
    evening.visit(page, f"/journal/{written['result']['entry']}/")
    expect(page.get_by_role("cell", name="12")).to_have_css("text-align", "right")
    page.locator("#editor summary").click()
    for caption, width in ("Door", 100), ("Stair", 200):
        page.get_by_label("Add a picture").set_input_files(heic(width))
        expect(page.get_by_alt_text(caption)).to_have_js_property("naturalWidth", width)

    page.get_by_role("button", name="Remove picture 1").click()
    expect(page.get_by_alt_text("Door")).to_have_count(0)
    expect(page.get_by_alt_text("Stair")).to_have_js_property("naturalWidth", 200)
    expect(page.get_by_label("Text")).to_have_value(TEXT.replace("(1)", "(0)").replace("(2)", "(1)"))
    assert fits(page)
