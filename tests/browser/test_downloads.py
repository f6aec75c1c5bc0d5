"""Waiting for an export or a backup."""

import json

from playwright.sync_api import expect

from tests.browser.people import fits


def test_an_export_says_that_it_has_begun_outlasts_a_lost_link_and_comes_once(evening):
    ana, downloads = evening.join("Ana"), []
    ana.on("download", lambda download: downloads.append(download))
    evening.visit(ana, "/campaigns/1/import/")
    ana.route("**/progress/**", lambda route: route.abort())
    link = ana.get_by_role("link", name="The whole campaign")
    with ana.expect_download() as download:
        link.click()
    expect(ana.get_by_role("progressbar", name="The link to the server has dropped")).to_be_visible()
    assert fits(ana)
    link.click()
    ana.unroute("**/progress/**")
    expect(ana.get_by_text("Done. It is in your downloads.")).to_be_visible()
    assert json.loads(download.value.path().read_bytes())["type"] == "endtimes-campaign" and len(downloads) == 1


def test_a_backup_says_when_it_is_done(evening):
    kim = evening.keeper
    evening.site.run("user", "admin", "Kim").check_returncode()
    kim.goto(f"{evening.site.url}/site/")
    with kim.expect_download() as download:
        kim.get_by_role("button", name="Download a backup").click()
    expect(kim.get_by_text("Done. It is in your downloads.")).to_be_visible()
    assert download.value.path().read_bytes().startswith(b"SQLite format 3")
