"""Attacking, defending, and getting back into a fight."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

from rest_framework.serializers import IntegerField

from campaigns.action import Action, Inputs, PercentileAction, Who, played
from campaigns.actions.checks import Circumstances
from campaigns.actions.fields import KEEPERS, LARGEST_ID, NEVER, CharacterField
from campaigns.actions.fights import offer_weapons
from campaigns.models import Change, Seat
from campaigns.turn import Turn
from campaigns.viewer import Viewer
from rules import effects
from rules.combat import attacks, blows, defences, exchange, recovery, styles, weapons
from rules.combat.blows import Blow
from rules.play import Actor, Play
from rules.sheet import Sheet, Weapon
from rules.world import World
from sheets.fields import Json, Strict, choice, flag, number, short_name


def in_form(sheet: Sheet, sent: Mapping[str, Any]) -> Weapon:
    return weapons.named(sheet, sent.get("weapon", "")) or next(iter(weapons.carried(sheet)), Weapon(""))


def for_weapon(applies: Callable[[Weapon], Any]) -> dict[str, Any]:
    return {"when": lambda sheet, world, sent: applies(in_form(sheet, sent))}


def offer_ranges(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
    weapon = in_form(sheet, sent)
    bands, close = weapons.ranges(weapon.range), attacks.point_blank(sheet)
    farther = {bands[-1] * times: share for times, share in [(2, "½"), (3, "¼"), (4, "⅛")]}
    return {
        "": f"Up to {bands[0]} yards",
        **({str(close): f"Point-blank, within {close}: ×2"} if weapons.is_firearm(weapon) else {}),
        **{str(yards): f"Up to {yards} yards" for yards in bands[1:]},
        **{str(yards): f"Up to {yards} yards: ×{share}" for yards, share in farther.items()},
    }


def offer_strikes(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
    most = styles.tries(sheet, viewer.campaign.world, "Double Strike")
    return {"1": "One"} | {str(count): f"{count}, each at 1/{count}" for count in range(2, most + 1)}


class DefenceInputs(Strict):
    defence = choice(
        defences.GUARDS, label="The target", style={**KEEPERS, "offer": lambda *_: {"": "As usual"} | defences.GUARDS}
    )
    parry_with = short_name(style={**KEEPERS, **NEVER}, help_text="A weapon. Otherwise, whichever is best.")
    blocks = number(1, 9, style={**KEEPERS, **NEVER}, help_text="With Double Block: the parries declared this round.")
    combination = short_name(style={**KEEPERS, **NEVER}, help_text="Its move, if they know several.")
    surge = flag(label="The target adds Disorder to CON", style=KEEPERS)


class AttackInputs(Circumstances, DefenceInputs):
    lise = None
    weapon = short_name(required=True, style={"offer": offer_weapons, "reshapes": True})
    target = CharacterField(style={"opponent": True})
    manoeuvre = choice(
        ["strike", "knock-out", "throw", "disarm", "deadly-strike"],
        label="To",
        style={
            "reshapes": True,
            "offer": lambda viewer, sheet, sent: attacks.manoeuvres(sheet, viewer.campaign.world, in_form(sheet, sent)),
        },
    )
    aim = choice(
        {"torso": "Torso", "head": "Head ×½", "death": "Death shot ×⅕", "limb": "A limb ×½"},
        style={"reshapes": True, **for_weapon(lambda weapon: weapon.range)},
    )
    limb = choice(["arm", "leg"], style={"when": lambda sheet, world, sent: sent.get("aim") == "limb"})
    yards = number(0, 99_999, label="Range", style={"offer": offer_ranges, **for_weapon(lambda weapon: weapon.range)})
    strikes = number(
        1,
        9,
        help_text="With Double Strike. Each is an attack of its own, and in a fight the rest take no action.",
        style={
            "offer": offer_strikes,
            "when": lambda sheet, world, sent: (
                styles.known(sheet, world, "Double Strike") and not in_form(sheet, sent).range
            ),
        },
    )
    expected = flag(
        label="They expect it: ×½", style={"when": lambda sheet, world, sent: sent.get("manoeuvre") == "deadly-strike"}
    )


def attack(turn: Turn, *, target: Actor, **inputs: Any) -> None:
    attacker = turn.actor(turn.subject)
    if blow := exchange.attack(attacker, target=target, **inputs):
        waiting = asdict(blow) | {"attacker": attacker.id, "round": turn.play.fight.round} | turn.secrecy
        seat = turn.viewer.roster.seats[target.id]
        turn.file(seat, DEFEND.slug, waiting, f"Hit by {attacker.known_as}", for_keeper=False)


ATTACK = PercentileAction(
    "attack",
    "Attack",
    attack,
    AttackInputs,
    odds=True,
    useful=lambda sheet, world: bool(weapons.carried(sheet)),
    rule="combat.md#attacks",
    help="Dice: the D100, the damage, and then the target's. Unless told, the target does what their stance says.",
)


class DefendInputs(Inputs, DefenceInputs):
    damage = number(0, 99_999, required=True)
    kind = choice(blows.KINDS, help_text="Of weapon: bare hands, small, large, thrown, or a bullet.")
    manoeuvre = choice(blows.MANOEUVRES)
    attacker = IntegerField(min_value=1, max_value=LARGEST_ID, required=False, style={"hidden": True})
    round = number(0, 10**9, style={"hidden": True}, help_text="If it is over, the defence costs this one nothing.")


def _still_here(turn: Turn, seat_id: int) -> Actor | None:
    """Whoever struck or took hold may have died since."""
    seat = turn.viewer.roster.get(seat_id)
    return turn.actor(seat) if seat and not seat.deleted and seat.status != Seat.Status.DEAD else None


def _blow(inputs: dict[str, Any]) -> Blow:
    return Blow(**{key: inputs.pop(key) for key in ("damage", "kind", "manoeuvre") if key in inputs})


def _struck_in(play: Play, round_: int | None) -> None:
    play.belated |= round_ not in (None, play.fight.round)


def defend(turn: Turn, *, attacker: int = 0, **inputs: Any) -> None:
    turn.play.by_keeper = turn.viewer.is_keeper  # being asked does not lift a round's limits
    _struck_in(turn.play, inputs.pop("round", None))
    exchange.defend(turn.actor(turn.subject), blow=_blow(inputs), attacker=_still_here(turn, attacker), **inputs)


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

    _struck_in(target.play, inputs.get("round"))
    return [way(defence) for defence in [*defences.allowed(target, inputs.get("kind", Blow.kind)), defences.Defence()]]


DEFEND = PercentileAction(
    "defend",
    "Defence",
    defend,
    DefendInputs,
    who=Who.KEEPER,
    choices=ways_to_defend,
    rule="combat.md#dodging-and-parrying",
    help="Meet a blow that has hit. An attack asks for this when its target is to choose.",
)


class WeaponInputs(Inputs):
    weapon = short_name(required=True, style={"offer": offer_weapons})


def under(kind: str) -> Callable[[Sheet, World], bool]:
    return lambda sheet, world: bool(effects.find(sheet, kind, world))


def break_free(turn: Turn) -> None:
    actor = turn.actor(turn.subject)
    recovery.break_free(actor, holder=_still_here(turn, actor.sheet.effects["held"].amount))


def confirm_death(turn: Turn) -> None:
    """It cites the latest wound, so that undoing that does not leave them dead of nothing."""
    wounds = Change.objects.filter(kind=Seat.KIND, record=turn.subject.pk, path="hp", event__undone=False)
    if wound := wounds.exclude(event__action="undo").select_related("event").order_by("event").last():
        turn.cites = wound.event
    turn.set(turn.subject, status=Seat.Status.DEAD)
    turn.actor(turn.subject).say("injury.dead", "table")
    turn.actor(turn.subject).report(fate="is dead")


GUNS = "combat.md#ammunition-and-malfunctions"
READY_WEAPON = PercentileAction(
    "ready-weapon",
    "Draw or pick up",
    played(recovery.ready),
    WeaponInputs,
    rolls=False,
    rule=GUNS,
    help="An action. A gun in hand fires in the first phase of later rounds.",
)
RELOAD = PercentileAction(
    "reload", "Reload", played(recovery.reload), WeaponInputs, rolls=False, rule=GUNS, help="An action."
)
CLEAR_JAM = PercentileAction(
    "clear-jam",
    "Clear a jam",
    played(recovery.clear_jam),
    WeaponInputs,
    odds=True,
    rule=GUNS,
    help="An action, and a roll of the gun's skill or Mechanical Repair.",
)
GET_UP = PercentileAction(
    "get-up",
    "Get up",
    played(recovery.get_up),
    Circumstances,
    when=under("knocked_down"),
    odds=True,
    menu="urgent",
    rule="martial-arts.md#bars-throws-and-sweeps",
    help="An action, and DEX×5.",
)
BREAK_FREE = PercentileAction(
    "break-free",
    "Break free",
    break_free,
    when=under("held"),
    menu="urgent",
    rule="combat.md#grappling",
    help="An action, and STR against the holder's.",
)
CONFIRM_DEATH = Action(
    "confirm-death",
    "Confirm death",
    confirm_death,
    who=Who.KEEPER,
    diceless=True,
    useful=lambda sheet, world: sheet.hp <= 0 and not world.storyteller,
    menu="urgent",
    rule="combat.md#dying",
    help="Nobody dies until the keeper says so.",
)
