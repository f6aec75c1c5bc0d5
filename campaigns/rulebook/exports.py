"""A rulebook in a campaign's export."""

import msgspec

from campaigns.rulebook import editing
from campaigns.rulebook.serializers import RulebookSerializer
from campaigns.visibility import rulebook
from campaigns.visibility.viewer import Viewer
from rules.core import house_rules
from rules.core.house_rules import HouseRules
from rules.core.refusal import Refusal
from rules.core.rulebook import FIGURES, LISTS, preset, whole_row
from rules.core.sheet import plain
from rules.core.world import World
from sheets.fields import first_fault
from sheets.formats.own import ROW_ID


def exported(viewer: Viewer) -> HouseRules:
    """A player's export has what they may see, and the preset's own rows in place of the rest."""
    base = preset(viewer.campaign.world.rulebook.preset)
    seen = rulebook.contents(viewer)
    if not viewer.is_keeper:
        seen |= {part: base.contents[part] | seen[part] for part in LISTS if part not in rulebook.PUBLIC}
    return house_rules.between(base, seen)


def imported(stored: HouseRules, world: World) -> str:
    """The value for `Campaign.house_rules`, once it has been checked as an edit would be."""
    try:
        book = house_rules.applied(world.rulebook, stored)
    except (msgspec.ValidationError, AttributeError, LookupError, TypeError) as error:
        raise Refusal(f"The export is damaged: its rulebook cannot be read. {error}") from None
    sent = {part: list(book.contents[part].values()) for part in LISTS} | {
        part: book.contents[part] for part in FIGURES
    }
    if not (form := RulebookSerializer(data=sent)).is_valid():
        raise Refusal(f"The export is damaged, in its rulebook. {first_fault(form.errors)}")
    contents = {part: form.validated_data[part] for part in FIGURES}
    for part in LISTS:
        rows = [whole_row(part, row) for row in form.validated_data[part]]
        contents[part] = dict(zip(book.contents[part], rows, strict=True))
        if not all(map(ROW_ID.fullmatch, contents[part])) or len({plain(row["name"]) for row in rows}) < len(rows):
            raise Refusal(f"The export is damaged: its rulebook's {part} cannot be told apart.")
    return house_rules.encoded(editing.as_stored(world, contents))
