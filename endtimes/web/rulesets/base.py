"""What a ruleset can put on the pages. Everything has a default, so a ruleset overrides only what it has."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType
from typing import Literal, NamedTuple

from django.template.loader import select_template

from campaigns.actions import RULES
from campaigns.models import Seat
from campaigns.visibility.viewer import Viewer
from endtimes.web.character.stat_blocks import StatBlock
from endtimes.web.display import Choice, Context, Fact, Figure, Remark, Summary
from endtimes.web.prose.rolling_text import Phrase
from rules.core.sheet import Sheet
from rules.core.world import World
from sheets.fields import Json


class Step(NamedTuple):
    """A page of character creation."""

    title: str
    regions: Sequence[str]


PERSON = Step("Person", ["edit/who", "edit/gear", "edit/weapons", "edit/notes"])
READY = Step("Ready", ["review"])


@dataclass(frozen=True)
class HorrorPanel:
    """The keeper's panel on the table for costing the party sanity."""

    track: str
    heading: str
    action: str  # a slug
    template: str
    horrors: list[tuple[Json, bool]]  # each one's values for the form, and whether it is on the campaign's list


def saved_horrors(viewer: Viewer, cost: str) -> list[tuple[Json, bool]]:
    """The campaign's saved horrors that have a value under the key `cost`: "cost" for SAN, "loss" for dot sanity."""
    return [
        (horror_values(horror["name"], horror[cost], mythos=horror["mythos"], told=horror["told"]), True)
        for horror in viewer.campaign.horrors.values()
        if horror.get(cost, "") != ""
    ]


def horror_values(name: str, loss: str | int, *, mythos: bool = False, told: str = "") -> Json:
    return {"loss": loss, "cause": name, "horror": name, "mythos": mythos, "label": told}


@cache
def _find_template(folders: tuple[str, ...], names: tuple[str, ...]) -> str:
    found = select_template([path for name in names for path in (*(f"{folder}/{name}" for folder in folders), name)])
    return str(found.origin.template_name)  # type: ignore[attr-defined]


class RulesetPages:
    """Templates get this as `ruleset`. In its methods, `c` is a character's JSON as the viewer may see it."""

    folders: tuple[str, ...] = ()  # in templates/

    def template(self, *names: str) -> str:
        """The first of these templates that exists. For each name, the ruleset's folders come before the shared one."""
        return _find_template(self.folders, names)

    # The rules reference

    own_rules: Mapping[str, str] = MappingProxyType({})  # in place of those that the shared actions link to
    rules_left_out: frozenset[str] = frozenset()  # marks in docs/rules/, besides those of optional rules

    def rule(self, slug: str) -> str | None:
        """An action's place in the reference."""
        place = RULES.get(slug)
        return place and self.own_rules.get(place, place)

    # A sheet

    # On a phone, before Things, Journal and Log. A region names the key of its tab: data-tab="first".
    sheet_tabs: Mapping[Literal["first", "second"], str] = MappingProxyType({})
    actions_tab = "story"  # where the menus of actions and a character's own pools are
    occupation_label = "Occupation"

    def sheet(self, viewer: Viewer, seat: Seat, c: Json) -> Context:
        """Extra context for the sheet. Its `regions` are placed between the notices and the story."""
        return {"regions": ["actions"]}

    def usual_rolls(self, c: Json, world: World) -> list[str]:
        """What a sheet opens on until its character has habits, by the labels that those rolls have in the log."""
        return []

    def tile(self, sheet: Sheet, c: Json, label: str) -> Json | None:
        """What the button for such a roll is drawn from, if this character can make it."""
        return None

    def vitals(self, c: Json) -> list[Figure]:
        return []

    def facts(self, c: Json, world: World) -> list[Fact]:
        """Extra facts for the sheet's Story section, after the player, occupation, age, pronouns and home."""
        return []

    # An NPC's profile

    def has_body(self, sheet: Sheet, world: World) -> bool:
        """Whether its vitals are worth showing: it has been given a body or a way to fight, or has been hurt."""
        return True

    def stat_block(self, sheet: Sheet, c: Json, world: World) -> StatBlock:
        return StatBlock(self.vitals(c))

    # The editor, and making a character

    steps: Mapping[str, Step] = MappingProxyType({"start": PERSON, "ready": READY})
    new_kinds: Mapping[str, str] = MappingProxyType({"open": "For a player", "npc": "NPC"})

    def editor(self, viewer: Viewer, seat: Seat) -> Context:
        """Extra context for the editor and the creation steps. Its `regions` go between "who" and "gear"."""
        return {"regions": []}

    def creation(self, viewer: Viewer, seat: Seat, c: Json, step: str) -> Context:
        return {}

    # The table

    party_heading = "Characters"
    watched_label = "Traits"
    rating_word = "skill"  # as in "a stranger's skill"
    usual_dice = "1D6"
    group_roll = ""  # the slug of the action behind "Call for a roll"
    table_regions: Sequence[str] = ()

    def roster_figures(self, c: Json) -> list[Figure]:
        return []

    def troubles(self, c: Json, now: int) -> list[Remark]:
        """What is wrong with a character, for the roster."""
        return []

    def mood(self, c: Json) -> str | None:
        return None

    def sanity(self, c: Json) -> int | None:
        """The figure whose trend the roster draws."""
        return None

    def watched(self, sheet: Sheet, name: str, world: World) -> int | None:
        """A rating that the keeper has put on the roster."""
        return None

    def overdue(self, viewer: Viewer, seats: list[Seat]) -> list[Seat]:
        """The dying whose time is up. Nobody dies until the keeper says so."""
        return []

    def horror_panels(self, viewer: Viewer, npcs: list[Seat]) -> list[HorrorPanel]:
        return []

    def rolls(self, seat: Seat, world: World) -> Iterator[Choice]:
        """What the palette can roll for a character."""
        return iter(())

    def phrases(self, world: World) -> tuple[Phrase, ...]:
        """The ways in which a text calls for this game's rolls. Where two overlap, the first wins."""
        return ()

    def therapies(self, world: World) -> dict[str, str]:
        return {}

    def settings(self, world: World) -> Context:
        return {}

    # A fight. A `card` is a combatant's JSON, with what `fights.py` adds to it.

    def has_time(self, combatant: Json) -> bool:
        """Whether the round's limits leave a player an action."""
        return True

    def injury(self, card: Json) -> str:
        return ""

    def card_notes(self, viewer: Viewer, card: Json, shared: list[str]) -> list[str]:
        return shared

    def combatant_options(self, viewer: Viewer, seat: Seat, card: Json) -> Context:
        """For fight/options.html, whose menu is `choices`."""
        return {"choices": []}

    # Paper and files

    import_prompt = "Paste or drop a character that was exported from Endtimes"

    def printed(self, sheet: Sheet, c: Json, world: World) -> Context:
        """For print/sheet.html."""
        return {}

    def summary(self, c: Json, world: World) -> Summary:
        return Summary()

    def imported(self, c: Json) -> tuple[list[Fact], list[Fact]]:
        """The figures and the lines of an import's preview."""
        return [], []
