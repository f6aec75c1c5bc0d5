"""One of every kind of field and button. test_every_kind.py fails if a page has a kind that is not here."""

from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from itertools import count

from PIL import Image

from tests.browser.people import dialog
from tests.campaigns.examples import STAT_BLOCK

NUMBERS = count(1)


@dataclass
class Field:
    page: str
    record: str
    path: str
    values: tuple  # what it starts as, and two changes

    def open(self, desk):
        desk.set(self.record, self.path, self.values[0])
        self.control = desk.visit(self.page).locator(f'[data-path="{self.path}"]')
        self.tag = self.control.evaluate("control => control.type")
        return self.control

    def enter(self, value):
        if self.tag == "checkbox":
            self.control.press("Shift")  # another key in between, so that two changes are no double tap
            self.control.press("Space")
        elif self.tag == "fieldset":
            self.control.get_by_label(str(value)).check()
        elif self.tag == "select-one":
            self.control.select_option(value)
        else:
            self.control.fill(str(value))

    def shows(self, value):
        if self.tag == "checkbox":
            return self.control.is_checked() == value
        shown = self.control.locator(":checked") if self.tag == "fieldset" else self.control
        return shown.input_value() == str(value)

    def holds(self, desk, value):
        saved = desk.value(self.record, self.path)
        return (saved[:16] if self.tag == "datetime-local" else saved) == value


EDIT, MICHAEL = "/characters/1/edit/", "characters/1/"
TIMES = "2047-03-14T23:40", "2047-03-15T08:00", "2047-03-16T09:30"
FIELDS = {
    "text": Field(EDIT, MICHAEL, "home", ("Arkham", "Dunwich", "Innsmouth")),
    "number": Field(EDIT, MICHAEL, "age", (58, 59, 60)),
    "prose": Field(EDIT, MICHAEL, "private_notes", ("Damp.", "Damp.\nCold.", "Damp.\nCold.\nNot empty.")),
    "checkbox": Field(EDIT, MICHAEL, "shared", (False, True, False)),
    "select": Field(EDIT, MICHAEL, "citizenship", ("legal", "gray", "illegal")),
    "time": Field("/campaigns/1/settings/", "campaigns/1/", "clock", TIMES),
    "dots": Field("/characters/7/", "characters/7/", "dot_sanity.willpower.temporary", (1, 3, 5)),
}


@dataclass
class Button:
    """`find` gets the page ready, and gives what is to be tapped."""

    find: Callable
    counts_each_tap: bool = False
    leaves: bool = False  # it leads to another page


def named(path, name):
    return lambda desk: desk.visit(path).get_by_role("button", name=name).first


def undo(desk):
    desk.post("/campaigns/1/actions/advance-clock/", minutes=1)
    return desk.visit("/campaigns/1/").locator("#log").get_by_role("button", name="Undo").first


def answer(desk):
    desk.post("/campaigns/1/actions/group-skill-check/", characters=[1, 2], skill="Listen", ask="on")
    return desk.visit("/campaigns/1/journal/").locator("#waiting").get_by_role("button", name="Roll for").first


def for_the_party(desk):
    page = desk.visit("/campaigns/1/")
    page.get_by_label("SAN loss on a pass").fill("0/0")
    page.locator(".forecast").wait_for()
    return page.get_by_role("button", name="Roll for them")


def pool(desk):
    page = desk.visit("/characters/7/")
    page.get_by_label("Perception").check()
    return page.locator("#pool").get_by_role("button", name="Roll", exact=True)


def add_box(desk):
    page = desk.visit("/characters/7/edit/")
    page.get_by_label("Add gear").fill(f"Rope {next(NUMBERS)}")
    return page.get_by_role("button", name="Add gear")


def in_a_form(desk):
    desk.visit("/characters/1/").get_by_label("Climb: more ways").click()
    return dialog(desk.page).get_by_role("button", name="Roll", exact=True)


def in_a_list(desk):
    desk.visit("/campaigns/1/journal/").keyboard.press("Control+k")
    desk.page.locator("#palette").fill("cand spot")
    return dialog(desk.page).get_by_role("button", name="Spot Hidden").first


def new_entry(desk):
    return desk.post("/campaigns/1/actions/write-entry/", title="A letter").headers["HX-Redirect"]


def draft(desk, step):
    return desk.post("/campaigns/1/characters/", name="Ilse", kind="open").headers["HX-Redirect"].replace("start", step)


def paste(desk):
    page = desk.visit("/campaigns/1/import/")
    page.get_by_label("Paste stat blocks").fill(STAT_BLOCK)
    page.locator(".arrival").wait_for()
    return page.get_by_role("button", name="Import Ezra")


BUTTONS = {
    "roll": Button(named("/characters/1/", "Occult 65")),
    "minus and plus": Button(named("/campaigns/1/", "+10 min"), counts_each_tap=True),
    "next morning": Button(named("/campaigns/1/", "Next morning")),
    "undo": Button(undo),
    "answer": Button(answer),
    "with a form's values": Button(for_the_party),
    "form": Button(lambda desk: desk.visit("/campaigns/1/").locator("form.dice").get_by_text("Roll")),
    "form that empties": Button(pool),
    "add box": Button(add_box),
    "form in the dialog": Button(in_a_form),
    "choice in the dialog": Button(in_a_list),
    "switch": Button(lambda desk: desk.visit("/campaigns/1/").locator("#others [hx-swap]").first),
    "one of several": Button(lambda desk: named(draft(desk, "life"), "Street Medic")(desk)),
    "leads on": Button(lambda desk: named(new_entry(desk), "Delete")(desk), leaves=True),
    "import": Button(paste, leaves=True),
}
PLAIN_FORM = Button(named("/campaigns/1/people/", "invitation"), leaves=True)


def picture():
    content = BytesIO()
    Image.new("RGB", (60, 60), (next(NUMBERS) % 256, 0, 0)).save(content, "PNG")
    return {"name": "face.png", "mimeType": "image/png", "buffer": content.getvalue()}


@dataclass
class Input:
    """Sends itself once it is filled."""

    find: Callable
    fill: Callable


def choose_picture(control):
    control.set_input_files(picture())


def type_and_enter(control):
    control.fill("Dockers")
    control.press("Enter")


INPUTS = {
    "portrait": Input(lambda desk: desk.visit("/characters/7/edit/").locator("#portrait"), choose_picture),
    "illustration": Input(lambda desk: desk.visit(new_entry(desk)).locator("#picture"), choose_picture),
    "own people": Input(lambda desk: desk.visit(draft(desk, "life")).locator("#own-people"), type_and_enter),
}
