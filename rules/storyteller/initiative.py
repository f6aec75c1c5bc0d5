"""Who acts first in a chronicle's fight."""

from rules.core import turns
from rules.core.play import Actor
from rules.storyteller import health


def roll_initiative(actor: Actor) -> None:
    """A D10 plus Dexterity and Wits, less the wound penalty (W17)."""
    turns.require_fight(actor)
    sheet = actor.sheet
    rating = sheet.attributes.get("dexterity", 0) + sheet.attributes.get("wits", 0)
    penalty = health.penalty(sheet.damage) or 0
    roll = actor.throw(10, "initiative")
    turns.take_stance(actor, initiative=roll + rating - penalty)
    key = "fight.initiative" if penalty else "fight.initiative_unhurt"
    actor.say(key, roll=roll, rating=rating, penalty=penalty, total=roll + rating - penalty)
