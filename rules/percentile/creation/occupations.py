"""Occupations: ours are data, and any other is a name with its skills marked by hand."""

import tomllib
from importlib.resources import files

import msgspec
from msgspec.structs import replace

from rules.core.play import Actor
from rules.core.sheet import Skill
from rules.percentile.skills import catalogue, values


class Occupation(msgspec.Struct, frozen=True):
    about: str
    reputation: str
    skills: tuple[str, ...]


OCCUPATIONS = msgspec.convert(
    tomllib.loads(files(__package__).joinpath("occupations.toml").read_text("utf-8")), dict[str, Occupation]
)


def take_up(actor: Actor, *, occupation: str) -> None:
    """Mark its skills, and add the specialities that it needs. Those of the last choice go, unless they have points."""
    chosen = OCCUPATIONS[occupation]
    kept = {
        key: replace(skill, occupational=False)
        for key, skill in actor.sheet.skills.items()
        if skill.name in catalogue.STANDARD or skill != Skill(skill.name, occupational=True)
    }
    actor.change(occupation=occupation, skills=kept)
    for name in (*chosen.skills, catalogue.reputation(chosen.reputation)):
        skill = values.find(actor.sheet, name) if actor.sheet.skill_id(name) else Skill(name)
        actor.sheet = values.with_skill(actor.sheet, replace(skill, occupational=True))
    actor.say("edit.set", label="Occupation", after=occupation)
