"""Editing the dot sanity track."""

from rules.core.play import Actor
from rules.core.sheet import Sheet
from rules.dot_sanity import track
from rules.storyteller import mortal
from rules.storyteller.dots import Derangement, Rating, Willpower
from sheets.rows import Patch, merged, within


def edit_dot_sanity(actor: Actor, patch: Patch, *, building: bool) -> None:
    """As in play, T.S. 0 is a break and a mortal's Humanity 0 rebounds. That is why it takes an `Actor`."""
    sheet, old = actor.sheet, actor.sheet.dot_sanity
    will = patch.get("willpower", {})
    most_will = will.get("permanent", old.willpower.permanent)
    spent = old.willpower.permanent - old.willpower.temporary
    points = within("dot_sanity", will.get("temporary", max(0, most_will - spent)), old.willpower.temporary, most_will)
    owed = (*old.owed, *[""] * patch.get("dots_owed", 0))[: patch.get("dots_owed", len(old.owed))]
    actor.change(
        lores=merged("dot_sanity", sheet.lores, [_same_lore(sheet, row) for row in patch.get("lores", [])], Rating),
        derangements=merged("dot_sanity", sheet.derangements, patch.get("derangements", []), Derangement),
    )
    permanent = patch.get("permanent", old.permanent)
    actor.change_dots(
        permanent=permanent, foul=patch.get("foul", old.foul), willpower=Willpower(most_will, points), owed=owed
    )
    if building:
        patch = _following_limits(sheet, actor.sheet) | patch

    temporary = within(
        "dot_sanity", patch.get("temporary", old.temporary), old.temporary, track.max_temporary(actor.sheet)
    )
    humanity = within("dot_sanity", patch.get("humanity", old.humanity), old.humanity, permanent)
    actor.change_dots(temporary=temporary or old.temporary, humanity=humanity or old.humanity)
    actor.sheet = track.within_limits(actor.sheet)
    if permanent and old.temporary and not temporary:
        track.lose_temporary(actor, actor.sheet.dot_sanity.temporary)
    if permanent and old.humanity and not humanity:
        track.lose_humanity(actor, amount=track.FULL)


def _following_limits(old: Sheet, edited: Sheet) -> Patch:
    """In a draft, T.S. and Humanity that a limit had lowered go back up when the limit rises."""
    follows = {}
    if old.dot_sanity.temporary == track.max_temporary(old):
        follows["temporary"] = track.max_temporary(edited)
    if old.virtues and old.dot_sanity.permanent != edited.dot_sanity.permanent:
        follows["humanity"] = mortal.humanity_after(old, edited)
    return follows


def _same_lore(sheet: Sheet, row: Patch) -> Patch:
    """“Vampire Lore” finds the row “Vampire”."""
    key = track.lore_id(sheet, row["name"]) if "name" in row and "id" not in row else None
    return row | {"name": sheet.lores[key].name} if key else row
