"""Afflictions: what an indefinite disorder leaves behind (T22)."""

from msgspec import convert
from msgspec.structs import replace

from rules.core import clock
from rules.core.play import Actor
from rules.core.results import find_or_blank
from rules.core.sheet import Affliction, new_id, plain
from rules.percentile.results import Madness
from rules.percentile.sanity import bouts
from rules.percentile.sanity.mind import Bout

SEVERITIES = {1: "mild", 2: "marked", 3: "consuming"}
LONGEST_NAME, LONGEST_TRIGGER = 100, 200  # as a sheet's editor allows; a table's row can be longer


def afflict(actor: Actor, bout: Bout) -> None:
    """Wake a latent affliction of the disorder's trait. Failing that grow an active one, and failing that add one."""
    rows = actor.sheet.afflictions
    akin = {key: row for key, row in rows.items() if row.trait in bouts.traits_of(bout)}
    if key := next((key for key, row in akin.items() if row.latent), None):
        how, row = "wakes", replace(rows[key], latent=False)
    elif key := next((key for key, row in akin.items() if row.severity < len(SEVERITIES)), None):
        how, row = "grows", replace(rows[key], severity=rows[key].severity + 1)
    elif new := _new(actor, bout):
        how, row, key = "begins", new, new_id(new.name, rows)
    else:
        return
    # Settled again on a sheet that by then lacks this affliction, the roll begins it and draws no other.
    actor.report(Madness(affliction=replace(row, severity=1, months_treated=0)))
    actor.change(afflictions=rows | {key: row})
    actor.say(f"disorder.affliction_{how}", name=row.name, severity=SEVERITIES[row.severity])


def _new(actor: Actor, bout: Bout) -> Affliction | None:
    """None if the character has all that the tables offer. A roll that is settled again keeps what it drew."""
    held = {plain(row.name) for row in actor.sheet.afflictions.values()}
    earlier = find_or_blank(actor.results, Madness).affliction
    if earlier and plain(earlier.name) not in held:
        return earlier
    rows = [
        _read(row, trait) for trait in bouts.traits_of(bout) for row in bouts.table(actor.world, "afflictions", trait)
    ]
    rows = [row for row in rows if row.name and plain(row.name) not in held]
    return replace(actor.play.dice.chance.choice(rows), cause=_known_cause(actor)) if rows else None


def _read(row: str, trait: str) -> Affliction:
    name, _, trigger = row.partition(":")
    fields = {"name": name[:LONGEST_NAME].strip(), "trait": str(trait), "trigger": trigger.strip()[:LONGEST_TRIGGER]}
    return convert(fields, Affliction)


def _known_cause(actor: Actor) -> str:
    """What the player wrote or was told, or else just when it was. The keeper's name for a horror may be a secret."""
    for step in () if actor.play.secret else actor.play.steps:
        if step.key in ("san.cause", "request.label") and step.hearer != "keeper" and step.whose in (None, actor.id):
            return str(step.args.get("cause") or step.args["label"])
    return actor.play.told or f"What happened on {clock.written(actor.world.now)}"
