"""A character, as a frozen value. Rows are kept by an id that survives renaming."""

import re
import unicodedata
from collections.abc import Container
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any, Literal, Self, TypeVar

from msgspec import UNSET, Struct, UnsetType, convert, field, to_builtins
from msgspec.structs import replace

from rules.percentile.sanity.mind import Mind
from rules.storyteller.dots import Ability, Damage, Derangement, DotSanity, Pool, Rating

Part = TypeVar("Part", bound=Struct)

CHARACTERISTICS = ("str", "con", "siz", "int", "pow", "dex", "app", "edu")
MONTHS_TO_CURE = 12  # of a biological affliction (T22)
# The values at these paths are compared and replaced as a whole, never field by field.
WHOLE = frozenset({"sanity/passing", "sanity/bout"})


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """A name as it is compared: `art: painting` is `Art (Painting)`."""
    return " ".join(re.sub(r"[\s()<>:/_-]+", " ", unicodedata.normalize("NFKC", name).casefold()).split())


@lru_cache(maxsize=1024)
def usual_id(name: str) -> str:
    """The id that a row of this name has, unless it was renamed or the id was taken."""
    return "-".join(re.findall(r"[a-z0-9]+", plain(name)))[:100] or "row"


def new_id(name: str, taken: Container[str]) -> str:
    row_id = stem = usual_id(name)
    number = 1
    while row_id in taken:
        number += 1
        row_id = f"{stem}-{number}"
    return row_id


class Skill(Struct, frozen=True):
    name: str
    value: int | None = None  # None follows the default, as Dodge follows DEX
    ticks: int = 0  # counted, so that undoing one success leaves the tick that another earned
    uncapped: bool = False  # the keeper has freed it from the Braincase cap (S5)
    start: int | None = None  # in place of the list's default: the campaign's Mythos, the background Reputation
    occupational: bool = False


# Most of a sheet is untrained skills, and an event that changes the rulebook holds every sheet several times over.
_skill_as_data = lru_cache(maxsize=1024)(to_builtins)


class Gear(Struct, frozen=True):
    name: str
    rating: int = 0
    skills: tuple[str, ...] = ()
    in_use: bool = True
    quantity: int = 1
    description: str = ""
    written_in: bool = False  # a player named it, so it is no copy of the rulebook's tome of that name


class Weapon(Struct, frozen=True):
    name: str
    skill: str = ""  # if it is not the weapon's own name
    damage: str = "0"  # without the damage bonus; one for each band of `range`, as 4D6/2D6/1D6
    bonus: Literal["none", "half", "full"] = "full"  # of the damage bonus: half if thrown, none for a firearm
    impales: bool = False
    small: bool = False  # a knife or the like: bare hands block or disarm it with no penalty
    range: str = ""  # yards, as 20 or 10/20/50; empty for hand to hand
    shots: str = "1"  # per round: 1, 2, 3, or 1/2
    holds: int = 0  # 0: it needs no ammunition
    loaded: int = 0
    malfunction: int = 100
    jammed: bool = False
    dropped: bool = False
    notes: str = ""
    automatic: bool = False  # it can fire bursts
    difficulty: int = 6  # in a chronicle: of the attack
    harm: Literal["bashing", "lethal", "aggravated"] = "lethal"  # in a chronicle: the kind of damage

    @property
    def is_firearm(self) -> bool:
        return bool(self.range) and self.bonus == "none"


class Extra(Struct, frozen=True):
    name: str
    style: str  # the id of the Martial Arts skill that bought it
    attack: str = ""  # the weapon of a Deadly Strike or a Combination
    move: str = ""  # what its owner calls it


SPELL_COSTS = ("mp", "pow", "san")
UNKNOWN_COST = "?"


class Spell(Struct, frozen=True):
    """Each cost is a number, dice or `UNKNOWN_COST`."""

    name: str
    mp: str = "0"
    pow: str = "0"
    san: str = "0"
    notes: str = ""
    written_in: bool = False  # a player named it, and has not met the rulebook's spell of that name by that alone


class Affliction(Struct, frozen=True):
    """A lasting madness (T22). Curing it takes it off the sheet."""

    name: str
    trait: Literal["imbalance", "insanity"] = "insanity"
    cause: str = ""  # as its player knows it
    trigger: str = ""
    latent: bool = False
    severity: int = 1  # how far it has grown, up to 3
    biological: bool = False
    months_treated: int = 0  # the successful ones, toward the cure of a biological affliction


class Reading(Struct, frozen=True):
    """A tome that has been read, and so has taken its SAN and given its Mythos."""

    name: str  # as it was then
    times: int = 1
    later_names: tuple[str, ...] = ()  # by which it is known if it is removed from the rulebook and listed again

    def is_of(self, tome: str) -> bool:
        return plain(tome) in map(plain, (self.name, *self.later_names))


class Effect(Struct, frozen=True):
    """Something that lasts: to `until`, to the end of `scene`, or with neither until the keeper ends it."""

    kind: str
    until: int | None = None
    scene: int | None = None
    about: str = ""
    amount: int = 0
    since: int | None = None
    event: int = 0  # the event that began it, so that restarting an identical effect still counts as a change


