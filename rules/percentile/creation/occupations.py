"""Occupations: some are in the rulebook, and any other is a name with its skills marked by hand."""

from msgspec.structs import replace

from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.percentile.combat.weapons import new_skill
from rules.percentile.skills import catalogue, values


def take_up(actor: Actor, *, occupation: str) -> None:
    """Mark the occupation's skills, adding missing specialities. The previous one's are removed unless edited."""
    if not (chosen := actor.world.rulebook.occupations.get(occupation)):
        raise Refusal(f"The rulebook has no occupation called “{occupation}”.", "occupation")
    kept = {
        key: replace(skill, occupational=False)
        for key, skill in actor.sheet.skills.items()
        if skill.name in actor.world.rulebook.skills
        or skill != replace(new_skill(skill.name, actor.world), occupational=True)
    }
    actor.change(occupation=occupation, skills=kept)
    reputations = [catalogue.reputation(chosen.reputation)] if chosen.reputation else []
    for name in (*chosen.skills, *reputations):
        skill = values.find(actor.sheet, name) if actor.sheet.skill_id(name) else new_skill(name, actor.world)
        actor.sheet = values.with_skill(actor.sheet, replace(skill, occupational=True))
    actor.say("edit.set", label="Occupation", after=occupation)
