"""When an event changes the rulebook, by an edit or by an undo, every sheet follows it in that same event."""

import msgspec
from msgspec.structs import replace
from rest_framework.exceptions import ValidationError

from campaigns import queries
from campaigns.engine.context import ActionContext
from rules.core import house_rules
from rules.core.rulebook import LISTS, Rulebook, preset
from rules.core.sheet import Sheet, plain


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

    names = book.renamed_since(before.rulebook, "skills") | book.renamed_since(before.rulebook, "abilities")
    if names.keys() & set(watched := draft.after["options"].get("watched", ())):
        context.set(campaign, options=draft.after["options"] | {"watched": [names.get(it, it) for it in watched]})

    if any(book.contents[part] != before.rulebook.contents[part] for part in rules.on_sheets):
        after = replace(before, rulebook=book)
        for seat in context.viewer.roster.keep(queries.seats_of(campaign.pk)):
            sheet = msgspec.convert(drafted, Sheet) if (drafted := context.after(seat)) else seat.sheet
            if (followed := rules.following(sheet, before, after)) != sheet:
                context.set(seat, **msgspec.to_builtins(followed))


def _require_one_of_each(book: Rulebook) -> None:
    for part in LISTS:
        seen = set()
        for row in book.contents[part].values():
            if plain(row["name"]) in seen:
                fault = f"The rulebook would have two {part} called “{row['name']}”. Rename the newer one first."
                raise ValidationError({"detail": [fault]})
            seen.add(plain(row["name"]))
