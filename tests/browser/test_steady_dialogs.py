"""A tap is ignored on a control that has just moved, so a form must stay put while it is filled in."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import DESKTOP, PHONE, dialog


@pytest.fixture
def sample():
    return "storyteller"


def test_ticks_stay_put_while_the_sentence_and_the_chances_follow_them(evening):
    kim = evening.keeper
    for device in DESKTOP, PHONE:
        kim.set_viewport_size(device["viewport"] | {"height": 1400})
        for form in "start-fight/", "group-pool-roll/?attribute=Wits":
            kim.evaluate("(path) => htmx.ajax('get', path, Dialog.content)", f"/campaigns/1/actions/{form}")
            last = dialog(kim).get_by_label("Ray Kowalczyk")
            top = last.bounding_box()["y"]
            for name in "Dr. Miriam Adler", "June Marlowe":
                dialog(kim).get_by_label(name).uncheck()
                expect(kim.locator("#says")).not_to_contain_text(name)
                assert last.bounding_box()["y"] == pytest.approx(top, abs=2)
            kim.keyboard.press("Escape")
            expect(dialog(kim)).to_be_hidden()
