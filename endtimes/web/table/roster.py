"""A character as a row of a list, on the table and among the NPCs."""

from dataclasses import dataclass, field

from campaigns.models import Seat
from campaigns.visibility.viewer import Sight, Viewer
from endtimes.web.display import Figure, Remark, effect_sentence
from endtimes.web.rulesets import pages_of
from sheets.fields import Json


@dataclass
class Row:
    c: Json
    played_by: str
    tags: list[str]
    buttons: str  # claim, hand-over, npc or none
    acts: bool
    # These stay empty for a viewer who may not read the sheet. An NPC that was given no figures shows none.
    occupation: str = ""
    mood: str | None = None
    trend_at: int | None = None
    figures: list[Figure] = field(default_factory=list)
    watched: dict[str, int | None] = field(default_factory=dict)
    troubles: list[Remark] = field(default_factory=list)


def _played_by(viewer: Viewer, c: Json) -> str:
    if c["player"] == viewer.member.name:
        return "Your character"
    if c.get("free"):
        return "Free to take"
    if c["player"] or c["kind"] == "npc":
        return c["player"] or ""
    return f"Was {c['former_player']}'s" if viewer.is_keeper else "Waits to be handed to its player"


def _tags(c: Json) -> list[str]:
    draft = ["Draft"] if c.get("in_play") is False else []
    hidden = ["Hidden"] if c["kind"] == "npc" and c.get("shown") is False else []
    return [*draft, *hidden, *c.get("tags", [])]


def _buttons(viewer: Viewer, c: Json) -> str:
    if not viewer.is_keeper:
        return "claim" if c.get("free") else "none"
    if c["former_player"] or (c["kind"] == "pc" and c["player"] == viewer.member.name):
        return "hand-over"
    return "npc" if c["kind"] == "npc" else "none"


def _troubles(viewer: Viewer, c: Json) -> list[Remark]:
    """The dangers come first."""
    now = viewer.campaign.clock
    remarks = [
        *pages_of(viewer.campaign).troubles(c, now),
        Remark(" ".join(c["budget"]["warnings"]) if c.get("budget") else ""),
        *(Remark(effect_sentence(effect, now, timed=bool(effect["ends"])), danger=False) for effect in c["effects"]),
    ]
    return sorted((remark for remark in remarks if remark.text), key=lambda remark: not remark.danger)


def _row(viewer: Viewer, seat: Seat) -> Row:
    c, ruleset, world = viewer.character(seat, brief=True), pages_of(viewer.campaign), viewer.campaign.world
    row = Row(c, _played_by(viewer, c), _tags(c), _buttons(viewer, c), viewer.controls(seat))
    if viewer.sight(seat) >= Sight.SHEET:
        row.occupation, row.troubles = seat.sheet.occupation, _troubles(viewer, c)
        if c["kind"] == "pc" or ruleset.has_body(seat.sheet, world):
            row.mood, row.figures = ruleset.mood(c), ruleset.roster_figures(c)
    if row.acts and c["kind"] == "pc":
        row.trend_at = ruleset.sanity(c)
    if viewer.is_keeper and c["kind"] == "pc":
        row.watched = {name: ruleset.watched(seat.sheet, name, world) for name in world.options.watched}
    return row


def rows(viewer: Viewer, seats: list[Seat]) -> list[Row]:
    return [_row(viewer, seat) for seat in seats]
