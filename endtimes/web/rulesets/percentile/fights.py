"""A percentile combatant's card in the tracker, and the dialog of its options."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from campaigns.actions import ACTIONS
from campaigns.models import Seat
from campaigns.visibility.viewer import Viewer
from endtimes.web.display import Choice, Context
from endtimes.web.reversing import url
from endtimes.web.rulesets.percentile.sheets import incapacity
from rules.percentile.combat import styles
from rules.percentile.combat.defences import guard_label
from sheets.fields import Json

AT_HAND = [action for action in ACTIONS if action.page.on_fight_card and action.page.menu != "urgent"]
PHASE = itemgetter("phase")


class Stance(NamedTuple):
    """A row of buttons that set one input of the `set-stance` action."""

    name: str
    legend: str
    choices: dict[Any, Any]
    value: Any
    help: str = ""


def times(slots: list[Json]) -> str:
    """Such as "DEX 14 and 4 in phase 2"."""
    return ", ".join(
        f"DEX {' and '.join(str(slot['dex']) for slot in group)} in phase {phase}"
        for phase, group in groupby(sorted(slots, key=PHASE), PHASE)
    )


def injury(card: Json) -> str:
    if card["out_of_time"]:
        return "Not saved in time."
    return f"{down}." if (down := incapacity(card["c"])) else ""


def card_notes(viewer: Viewer, card: Json, shared: list[str]) -> list[str]:
    notes = []
    if not viewer.is_keeper and not card["down"]:
        notes.append(f"You still act at {times(card['left'])}" if card["left"] else "No turn left")
    if card["halved"]:
        notes.append(f"half DEX: {', '.join(card['halved'])}")
    notes += shared
    if card["guard"] not in ("none", "ask"):
        notes.append(f"will {card['guard'].replace('combination', 'combine')}")
    return notes


def options(viewer: Viewer, seat: Seat, card: Json) -> Context:
    return {"stances": list(_stances(viewer, seat, card)), "choices": list(_choices(viewer, seat, card))}


def _stances(viewer: Viewer, seat: Seat, card: Json) -> Iterator[Stance]:
    sheet, world = seat.sheet, viewer.campaign.world
    if not card["hit"]:
        guards = {"ask": "Ask each time", "none": "Take it", "dodge": guard_label("dodge", world), "parry": "Parry"}
        if artist := styles.is_artist(sheet, world):
            guards["riposte"] = "Parry and riposte"
        if styles.known(sheet, world, "Combination"):
            guards["combination"] = "Combination"
        parries = "There is one parry a round" + ("." if artist else ", and it must be declared here.")
        yield Stance("guard", "When hit", guards, card["guard"], f"Whoever dodges cannot attack that round. {parries}")
        if (most := styles.tries(sheet, world, "Double Block")) > 1:
            counts = {count: count for count in range(1, most + 1)}
            yield Stance("blocks", "Parries a round, each at that share of skill", counts, card["blocks"])
    if viewer.is_keeper and card["weapons"]:
        names = [*(weapon["name"] for weapon in card["weapons"]), "Fist"]
        yield Stance("ready", "In hand as the round began", {name: name for name in names}, card["holding"])


def _choices(viewer: Viewer, seat: Seat, card: Json) -> Iterator[Choice]:
    def choice(slug: str, label: str, help: str = "", how: str = "post", **values: Any) -> Choice:
        return Choice(label, how, url("act", card["character"], slug), values, help)

    if card["may_act"]:
        if card["if_moved_up"]:
            yield choice("move-up", "Move up a phase", f"Sooner, for a turn: {times(card['if_moved_up'])}.")
        for weapon in card["weapons"]:
            name, loaded, holds = weapon["name"], weapon["loaded"], weapon["holds"]
            if weapon["dropped"] or (weapon["range"] and name != card["holding"]):
                verb = "Pick up" if weapon["dropped"] else "Draw"
                yield choice("ready-weapon", f"{verb} {name}", "An action. An attack draws it for free.", weapon=name)
            if weapon["jammed"]:
                yield choice("clear-jam", f"Clear {name}", "An action and a roll.", "get", weapon=name)
            if loaded < holds:
                yield choice("reload", f"Reload {name}", f"An action. It has {loaded} of {holds}.", weapon=name)
        offered = (action for action in AT_HAND if action.offered(viewer, seat))
        yield from (choice(action.slug, action.title, action.help, "get") for action in offered)
    state = card["c"]["sanity"]["state"]
    if state == "imbalance":
        label = "Stop adding Disorder to CON" if card["surge"] else "Add Disorder to CON"
        help = "Against shock, throws and disarms, while Imbalanced."
        yield choice("set-stance", label, help, surge=not card["surge"])
    if "surprised" in card["halved"] and (viewer.is_keeper or state == "survival"):
        help = "Full DEX this round." + (" Survival allows it." if state == "survival" else "")
        yield choice("set-stance", "Shrug off the surprise", help, surprised=False)
    elif viewer.is_keeper:
        yield choice("set-stance", "Surprised", "Half DEX this round.", surprised=True)
    if card["left"] and card["may_act"]:
        yield choice("end-turn", "Something else", "Run, shout or wait. It uses the next turn.", turn=card["turn"])
        yield choice("end-turn", "Nothing more this round", whole_round=True, turn=card["turn"])
    if viewer.is_keeper and card["may_act"] and viewer.campaign.world.plays("dex-rule"):
        yield choice("minor-action", "A minor action", "It costs less than 10 DEX.", "get")
