"""Things and rows follow the rulebook's renames. One that an undo brings back has missed those since it went."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace

from campaigns.engine.changes import Key
from campaigns.engine.revisions.past import Past, plain
from campaigns.models import Campaign, Document, Seat
from rules.core import house_rules, sheet
from rules.core.documents import value_at, with_value
from rules.core.renaming import in_things, renamed
from rules.core.rulebook import LISTS, Rulebook, preset
from rules.core.rulebook_rules import new_names
from rules.core.things import Stash, gear_renamed

HELD_UNDER = {Seat.KIND: "", Campaign.KIND: "stash/"}
WATCHED = "options/watched"
NAMING = (("gear", "name"), ("gear", "skills"), ("weapons", "skill"))  # the fields that name a tome or a skill


def caught_up(past: Past, key: Key, document: Document, seqs: Sequence[int]) -> Document:
    """`document` is a record's new one. What returns in it may be named as it was at any of the events `seqs`."""
    if key[0] == Campaign.KIND and document["house_rules"] != past.campaign.today["house_rules"]:
        document = document | {"house_rules": _rows_caught_up(past, document["house_rules"], seqs)}
    if key[0] == Campaign.KIND and value_at(document, WATCHED) != value_at(past.campaign.today, WATCHED):
        document = _watched_caught_up(past, document, seqs)
    return _things_caught_up(past, key, document, seqs)


def _earlier_rulebooks(past: Past, seqs: Sequence[int]) -> Iterator[Rulebook]:
    return (book for book in map(past.rulebook_at, seqs) if book is not past.rules.world.rulebook)


def _rows_caught_up(past: Past, stored: house_rules.HouseRules, seqs: Sequence[int]) -> house_rules.HouseRules:
    today, rules = past.rules.world.rulebook, past.rules.world.ruleset.rulebook_rules
    base = preset(today.preset)
    contents = followed = house_rules.applied(base, stored).contents
    for then in _earlier_rulebooks(past, seqs):
        followed = rules.with_renames_carried(then, followed)
    lists = {
        part: {id: row if row == today.contents[part].get(id) else followed[part][id] for id, row in rows.items()}
        for part, rows in contents.items()
        if part in LISTS
    }
    return house_rules.between(base, contents | lists)


def _skills_renamed(past: Past, then: Rulebook) -> dict[str, str]:
    world = past.rules.world
    return new_names(then, world.rulebook.contents, *world.ruleset.rulebook_rules.on_sheets)


def _watched_caught_up(past: Past, document: Document, seqs: Sequence[int]) -> Document:
    for then in _earlier_rulebooks(past, seqs):
        if watched := value_at(document, WATCHED):
            names = _skills_renamed(past, then)
            document = with_value(document, WATCHED, [renamed(name, names) for name in watched])
    return document


def _things_caught_up(past: Past, key: Key, document: Document, seqs: Sequence[int]) -> Document:
    if (prefix := HELD_UNDER.get(key[0])) is None:
        return document
    held = {part: value_at(document, prefix + part) or {} for part in ("gear", "weapons")}
    paths = (f"{part}/{id}/{field}" for part, field in NAMING for id in held[part])
    if not (returning := [path for path in paths if value_at(held, path) != value_at(past[key].today, prefix + path)]):
        return document
    world, things = past.rules.world, msgspec.convert(held, Stash)
    for then in _earlier_rulebooks(past, seqs):
        titles = {sheet.plain(was): now for was, now in world.rulebook.renamed_since(then, "tomes").items()}
        things = in_things(things, _skills_renamed(past, then))
        things = replace(things, gear=gear_renamed(things.gear, titles))
    followed = plain(things)
    for path in returning:
        document = with_value(document, prefix + path, value_at(followed, path))
    return document