class Sheet(Struct, frozen=True, dict=True):
    name: str
    description: str = ""
    portrait: int | None = None
    occupation: str = ""
    age: int | None = None
    aged: dict[str, int] = field(default_factory=dict)  # what age has done to the characteristics
    pronouns: str = ""
    home: str = ""
    background: Literal["urban", "marginal", "offline"] = "urban"
    citizenship: Literal["legal", "gray", "illegal"] = "legal"
    creature: bool = False  # has only the skills that it is given
    braincased: bool = False
    link_rating: int = 10
    move: int = 8
    characteristics: dict[str, int] = field(default_factory=dict)  # a non-human may lack some
    hp: int = 0
    extra_hp: int = 0  # on top of what CON and SIZ give, as books do for monsters
    armour: int = 0
    san_loss: str = ""  # what it costs to see this being, as 1/1D6
    wounds: tuple[int, ...] = ()  # those that have had no first aid
    tended: int = 0  # hit points still missing from wounds that have had first aid
    mp: int = 0
    mp_since: int | None = None  # the time at which `mp` was stored; points regenerate from then
    skills: dict[str, Skill] = field(default_factory=dict)
    money: int = 0
    gear: dict[str, Gear] = field(default_factory=dict)
    weapons: dict[str, Weapon] = field(default_factory=dict)
    extras: dict[str, Extra] = field(default_factory=dict)
    spells: dict[str, Spell] = field(default_factory=dict)
    tomes_read: dict[str, Reading] = field(default_factory=dict)  # both by the tome's id in the rulebook
    weeks_studied: dict[str, int] = field(default_factory=dict)  # toward the next roll
    effects: dict[str, Effect] = field(default_factory=dict)
    sanity: Mind = field(default_factory=Mind)
    afflictions: dict[str, Affliction] = field(default_factory=dict)
    # The words of each disorder, by the event that began it. They are not in `sanity`, which other players may read.
    bouts: dict[str, str] = field(default_factory=dict)
    private_notes: str = ""

    # A Storyteller character has these in place of the percentile figures.
    nature: str = ""
    demeanor: str = ""
    attributes: dict[str, int] = field(default_factory=dict)
    abilities: dict[str, Ability] = field(default_factory=dict)
    backgrounds: dict[str, Rating] = field(default_factory=dict)
    virtues: dict[str, int] = field(default_factory=dict)
    damage: Damage = Damage()
    experience: int = 0  # not yet spent

    # Either kind may have these.
    dot_sanity: DotSanity = DotSanity()
    lores: dict[str, Rating] = field(default_factory=dict)
    derangements: dict[str, Derangement] = field(default_factory=dict)
    traits: dict[str, Rating] = field(default_factory=dict)
    pools: dict[str, Pool] = field(default_factory=dict)

    # Any other ruleset keeps its values here, through `game_part` and `with_game_part`. Unset, it is not stored.
    game: dict[str, Any] | UnsetType = UNSET

    keeper_notes: str = ""
    wants: str = ""
    secret_ticks: dict[str, int] = field(default_factory=dict)  # by skill id; hidden until the development rolls
    secret_effects: dict[str, Effect] = field(default_factory=dict)

    @property
    def is_timed(self) -> bool:
        """Whether it holds anything that the clock, or the end of a scene, could change."""
        mind = self.sanity
        timed = self.effects, self.secret_effects, mind.bout, mind.passing, mind.losses, self.game
        return any(timed) or self.mp_since is not None

    def document(self) -> dict[str, Any]:
        """As plain data. Sheets share the rows of skills that they have alike, so never change one in place."""
        skills = dict(zip(self.skills, map(_skill_as_data, self.skills.values()), strict=True))
        return {**to_builtins(replace(self, skills={})), "skills": skills}

    def game_part(self, kind: type[Part]) -> Part:
        """The ruleset's own values, as its own type. Each field of `kind` needs a default."""
        return convert(self.game or {}, kind)

    def with_game_part(self, part: Struct) -> Self:
        return replace(self, game=to_builtins(part))

    @cached_property
    def _skill_ids(self) -> dict[str, str]:
        return {plain(skill.name): skill_id for skill_id, skill in self.skills.items()}

    def skill_id(self, name: str) -> str | None:
        """Most are under their usual id, which spares indexing all the sheet's skills."""
        skill = self.skills.get(usual := usual_id(name))
        return usual if skill and skill.name == name else self._skill_ids.get(plain(name))

    @cached_property
    def gear_in_use(self) -> list[tuple[Gear, set[str]]]:
        """The highest rating first, each with the `plain` names of the skills that it covers."""
        ranked = sorted(self.gear.values(), key=attrgetter("rating"), reverse=True)
        return [(gear, set(map(plain, gear.skills))) for gear in ranked if gear.in_use]


class Times(Struct, frozen=True):
    """The fields of a `Sheet` that can hold a game time. They are much quicker to read than the whole."""

    effects: dict[str, Effect] = field(default_factory=dict)
    secret_effects: dict[str, Effect] = field(default_factory=dict)
    sanity: Mind = field(default_factory=Mind)
    mp_since: int | None = None
    game: dict[str, Any] | UnsetType = UNSET
