"""Markup goes into every text that an action takes, and must be inert on every page.

The texts are found in the actions' serializers, and the pages in the URLconf, so new ones are covered unasked.
"""

import re
from html.parser import HTMLParser

import pytest
from rest_framework import serializers

from campaigns.actions import ACTIONS
from campaigns.actions.common import characters, settings
from campaigns.engine.action import COMMON_INPUTS
from campaigns.models import Member
from endtimes.accounts.models import User
from endtimes.web.rulesets import CREATION_STEPS
from rules.percentile.ruleset import PERCENTILE
from tests.campaigns.moves import Move
from tests.cast import Chronicle, Table
from tests.routes import Props, routes, taken_back

# It leaves a textarea, a title and either kind of quotes, and is short enough for a name.
MARKUP = "'\" evil </textarea></title><evil>"
MARKDOWN = (
    f"{MARKUP}\n\n<script>evil</script>\n\n[a](javascript:evil) <javascript:evil> ![{MARKUP}](//evil.test/a.png)\n\n"
    f'[b](/ "\\" evil \\"") [c](data:text/html,evil) [d](&#106;avascript:evil)\n\n```{MARKUP}\ncode\n```'
)
NOT_ITS_OWN = ("/api/", "/rules/")  # JSON, and our own words


class Inspector(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert "evil" not in [tag, *dict(attributes)], self.get_starttag_text()
        for name, value in attributes:
            assert not (name in ("href", "src") and re.match(r"javascript:|data:text|//evil", value or ""))
        assert tag != "script" or "src" in dict(attributes)


def assert_inert(response):
    assert response.status_code < 500
    if re.match("text/html|image/svg", response.get("Content-Type", "")) and "evil" in response.text:
        assert "<evil" not in response.text
        Inspector().feed(response.text)
        return True


def texts(field):
    """For each text within `field`, however deep, the least input that puts markup there."""
    match field:
        case serializers.Field(read_only=True):
            pass
        case serializers.CharField():
            yield MARKUP
        case serializers.ListField() | serializers.ListSerializer():
            named = {"name": MARKUP} if "name" in getattr(field.child, "fields", {}) else {}
            yield from ([named | each if named else each] for each in texts(field.child))
        case serializers.Serializer():
            yield from ({key: each} for key, inner in field.fields.items() for each in texts(inner))


def rename_everyone(table):
    for character in table.hero, table.friend, table.villain:
        table.keeper.edit(character, name=MARKUP)
    table.keeper.ok("patch", f"campaigns/{table.id}/", {"name": MARKUP})


def pages(props):
    return [props.path(route) for route in routes() if not route.startswith(NOT_ITS_OWN)]


class WithPages:
    """A table that has something on every page. Its pictures are slow to upload, so they go in its snapshot."""

    def _gather(self):
        super()._gather()
        self.pages = pages(Props(self, fight=False))  # an action's example may start one


class TableWithPages(WithPages, Table):
    pass


class ChronicleWithPages(WithPages, Chronicle):
    pass


WITH_TEXT = [action for action in ACTIONS if not action.own_url and list(texts(action.inputs()))]


@pytest.mark.slow
@pytest.mark.parametrize("action", WITH_TEXT, ids=lambda action: action.slug)
def test_the_texts_of_an_action(db, action):
    """Those that are refused come back in the form. Those that are taken go in together, and are looked for."""
    bare, full = (Table, TableWithPages) if action.played_in(PERCENTILE.world()) else (Chronicle, ChronicleWithPages)
    # Every action takes a label, which only the log shows.
    has_own = any(each.keys() - COMMON_INPUTS for each in texts(action.inputs()))
    table = full() if has_own else bare()
    rename_everyone(table)
    move, kim, taken = Move(table, action), table.keeper, {}
    usual = move.data | move.own(kim) | move.keepers
    for planted in texts(action.inputs()):
        with taken_back():
            assert_inert(kim.tap(f"/{move.path}", **usual | planted))
        with taken_back():
            taken |= planted if move.by(kim, taken | planted).status_code < 300 else {}
    assert_inert(kim.browser.get(f"/{move.path}", usual | taken))
    if action.rolls:
        move.by(kim, taken | {"ask": True})
    move.make(**taken)
    assert_inert(table.player.browser.get(f"/characters/{table.hero}/"))
    for path in table.pages if has_own else [f"/campaigns/{table.id}/"]:
        assert_inert(kim.browser.get(path))


@pytest.mark.parametrize("kind", [Table, Chronicle])
def test_the_texts_that_stay_on_every_page(db, kind):
    table = kind()
    props, kim = Props(table), table.keeper
    rename_everyone(table)
    for character in table.hero, props.draft:
        for planted in texts(characters.EDIT.inputs()):
            assert kim.send("patch", f"characters/{character}/", planted).status_code in (200, 400)
    for planted in texts(settings.CONFIGURE.inputs()):
        assert kim.send("patch", f"campaigns/{table.id}/", planted).status_code in (200, 400)
    table.run("edit-entry", entry=props.values["journal"], title=MARKUP, text=MARKDOWN)
    table.run("share-entry", entry=props.values["journal"], audience="all")
    table.run("save-horror", name=MARKUP, cost="0/1")
    kim.browser.post("/account/", {"label": MARKUP})
    for person in kim, table.player:
        User.objects.filter(pk=person.user.pk).update(username=f"{MARKUP} {person.user.pk}", is_admin=True)
        Member.objects.filter(user=person.user).update(name=f"{MARKUP} {person.user.pk}")
    assert kim.sheet(table.hero)["gear"][0]["skills"] == [MARKUP]

    shown = 0
    paths = pages(props)
    paths += [f"/characters/{props.draft}/make/{step}/" for step in CREATION_STEPS]
    paths += [f"/characters/{table.hero}/actions/{action.slug}/" for action in ACTIONS if action.on_character]
    paths += [f"/campaigns/{table.id}/actions/{action.slug}/" for action in ACTIONS if not action.on_character]
    for path in paths:
        shown += bool(assert_inert(kim.browser.get(path)))
        if "/actions/" not in path:
            assert_inert(table.player.browser.get(path))
            assert_inert(kim.browser.get(path, {"q": "evil", "loss": MARKUP}, headers={"HX-Request": "true"}))
    assert shown > 30


@pytest.mark.parametrize("template", ["<p>{}</p>", '<p title="{}">', "<p title='{}'>", "<textarea>{}</textarea>"])
def test_the_inspector_would_notice(template):
    with pytest.raises(AssertionError):
        Inspector().feed(template.format(MARKUP))
