"""Importing a campaign from the list of games."""

import json
import re

from playwright.sync_api import expect

from tests.browser.people import connected, fits
from tests.campaigns.exports import lengthened


def bring(page, content):
    file = {"name": "campaign.json", "mimeType": "application/json", "buffer": content.encode()}
    page.get_by_label("A campaign's export").set_input_files(file)
    page.get_by_role("button", name="Import").click()


def test_an_import_says_what_is_wrong_shows_progress_and_outlasts_a_reload(evening):
    export = evening.site.signed_in("Kim").get("/campaigns/1/export/").json()
    ana = evening.join("Ana")
    ana.goto(evening.site.url)
    bring(ana, json.dumps(export)[:-20])
    expect(ana.get_by_role("alert")).to_contain_text("not a whole Endtimes export")

    bring(ana, json.dumps(lengthened(export, 15_000) | {"name": "Years"}))
    expect(ana.get_by_role("progressbar", name=re.compile(r"Importing Years: \d+%"))).to_be_visible(timeout=30_000)
    assert fits(ana)
    ana.reload()
    expect(ana.get_by_role("link", name="Years")).to_have_count(1, timeout=60_000)
    expect(ana.get_by_role("progressbar")).to_have_count(0)

    bring(ana, json.dumps(export))
    connected(ana)
    assert ana.url.endswith("/campaigns/3/")
