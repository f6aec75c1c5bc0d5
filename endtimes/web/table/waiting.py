"""The list of requests that wait for a viewer. It is on every live page."""

from collections import defaultdict

from campaigns.engine.previews import rehearse
from campaigns.models import Request
from campaigns.requests import answers
from campaigns.visibility.viewer import Viewer
from endtimes.web.display import dotted
from sheets.fields import Json

OPTIONS = {"specialty": "Specialty", "willpower": "Willpower"}  # those of a player's choices that fit on the request


def chance_in_words(roll: Json) -> str:
    dice = "die" if roll.get("pool") == 1 else "dice"
    return dotted(
        "chance" in roll and f"{roll['chance']}% to pass",
        "pool" in roll and f"{roll['pool']} {dice} at difficulty {roll['difficulty']}",
    )


def _wording(viewer: Viewer, json: Json, terms: str) -> tuple[str, str]:
    """A request's heading, and the small print under it."""
    name, roll = json["name"], json["roll"] or {}
    if json["waits_for"] == "keeper":
        explanation = json["inputs"].get("explanation")
        quoted = f"“{explanation}” " if explanation else ""
        waiting = "" if viewer.is_keeper else viewer.campaign.worded("Waiting for the keeper.")
        return dotted(name, json["title"], json["inputs"].get("spell")), quoted + waiting
    named_by_action = "pool" in roll and json["action"] != "pool-roll"
    what = json["title"] if named_by_action else roll.get("label") or json["title"]
    odds = chance_in_words(roll)
    if viewer.is_keeper:
        return name, dotted(f"{what}, not rolled yet", odds)
    return dotted(name, what), dotted(json["label"], terms, odds)


def _item(viewer: Viewer, request: Request) -> Json:
    json, action = answers.request_json(viewer, request), answers.action_of(request)
    terms = action.request.small_print.format_map(defaultdict(str, request.inputs))
    json["heading"], json["small_print"] = _wording(viewer, json, terms)
    json["held_up"] = action.needs.effort and viewer.roster.is_hit(request.seat_id)
    if viewer.is_keeper or json["roll"] is None:
        return json | {"real_dice": False, "options": {}}
    seat = viewer.roster.seats[request.seat_id]
    json["options"] = {key: OPTIONS[key] for key in answers.left_to_choose(request) if key in OPTIONS}
    return json | {"real_dice": rehearse(viewer, action, seat, request.inputs, answering=request).real_dice}


def items(viewer: Viewer) -> list[Json]:
    return [_item(viewer, request) for request in answers.waiting(viewer)]
