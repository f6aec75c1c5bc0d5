"""When an event changes the rulebook, by an edit or by an undo, every sheet follows it in that same event."""

from functools import cache, partial

import msgspec
from msgspec.structs import replace
from rest_framework.exceptions import ValidationError

from campaigns.engine.context import ActionContext
from campaigns.models import Seat
from campaigns.rulebook import requests, wording
from rules.core import house_rules, readings
from rules.core.renaming import in_things, renamed
from rules.core.rulebook import LISTS, Rulebook, preset
from rules.core.rulebook_rules import new_names
from rules.core.sheet import Sheet, plain
from rules.core.things import Stash, gear_renamed
from rules.core.world import World

MOST_AT_ONCE = 20_000  # changed rows times sheets: all are written under the campaign's lock


def follow(context: ActionContext) -> None:
    campaign = context.campaign
    if not context.after(campaign):
        return
    draft = context.draft(campaign)
    if draft.after["house_rules"] == draft.before["house_rules"]:
        return
    before, rules = campaign.world, campaign.world.ruleset.rulebook_rules
    base = preset(before.rulebook.preset)
    book = house_rules.applied(base, draft.after["house_rules"])
    if context.revised:  # rows that were written since may use a name that now goes back, or have taken it
        _require_one_of_each(book)
        stored = house_rules.between(base, rules.with_renames_carried(before.rulebook, book.contents))
        context.set(campaign, house_rules=stored)
        book = house_rules.applied(base, stored)
        context.play.steps += wording.for_the_log(list(wording.steps(before.rulebook.contents, book.contents)))

    if names := new_names(before.rulebook, book.contents, *rules.on_sheets):
        options, stash = draft.after["options"], msgspec.convert(draft.after["stash"], Stash)
        if (watched := [renamed(name, names) for name in options.get("watched", [])]) != options.get("watched", []):
            context.set(campaign, options=options | {"watched": watched})
        context.set(campaign, stash=msgspec.json.decode(msgspec.json.encode(in_things(stash, names))))
    if any(book.contents[part] != before.rulebook.contents[part] for part in rules.on_sheets):
        _take_to_the_sheets(context, before, replace(before, rulebook=book))
    if names:
        requests.follow(campaign, requests.SKILL_INPUTS, cache(partial(_taken_up, context, names)))
    if titles := {plain(was): now for was, now in book.renamed_since(before.rulebook, "tomes").items()}:
        _rename_copies(context, titles)
        requests.follow(campaign, requests.TOME_INPUTS, lambda seat_id: titles)
    if titles or before.rulebook.contents["tomes"].keys() - book.contents["tomes"].keys():
        _keep_readings(context, before.rulebook, book)


def _drafted(context: ActionContext, seat: Seat) -> Sheet:
    return msgspec.convert(drafted, Sheet) if (drafted := context.after(seat)) else seat.sheet


def _taken_up(context: ActionContext, names: dict[str, str], seat_id: int) -> dict[str, str]:
    """The renames that a character has followed. One that had both names keeps the old one too."""
    sheet = _drafted(context, context.viewer.roster.seats[seat_id])
    parts = context.campaign.world.ruleset.rulebook_rules.on_sheets
    kept = {plain(row.name) for part in parts for row in getattr(sheet, part).values()}
    return {was: now for was, now in names.items() if was not in kept}


def _rename_copies(context: ActionContext, titles: dict[str, str]) -> None:
    """A tome that someone carries is gear with its name, so the gear follows a new one."""
    campaign = context.campaign
    stash = msgspec.convert(context.draft(campaign).after["stash"], Stash)
    if (gear := gear_renamed(stash.gear, titles)) != stash.gear:
        context.set(campaign, stash=msgspec.json.decode(msgspec.json.encode(replace(stash, gear=gear))))
    for seat in context.viewer.roster.everyone:
        sheet = _drafted(context, seat)
        if (gear := gear_renamed(sheet.gear, titles)) != sheet.gear:
            context.set(seat, gear=msgspec.to_builtins(gear))


def _keep_readings(context: ActionContext, before: Rulebook, after: Rulebook) -> None:
    for seat in context.viewer.roster.everyone:
        sheet = _drafted(context, seat)
        if (read := readings.following(sheet, before, after)) != sheet.tomes_read:
            context.set(seat, tomes_read=msgspec.to_builtins(read))


def _take_to_the_sheets(context: ActionContext, before: World, after: World) -> None:
    """Deleted characters follow too, since an undo can bring them back."""
    rules = before.ruleset.rulebook_rules
    seats = context.viewer.roster.everyone
    old, new = before.rulebook.contents, after.rulebook.contents
    rows = sum(old[part].get(id) != new[part].get(id) for part in rules.on_sheets for id in old[part] | new[part])
    if rows * len(seats) > MOST_AT_ONCE and not context.revised:
        most = max(1, MOST_AT_ONCE // len(seats))
        raise ValidationError(
            {"detail": [f"With so many characters, change at most {most} rows of their lists at once."]}
        )
    for seat in seats:
        sheet = _drafted(context, seat)
        if (followed := rules.following(sheet, before, after)) != sheet:
            context.set(seat, **followed.document())


def _require_one_of_each(book: Rulebook) -> None:
    for part in LISTS:
        seen = set()
        for row in book.contents[part].values():
            if plain(row["name"]) in seen:
                fault = f"The rulebook would have two {part} called “{row['name']}”. Rename the newer one first."
                raise ValidationError({"detail": [fault]})
            seen.add(plain(row["name"]))
