"""When an event changes the rulebook, by an edit or by an undo, every sheet follows it in that same event."""

from functools import cache, partial

import msgspec
from msgspec.structs import replace
from rest_framework.exceptions import ValidationError

from campaigns.engine.context import ActionContext
from campaigns.models import Seat
from campaigns.rulebook import requests, wording
from rules.core import house_rules, readings
from rules.core.documents import with_value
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
    if titles := {plain(was): now for was, now in book.renamed_since(before.rulebook, "tomes").items()}:
        _rename_stashed_copies(context, titles)
        requests.follow(campaign, requests.TOME_INPUTS, lambda seat_id: titles)
    _take_to_the_sheets(context, before, replace(before, rulebook=book), titles)
    if names:
        requests.follow(campaign, requests.SKILL_INPUTS, cache(partial(_taken_up, context, names)))


def _taken_up(context: ActionContext, names: dict[str, str], seat_id: int) -> dict[str, str]:
    """The renames that a character has followed. One that had both names keeps the old one too."""
    roster = context.viewer.roster
    roster.fetch([seat_id])
    sheet = context.sheet_of(roster.seats[seat_id])
    parts = context.campaign.world.ruleset.rulebook_rules.on_sheets
    kept = {plain(row.name) for part in parts for row in getattr(sheet, part).values()}
    return {was: now for was, now in names.items() if was not in kept}


def _rename_stashed_copies(context: ActionContext, titles: dict[str, str]) -> None:
    """A tome that the party holds is gear with its name, so the gear follows a new one."""
    campaign = context.campaign
    stash = msgspec.convert(context.draft(campaign).after["stash"], Stash)
    if (gear := gear_renamed(stash.gear, titles)) != stash.gear:
        context.set(campaign, stash=msgspec.json.decode(msgspec.json.encode(replace(stash, gear=gear))))


def _take_to_the_sheets(context: ActionContext, before: World, after: World, titles: dict[str, str]) -> None:
    """Deleted characters follow too, since an undo can bring them back. `titles` are the tomes' new names."""
    rules = before.ruleset.rulebook_rules
    old, new = before.rulebook.contents, after.rulebook.contents
    rows = sum(old[part].get(id) != new[part].get(id) for part in rules.on_sheets for id in old[part] | new[part])
    tomes = titles or old["tomes"].keys() - new["tomes"].keys()

    def followed(seat_id: int, sheet: Sheet) -> Sheet:
        if gains := context.gains.get((Seat.KIND, seat_id)):
            document = sheet.document()
            for gain in gains:
                document = with_value(document, gain.path, None)
            sheet = msgspec.convert(document, Sheet)
        if rows:
            sheet = rules.following(sheet, before, after)
        if tomes:
            sheet = replace(sheet, gear=gear_renamed(sheet.gear, titles))
            sheet = replace(sheet, tomes_read=readings.following(sheet, before.rulebook, after.rulebook))
        return sheet

    if rows and not context.revised:
        _require_few(rows, context.campaign.seats.count())
    if rows or tomes:
        context.rewrite_every_sheet(followed)


def _require_few(rows: int, sheets: int) -> None:
    if rows * sheets > MOST_AT_ONCE:
        most = max(1, MOST_AT_ONCE // sheets)
        raise ValidationError(
            {"detail": [f"With so many characters, change at most {most} rows of their lists at once."]}
        )


def _require_one_of_each(book: Rulebook) -> None:
    for part in LISTS:
        seen = set()
        for row in book.contents[part].values():
            if plain(row["name"]) in seen:
                fault = f"The rulebook would have two {part} called “{row['name']}”. Rename the newer one first."
                raise ValidationError({"detail": [fault]})
            seen.add(plain(row["name"]))
