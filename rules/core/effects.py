"""Lasting effects, bans and cooldowns. Each stores its own end, so it expires without a write to the sheet."""

from msgspec.structs import replace

from rules.core import clock
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sentences import worded
from rules.core.sheet import Effect, Sheet, plain
from rules.core.world import World

LONGEST_NAME_IN_A_KEY = 100  # normalising can make a name many times longer


def lasts(effect: Effect, world: World) -> bool:
    return (effect.until is None or world.now < effect.until) and (effect.scene is None or world.scene <= effect.scene)


def find(sheet: Sheet, key: str, world: World) -> Effect | None:
    effect = sheet.effects.get(key) or sheet.secret_effects.get(key)
    return effect if effect and lasts(effect, world) else None


def keyed(kind: str, name: str) -> str:
    """The key of an effect that is told from others of its kind by a name."""
    return f"{kind}-{plain(name).replace(' ', '-')[:LONGEST_NAME_IN_A_KEY]}"


def for_the_scene(kind: str, world: World, amount: int = 0) -> Effect:
    """An effect that ends with the scene, or after an hour if that is sooner."""
    return Effect(kind, world.now + clock.HOUR, world.scene, amount=amount)


def begin(actor: Actor, effect: Effect, key: str | None = None, *, secret: bool = False) -> None:
    """It replaces any other under the same key, which is its kind unless given: nothing stacks."""
    field = "secret_effects" if secret else "effects"
    actor.change(
        **{
            field: getattr(actor.sheet, field)
            | {key or effect.kind: replace(effect, since=actor.world.now, event=actor.world.event)}
        }
    )


def end(actor: Actor, *keys: str) -> None:
    for field in "effects", "secret_effects":
        effects = getattr(actor.sheet, field)
        if not effects.keys().isdisjoint(keys):
            actor.change(**{field: {key: effect for key, effect in effects.items() if key not in keys}})


def lift(actor: Actor, *, effect: str) -> None:
    if not find(actor.sheet, effect, actor.world):
        raise Refusal("No such effect is running.", "effect")
    actor.say("lasting.lifted", "keeper" if effect in actor.sheet.secret_effects else "player")
    end(actor, effect)


def start_cooldown(actor: Actor, period: int, kind: str, *, secret: bool = False) -> None:
    """Start the cooldown of weekly or monthly care. While one is running, only the keeper may repeat it (S8)."""
    world = actor.world
    if (wait := find(actor.sheet, kind, world)) and wait.until:
        if not actor.play.by_keeper:
            raise Refusal(worded("It is too soon to do this again. Only the keeper can allow it.", world))
        actor.say("lasting.too_soon", left=clock.span(wait.until - world.now))
    begin(actor, Effect(kind, world.now + period), secret=secret)
