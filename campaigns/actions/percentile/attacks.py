"""Attacking, defending, and getting back into a fight."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace
from rest_framework.serializers import IntegerField, ListField

from campaigns.actions.builders import played
from campaigns.actions.fields import KEEPERS, LARGEST_ID, NEVER, CharacterField, numbered
from campaigns.actions.percentile.checks import Circumstances
from campaigns.actions.percentile.fights import offer_weapons
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, AsRequest, InLog, Moment, Needs, OnPage, Rolling
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from campaigns.models import Seat
from campaigns.visibility.viewer import Viewer
from rules.core import effects
from rules.core.fight import Fight
from rules.core.play import Actor, Play
from rules.core.results import find_or_blank
from rules.core.sheet import Sheet, Weapon
from rules.core.world import World
from rules.percentile.combat import attacks, blows, bursts, defences, exchange, recovery, styles, weapons
from rules.percentile.combat.blows import Blow
from rules.percentile.results import Attack, Fate, Harm
from sheets.fields import Json, Strict, choice, flag, number, short_name


def chosen_weapon(sheet: Sheet, sent: Mapping[str, Any], world: World) -> Weapon:
    return weapons.named(sheet, sent.get("weapon", ""), world) or next(iter(weapons.carried(sheet, world)), Weapon(""))


def for_weapon(applies: Callable[[Weapon], Any]) -> dict[str, Any]:
    return styled(shown_if=lambda sheet, world, sent: applies(chosen_weapon(sheet, sent, world)))


def offer_ranges(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
    weapon = chosen_weapon(sheet, sent, viewer.campaign.world)
    bands, close = weapons.ranges(weapon.range), attacks.point_blank(sheet)
    farther = {bands[-1] * times: share for times, share in [(2, "½"), (3, "¼"), (4, "⅛")]}
    return {
        "": f"Up to {bands[0]} yards",
        **({str(close): f"Point-blank, within {close}: ×2"} if weapon.is_firearm else {}),
        **{str(yards): f"Up to {yards} yards" for yards in bands[1:]},
        **{str(yards): f"Up to {yards} yards: ×{share}" for yards, share in farther.items()},
    }


def offer_bursts(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
    weapon = chosen_weapon(sheet, sent, viewer.campaign.world)
    most = min(weapon.loaded if weapon.holds else 30, bursts.LONGEST)
    return {"1": "One shot"} | {str(shots): str(shots) for shots in (3, 5, 10, 20, most) if 1 < shots <= most}


def _is_burst(sheet: Sheet, world: World, sent: Mapping[str, Any]) -> bool:
    return chosen_weapon(sheet, sent, world).automatic and sent.get("burst", "1") != "1"


def _can_be_aimed(sheet: Sheet, world: World, sent: Mapping[str, Any]) -> bool:
    return bool(chosen_weapon(sheet, sent, world).range) and not _is_burst(sheet, world, sent)


def offer_strikes(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
    most = styles.tries(sheet, viewer.campaign.world, "Double Strike")
    return {"1": "One"} | {str(count): f"{count}, each at 1/{count}" for count in range(2, most + 1)}


def offer_defences(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
    return {"": "As usual"} | defences.guards_played(viewer.campaign.world)


class DefenceInputs(Strict):
    defence = choice(defences.GUARDS, label="The target", style=KEEPERS | styled(choices=offer_defences))
    parry_with = short_name(style=KEEPERS | NEVER, help_text="A weapon. Otherwise, whichever is best.")
    blocks = number(1, 9, style=KEEPERS | NEVER, help_text="With Double Block: the parries declared this round.")
    combination = short_name(style=KEEPERS | NEVER, help_text="Its move, if they know several.")
    surge = flag(
        label="The target adds Disorder to CON",
        style=KEEPERS | styled(shown_if=lambda sheet, world, sent: world.options.traits),
    )


class AttackInputs(Circumstances, DefenceInputs):
    lise = None
    weapon = short_name(required=True, style=styled(choices=offer_weapons, refreshes_form=True))
    target = CharacterField(style=styled(opponents_only=True))
    manoeuvre = choice(
        ["strike", "knock-out", "throw", "disarm", "deadly-strike"],
        label="To",
        style=styled(
            refreshes_form=True,
            choices=lambda viewer, sheet, sent: attacks.manoeuvres(
                sheet, viewer.campaign.world, chosen_weapon(sheet, sent, viewer.campaign.world)
            ),
        ),
    )
    aim = choice(
        {"torso": "Torso", "head": "Head ×½", "death": "Death shot ×⅕", "limb": "A limb ×½"},
        style=styled(shown_if=_can_be_aimed, refreshes_form=True),
    )
    limb = choice(
        ["arm", "leg"],
        style=styled(
            shown_if=lambda sheet, world, sent: sent.get("aim") == "limb" and _can_be_aimed(sheet, world, sent)
        ),
    )
    yards = number(
        0, 99_999, label="Range", style=for_weapon(lambda weapon: weapon.range) | styled(choices=offer_ranges)
    )
    strikes = number(
        1,
        9,
        help_text="With Double Strike. Each is an attack of its own, and in a fight the rest take no action.",
        style=styled(
            choices=offer_strikes,
            shown_if=lambda sheet, world, sent: (
                styles.known(sheet, world, "Double Strike") and not chosen_weapon(sheet, sent, world).range
            ),
        ),
    )
    burst = number(
        1,
        bursts.LONGEST,
        help_text="Shots at this target. Each adds 5 to the chance, which can at most double.",
        style=for_weapon(lambda weapon: weapon.automatic) | styled(choices=offer_bursts, refreshes_form=True),
    )
    targets = number(
        1,
        9,
        label="Targets in the sweep",
        help_text="After this burst, attack each of the others. In a fight they take no action.",
        style=numbered(1, 4) | styled(shown_if=_is_burst),
    )
    expected = flag(
        label="They expect it: ×½",
        style=styled(shown_if=lambda sheet, world, sent: sent.get("manoeuvre") == "deadly-strike"),
    )


def attack(context: ActionContext, *, target: Actor, **inputs: Any) -> None:
    attacker = context.actor(context.subject)
    if blow := exchange.attack(attacker, target=target, **inputs):
        fight = context.play.fight
        waiting: Json = {"damage": blow.damage, "kind": blow.kind, "manoeuvre": blow.manoeuvre}
        waiting |= {"more": list(blow.more)} if blow.more else {}
        waiting |= {"attacker": attacker.id, "fight": fight.number, "round": fight.round} | context.secrecy
        seat = context.viewer.roster.seats[target.id]
        context.file(seat, DEFEND.slug, waiting, f"Hit by {attacker.known_as}", for_keeper=False)


def could_attack(moment: Moment) -> bool:
    """The weapon was usable and loaded and, if a grapple dealt damage, the attacker was holding the target."""
    event, inputs = moment.event, moment.event.details.inputs
    weapon = weapons.named(moment.subject, inputs["weapon"], moment.world)
    if not weapon or weapon.dropped or weapon.jammed or (weapon.holds and weapon.loaded < int(inputs.get("burst", 1))):
        return False
    if not (weapons.grapples(weapon, moment.world) and find_or_blank(event.details.parts[0].results, Attack).dealt):
        return True
    hold = effects.find(moment.sheet(int(inputs["target"])), "held", moment.world)
    return bool(hold and hold.amount == event.character_id)


ATTACK = Action(
    "attack",
    "Attack",
    attack,
    AttackInputs,
    who=Who.PLAYER,
    needs=Needs(effort="action", premise=could_attack),
    roll=Rolling(odds=True),
    page=OnPage(in_palette=True, order=210, offered_if=lambda sheet, world: bool(weapons.carried(sheet, world))),
    log=InLog("combat", steps_open=False),
    rule="combat.md#attacks",
    says="{who} attacks {target|someone} with {weapon|a weapon}.",
    help="Dice: the D100, the damage, and then the target's. Unless told, the target does what their stance says.",
)


class DefendInputs(Inputs, DefenceInputs):
    damage = number(0, 99_999, required=True)
    kind = choice(blows.KINDS, help_text="Of weapon: bare hands, small, large, thrown, or a bullet.")
    manoeuvre = choice(blows.MANOEUVRES)
    more = ListField(
        child=number(0, 99_999),
        required=False,
        max_length=bursts.LONGEST,
        style=NEVER,
        help_text="The damage of each further bullet of a burst.",
    )
    attacker = IntegerField(min_value=1, max_value=LARGEST_ID, required=False, style=styled(hidden=True))
    round = number(0, 10**9, style=styled(hidden=True), help_text="The one in which it landed. Its limits apply.")
    fight = number(0, 2**31, style=styled(hidden=True), help_text="The one in which it landed, if not the latest.")


def _still_here(context: ActionContext, seat_id: int) -> Actor | None:
    """The attacker or grappler, or None if they have since died or been deleted."""
    seat = context.viewer.roster.get(seat_id)
    return context.actor(seat) if seat and not seat.deleted and seat.status != Seat.Status.DEAD else None


def _blow(inputs: dict[str, Any]) -> Blow:
    first = {key: inputs.pop(key) for key in ("damage", "kind", "manoeuvre") if key in inputs}
    return Blow(**first, more=tuple(inputs.pop("more", ())))


@contextmanager
def _in_its_round(play: Play, inputs: Mapping[str, Any]) -> Iterator[None]:
    """A hit is defended in the round in which it landed, even if that is over (C16)."""
    today = play.fight
    same_fight = inputs.get("fight", today.number) == today.number
    play.fight = replace(today, round=inputs.get("round", today.round)) if same_fight else Fight()
    yield
    play.fight = replace(today, tallies=today.tallies | play.fight.tallies)


def defend(context: ActionContext, *, attacker: int = 0, **inputs: Any) -> None:
    context.play.by_keeper = context.viewer.is_keeper  # a player who answers is still bound by the round's limits
    target, blow, by = context.actor(context.subject), _blow(inputs), _still_here(context, attacker)
    landed: dict[str, int] = {key: inputs.pop(key) for key in ("fight", "round") if key in inputs}
    today = context.play.fight
    with _in_its_round(context.play, landed):
        exchange.defend(target, blow=blow, attacker=by, **inputs)
    over = landed.get("round") and not (today.round and landed.get("fight", today.number) == today.number)
    if find_or_blank(target.results, Harm).fate == Fate.HELD and (over or (attacker and not by)):
        effects.end(target, "held")
        target.say("blow.let_go")


def ways_to_defend(target: Actor, inputs: dict[str, Any]) -> list[Json]:
    def way(defence: defences.Defence) -> Json:
        move = defence.combination and (defence.combination.move or defence.combination.attack)
        label = defences.GUARDS[defence.guard]
        if defence.counter:
            label = f"Parry, then {move or defence.counter.name}" + (" for free" if move else "")
        elif defence.blocks > 1:
            label = f"Parry, as one of {defence.blocks}"
        answer = {"defence": defence.guard, "blocks": defence.blocks} | ({"combination": move} if move else {})
        return {"label": label, "chance": defence.chance and defence.chance.value, "answer": answer}

    with _in_its_round(target.play, inputs):
        return [*map(way, defences.allowed(target, inputs.get("kind", Blow.kind))), way(defences.Defence())]


DEFEND = Action(
    "defend",
    "Defence",
    defend,
    DefendInputs,
    who=Who.KEEPER,
    request=AsRequest(ways_to_answer=ways_to_defend),
    log=InLog("combat"),
    rule="combat.md#dodging-and-parrying",
    says="{who} meets the blow.",
    help="Meet a blow that has hit. An attack asks for this when its target is to choose.",
)


class WeaponInputs(Inputs):
    weapon = short_name(required=True, style=styled(choices=offer_weapons))


def under(kind: str) -> Callable[[Sheet, World], bool]:
    return lambda sheet, world: bool(effects.find(sheet, kind, world))


def break_free(context: ActionContext) -> None:
    actor = context.actor(context.subject)
    recovery.break_free(actor, holder=_still_here(context, actor.sheet.effects["held"].amount))


GUNS = "combat.md#ammunition-and-malfunctions"
READY_WEAPON = Action(
    "ready-weapon",
    "Draw or pick up",
    played(recovery.ready),
    WeaponInputs,
    who=Who.PLAYER,
    needs=Needs(effort="action"),
    roll=NO_ROLL,
    log=InLog("combat"),
    rule=GUNS,
    says="{who} takes {weapon|a weapon} in hand.",
    help="An action. A gun in hand fires in the first phase of later rounds.",
)
RELOAD = Action(
    "reload",
    "Reload",
    played(recovery.reload),
    WeaponInputs,
    who=Who.PLAYER,
    needs=Needs(effort="action"),
    roll=NO_ROLL,
    log=InLog("combat"),
    rule=GUNS,
    says="{who} reloads {weapon|a gun}.",
    help="An action.",
)
CLEAR_JAM = Action(
    "clear-jam",
    "Clear a jam",
    played(recovery.clear_jam),
    WeaponInputs,
    who=Who.PLAYER,
    needs=Needs(effort="action"),
    roll=Rolling(odds=True),
    log=InLog("combat"),
    rule=GUNS,
    says="{who} tries to free {weapon|a jammed gun}.",
    help="An action, and a roll of the gun's skill or Mechanical Repair.",
)
GET_UP = Action(
    "get-up",
    "Get up",
    played(recovery.get_up),
    Circumstances,
    who=Who.PLAYER,
    needs=Needs(when=under("knocked_down"), effort="action"),
    roll=Rolling(odds=True),
    page=OnPage(menu="urgent", order=220, on_fight_card=True),
    log=InLog("combat"),
    rule="martial-arts.md#bars-throws-and-sweeps",
    says="{who} tries to get back up.",
    help="An action, and DEX×5.",
)
BREAK_FREE = Action(
    "break-free",
    "Break free",
    break_free,
    who=Who.PLAYER,
    needs=Needs(when=under("held"), effort="action"),
    page=OnPage(menu="urgent", order=230, on_fight_card=True),
    log=InLog("combat"),
    rule="combat.md#grappling",
    says="{who} struggles against the hold.",
    help="An action, and STR against the holder's.",
)
