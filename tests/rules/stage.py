"""Playing a rule with chosen dice, and no database."""

from contextlib import contextmanager
from random import Random

from msgspec.structs import replace

from rules.core import rounds
from rules.core.dice import TypedDice
from rules.core.fight import Fight
from rules.core.play import Actor, Play
from rules.core.results import as_json
from rules.core.sentences import sentence
from rules.core.sheet import Skill
from rules.core.world import Options
from rules.percentile.combat import exchange, weapons
from rules.percentile.creation.newcomer import newcomer
from rules.percentile.ruleset import PERCENTILE
from rules.percentile.skills.values import with_skill

WORLD = PERCENTILE.world()
CLASSIC = PERCENTILE.world(options=Options(sanity="classic"))


class StagedActor(Actor):
    @property
    def result(self):
        """Its results as one object, as docs/api.md has them."""
        return as_json(self.results)


def person(san=60, order=9, disorder=9, *, score=None, mythos=0, skills=None, stats=None, **fields):
    sheet = newcomer("Someone", WORLD)
    mind = replace(sheet.sanity, current=san, score=san if score is None else score, order=order, disorder=disorder)
    sheet = replace(sheet, sanity=mind, characteristics=sheet.characteristics | (stats or {}), **fields)
    for name, value in {"Cthulhu Mythos": mythos, **(skills or {})}.items():
        sheet = with_skill(sheet, Skill(name, value))
    return sheet


@contextmanager
def staged(sheets, dice, world=WORLD, **manner):
    """The rule must use every one of the dice, and say only what has a sentence."""
    play = Play(world, TypedDice(Random(0), dice), **manner)
    yield [StagedActor(sheet, play, number) for number, sheet in enumerate(sheets, 1)]
    play.dice.put_away()
    assert all(sentence(step, world) for step in play.steps)


def played(rule, sheet, dice, world=WORLD, **inputs):
    with staged([sheet], dice, world) as [actor]:
        rule(actor, **inputs)
    return actor


def armed(weapon, **fields):
    return weapons.with_skills(person(weapons={"it": weapons.new(weapon, WORLD)}, **fields), WORLD)


@contextmanager
def fighting(sheets, dice=(), world=WORLD, by_keeper=True, **joining):
    with staged(sheets, dice, world, fight=Fight(1), by_keeper=by_keeper) as actors:
        for actor in actors:
            rounds.join(actor, **joining)
        yield actors


def attack(attacker, target, dice, world=WORLD, **inputs):
    with staged([attacker, target], dice, world) as actors:
        exchange.attack(actors[0], target=actors[1], **inputs)
    return actors


def at(seconds, world=WORLD):
    return replace(world, now=seconds)


def said(actor):
    return " ".join(sentence(step, actor.world) for step in actor.play.steps)
