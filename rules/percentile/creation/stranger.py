"""Generating a random character. Characteristics are logged dice rolls; other choices are picked at random."""

from random import Random

from rules.core.play import Actor
from rules.core.sheet import Sheet, Skill
from rules.core.world import World
from rules.percentile.creation import budget
from rules.percentile.creation.body import roll_characteristics, set_age, youngest
from rules.percentile.creation.occupations import take_up
from rules.percentile.sanity.mind import Forms
from rules.percentile.skills import catalogue, values

FORMS = (
    ("remembers every birthday", "cannot leave a stranger in trouble", "keeps promises to the letter"),
    ("counts the exits", "goes very quiet", "gives orders"),
    ("picks fights", "drinks", "laughs at the wrong things"),
    ("hears the walls breathe", "is sure of being a copy", "draws the same sign on everything"),
)
STEP = 5
COMFORTABLE = 80
HOBBIES = 6


def invent(actor: Actor) -> None:
    roll_characteristics(actor)
    draw, world = actor.play.dice.chance, actor.world
    home = draw.choice(world.era.homes)
    if world.plays("backgrounds"):
        actor.change(background=draw.choices(["urban", "marginal"], [4, 1])[0])
    actor.change(home=home)
    if world.plays("citizenship"):
        actor.change(citizenship=draw.choices(["legal", "gray", "illegal"], [6, 2, 1])[0])
    set_age(actor, age=youngest(actor.sheet) + int(draw.triangular(0, 35, 5)))
    if occupations := list(world.rulebook.occupations.values()):
        occupation = draw.choice(occupations)
        take_up(actor, occupation=occupation.name)
        actor.change(description=occupation.about)
    actor.change_mind(order=draw.randint(8, 10), disorder=draw.randint(7, 10), forms=Forms(*map(draw.choice, FORMS)))

    sheet = actor.sheet
    if world.plays("reputations"):
        sheet = values.with_skill(sheet, Skill(catalogue.reputation(home), start=catalogue.BACKGROUND_REPUTATION))
    points, skills = budget.budget(sheet, world), list(sheet.skills.values())
    unfit = (catalogue.MYTHOS, catalogue.BRAINCASE, world.rulebook.present_name("Meditation"), *catalogue.WITH_SUBJECTS)
    others = [skill.name for skill in skills if not budget.occupational(skill) and skill.name not in unfit]
    trade = [skill.name for skill in skills if budget.occupational(skill)]
    sheet = _spend(sheet, points.occupation_points, trade, draw, world)
    hobbies = draw.sample(others, min(HOBBIES, len(others)))
    actor.sheet = _spend(sheet, points.personal_points, hobbies, draw, world)


def _spend(sheet: Sheet, points: int, names: list[str], draw: Random, world: World) -> Sheet:
    """Spread unevenly, so that there is something to be good at, and past 80 only when there is no other room."""
    ratings = {name: values.value_of(sheet, name, world) for name in names}
    liking = {name: draw.randint(1, 4) for name in names}
    while points and names:
        room = [name for name in names if ratings[name] < COMFORTABLE] or [min(names, key=ratings.__getitem__)]
        [name] = draw.choices(room, [liking[name] for name in room])
        step = min(STEP, points, budget.HIGHEST - ratings[name])
        if step <= 0:
            break
        ratings[name] += step
        points -= step
    for name, rating in ratings.items():
        if rating != values.value_of(sheet, name, world):
            sheet = values.with_value(sheet, name, rating)
    return sheet
