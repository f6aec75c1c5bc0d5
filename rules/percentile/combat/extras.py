"""Buying Extras, and the two that are actions of their own."""

from rules.core import effects
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Effect, Extra, Sheet, new_id
from rules.core.world import World
from rules.percentile import figures
from rules.percentile.combat import spending, styles, weapons
from rules.percentile.combat.contests import contest
from rules.percentile.results import SanCheck
from rules.percentile.sanity import losses, traits
from rules.percentile.sanity.rolls import require_san, roll_san, take_state
from rules.percentile.skills.catalogue import spelled
from rules.percentile.skills.chance import Chance, of_skill
from rules.percentile.skills.rolls import attempt

TRAINED = ("dex", "con", "str")
WITH_A_MOVE = ("Combination", "Deadly Strike")
REPEATABLE = ("Training", "Double Strike", "Double Block", "Path", *WITH_A_MOVE)
SAN_STEP = 5


def can_buy(sheet: Sheet, world: World) -> bool:
    return world.options.martial_arts == "extras" and any(left > 0 for left in styles.unspent(sheet, world).values())


def buy(
    actor: Actor, *, extra: str, skill: str = "", characteristic: str = "", attack: str = "", move: str = ""
) -> None:
    sheet = actor.sheet
    open_styles = [key for key, left in styles.unspent(sheet, actor.world).items() if left > 0]
    style_id = sheet.skill_id(spelled(skill, actor.world)) if skill else open_styles[0]
    if style_id not in open_styles:
        raise Refusal("That is no style with an Extra still to buy.", "skill")
    if extra not in REPEATABLE and any(each.name == extra for each in sheet.extras.values()):
        raise Refusal(f"{extra} is bought only once.", "extra")
    if extra in WITH_A_MOVE:
        weapon = weapons.require(sheet, attack, actor.world, "attack") if attack else None
        if not weapon or weapon.range:
            raise Refusal(f"{extra} is for one hand-to-hand attack: say which.", "attack")
        attack = weapon.name
    else:
        attack, move = "", characteristic.upper() if extra == "Training" else ""
    actor.say("extra.bought", extra=extra, style=sheet.skills[style_id].name)
    match extra:
        case "Training":
            _train(actor, characteristic)
        case "Centering":
            require_san(actor)
            losses.regain(actor, SAN_STEP, limit=traits.natural_limit(sheet, actor.world))
        case "Path":
            _walk_the_path(actor)
    actor.change(extras=sheet.extras | {new_id(extra, sheet.extras): Extra(extra, style_id, attack, move)})


def _train(actor: Actor, characteristic: str) -> None:
    """Training: raise the characteristic by 1 if 3D6 equals or beats it (C8)."""
    if characteristic not in TRAINED or (old := actor.sheet.characteristics.get(characteristic)) is None:
        raise Refusal("Training raises DEX, CON or STR: say which.", "characteristic")
    if actor.roll("3D6", "Training") < old:
        return actor.say("extra.untrained", label=characteristic.upper(), old=old)
    actor.sheet = figures.with_characteristics(actor.sheet, {characteristic: old + 1}, actor.world)
    actor.say("edit.changed", label=characteristic.upper(), before=old, after=old + 1)


def _walk_the_path(actor: Actor) -> None:
    """Path: a passed SAN check raises the SAN score by 5 (C9)."""
    require_san(actor)
    score = actor.sheet.sanity.score
    if traits.san(actor.sheet, actor.world) < score - SAN_STEP:
        raise Refusal(f"Path needs SAN of {score - SAN_STEP} or more: the SAN score, less {SAN_STEP}.", "extra")
    check = roll_san(actor)
    actor.report(SanCheck(purpose="path", roll=check.roll, passed=check.passed))
    take_state(actor, check)
    if check.passed:
        actor.change_mind(score=min(traits.HIGHEST_SAN, score + SAN_STEP))
        actor.say("edit.changed", label="SAN score", before=score, after=actor.sheet.sanity.score)


def forget(actor: Actor, *, extra: str) -> None:
    """Remove an Extra but keep any gains from it. Only undoing the purchase reverses those too."""
    if extra not in actor.sheet.extras:
        raise Refusal("There is no such Extra on this sheet.", "extra")
    actor.say("edit.removed", label=actor.sheet.extras[extra].name)
    actor.change(extras={key: each for key, each in actor.sheet.extras.items() if key != extra})


def intimidate(actor: Actor, *, target: Actor) -> None:
    """C10."""
    if target is actor:
        raise Refusal("It takes two to intimidate.", "target")
    spending.spend(actor)
    style = styles.known(actor.sheet, actor.world, "Intimidate")[0].style
    presence = max(styles.chance(actor.sheet, actor.world, style).value // 5, figures.max_mp(actor.sheet))
    won = contest(actor, target, presence, figures.max_mp(target.sheet), "Intimidate")
    if won:
        effects.begin(target, effects.for_the_scene("intimidated", actor.world))
    target.say("extra.intimidated" if won else "extra.unmoved", "table")


def calming(sheet: Sheet, world: World) -> Chance | None:
    """What this character would roll for No Mind: the better of the style that teaches it, and Meditation."""
    ways = [styles.chance(sheet, world, extra.style) for extra in styles.known(sheet, world, "No Mind")]
    if world.options.meditation and world.options.meditation_calms:
        ways.append(of_skill(sheet, "Meditation", world))
    return max((way for way in ways if way.value), key=lambda way: way.value, default=None)


def no_mind(actor: Actor) -> None:
    """Enter No Mind for the scene (C10). While it lasts, `roll_san` also compares each SAN roll with the skill."""
    chance = calming(actor.sheet, actor.world)
    assert chance
    spending.spend(actor)
    if attempt(actor, chance).succeeded:
        effects.begin(actor, Effect("no_mind", scene=actor.world.scene, about=chance.label))
        actor.say("extra.no_mind")
