"""One evening in each of the other engines. It leaves screenshots in its temporary folder."""

import re

import pytest

from tests.browser.careless.kinds import picture
from tests.browser.engines.drivers import firefox, webkit
from tests.browser.engines.relay import Relay
from tests.site import PASSWORD, eventually

NOTES = "//textarea[@data-path='private_notes']"
# If this made the database, before the page did, it would have no store.
PICTURES_KEPT = """const [opening, answer] = [indexedDB.open("unsent"), arguments[0]];
  opening.onupgradeneeded = () => opening.transaction.abort();
  opening.onerror = (error) => (error.preventDefault(), answer(0));
  opening.onsuccess = () =>
    (opening.result.transaction("files").objectStore("files").count().onsuccess = (e) => answer(e.target.result));"""
FITS = "document.documentElement.scrollWidth <= innerWidth"


@pytest.fixture
def relay(site):
    with Relay(site.port) as relay:
        yield relay


@pytest.fixture(params=[webkit, firefox])
def window(request, relay, require, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("profile"), relay, require) as window:
        yield window


def sign_up(window, link, name, button):
    window.go(link)
    window.type("//input[@name='username']", name)
    window.type("//input[@type='password']", PASSWORD)
    window.tap(button)


def test_a_short_evening(site, relay, window, tmp_path):
    def live_at(path):
        assert window.holds(f"location.pathname === '{path}'") and window.shows("#connection", "Live")

    def look(name):
        assert window.holds(FITS), name
        (tmp_path / f"{name}.png").write_bytes(window.photograph())

    # The keeper looks at her table, and signs out. From then on she is on another device.
    api = site.account("Kim")
    kim = site.signed_in("Kim")
    kim.post("/", data={"sample": "on", "game": "endtimes"})
    window.resize(1360, 900)
    sign_up(window, f"{site.url}/login/?next=/campaigns/1/", "Kim", "Sign in")
    live_at("/campaigns/1/")
    assert not window.run("return isSecureContext")
    look("table")
    window.go(f"{site.url}/campaigns/1/people/")
    window.tap("Make an invitation")
    invitation = re.search(r"/join/\S+", window.find("//input[contains(@value, '/join/')]").get_attribute("value"))[0]
    window.go(f"{site.url}/account/")
    window.tap("Sign out")
    window.shows("h1", "Sign in")

    # Ana joins, and rolls.
    window.resize(500, 900)
    sign_up(window, site.url + invitation, "Ana", "Join the table")
    window.shows("#connection", "Live")
    window.tap("Play Father Michael")
    live_at("/characters/1/")
    look("sheet")
    window.tap("Occult 65")
    assert window.shows("#log", "Father Michael · Occult")
    window.tap("Occult: more ways to roll")
    window.holds("document.querySelector('dialog[open] form[hx-post]')")
    look("dialog")
    window.tap("Close")

    # A handout opens by itself.
    entry = kim.post("/campaigns/1/actions/write-entry/", data={"title": "A letter", "text": "Come *alone*."})
    shared = {"entry": entry.headers["HX-Redirect"].split("/")[2], "audience": "all"}
    kim.post("/campaigns/1/actions/share-entry/", data=shared).raise_for_status()
    assert window.shows("dialog[open] em", "alone")
    look("handout")

    # She writes through a network cut, and catches up.
    window.go(f"{site.url}/characters/1/edit/")
    live_at("/characters/1/edit/")
    look("editor")
    with relay.cut():
        assert window.shows("#connection", "Offline")
        window.type(NOTES, "Not empty.\ue004")  # the Tab key
        assert window.shows("#trouble", "Not sent yet")
        api.patch("characters/1/", json={"home": "Dunwich"}).raise_for_status()
    assert window.holds("document.querySelector('[data-path=home]').value === 'Dunwich'")
    assert window.holds("document.querySelector('#trouble').hidden")
    assert "Not empty." in api.get("characters/1/").json()["private_notes"]

    # In the next cut her page goes, with words and a picture unsent.
    (face := tmp_path / "face.png").write_bytes(picture()["buffer"])
    with relay.cut():
        window.driver.find_element("id", "portrait").send_keys(str(face))
        window.type(NOTES, " It breathes.")
        window.until(lambda: window.driver.execute_async_script(PICTURES_KEPT), "the picture to be kept")
        window.go("about:blank")
    window.go(site.url)
    eventually(lambda: "It breathes." in api.get("characters/1/").json()["private_notes"])
    eventually(lambda: api.get("characters/1/").json()["portrait"])
