"""The shape of a sheet's JSON: what an edit may hold, and what the schema says. `SheetType.json` writes it."""

from rest_framework.serializers import CharField, IntegerField, ListField

from rules.core.sheet import MONTHS_TO_CURE
from rules.core.things import MOST_MONEY, MOST_OF_A_THING
from rules.percentile.combat import weapons
from rules.percentile.sanity.afflictions import SEVERITIES
from sheets.dot_sanity.serializers import DotSanitySerializer, RatingSerializer
from sheets.fields import (
    Json,
    Notation,
    Row,
    Strict,
    Text,
    choice,
    derived,
    flag,
    line,
    name_of_skill,
    number,
    prose,
    rows,
    short_name,
    stored_formula,
)
from sheets.registry import SHEET_TYPES


class GearSerializer(Row):
    name = short_name()
    rating = number(0, 200, help_text="Added to the skills that it covers.")
    skills = ListField(child=name_of_skill(), required=False, max_length=20)
    in_use = flag()
    quantity = number(0, MOST_OF_A_THING)
    description = Text(max_length=2000, required=False, allow_blank=True)


def _damage(text: str) -> str:
    weapons.without_bonus(text)  # for its refusal, which belongs to this field
    return "/".join(str(stored_formula(str(band))) for band in weapons.damages(text))


def _shots(text: str) -> str:
    shots, rounds = weapons.rate(text)
    return f"1/{rounds}" if rounds > 1 else str(shots)


class WeaponSerializer(Row):
    """One from the catalogue needs only its name."""

    name = short_name()
    skill = name_of_skill(allow_blank=True, help_text="If it is not the weapon's own name.")
    damage = Notation(_damage, help_text="Without the damage bonus. One for each band of range: 4D6/2D6/1D6.")
    bonus = choice(["none", "half", "full"], help_text="How much of the damage bonus it adds.")
    impales = flag()
    small = flag(help_text="A knife or the like, for bare hands that block or disarm it.")
    range = Notation(lambda text: "/".join(map(str, weapons.ranges(text))), allow_blank=True, help_text="In yards.")
    shots = Notation(_shots, help_text="A round: 1, 2, 3, or 1/2.")
    holds = number(0, 999, help_text="0: it needs no ammunition.")
    loaded = number(0, 999)
    malfunction = number(1, 100)
    jammed = flag()
    dropped = flag()
    notes = line()
    automatic = flag(help_text="It can fire bursts.")
    difficulty = number(2, 10, help_text="In a chronicle: of the attack.")
    harm = choice(["bashing", "lethal", "aggravated"], help_text="In a chronicle: the kind of damage.")

    def validate(self, row: Json) -> Json:
        """A damage bonus that is written into the damage is kept as `bonus`, so that it is added only once."""
        if "damage" not in row:
            return row
        row["damage"], share = weapons.without_bonus(row["damage"])
        if share:
            row.setdefault("bonus", share)
        return row


class StashSerializer(Strict):
    money = derived()
    gear = GearSerializer(many=True, read_only=True)
    weapons = WeaponSerializer(many=True, read_only=True)


class PoolSerializer(Row):
    name = short_name()
    current = number(0, 50)
    max = number(1, 50)


class AfflictionSerializer(Row):
    """For the character's player and the keepers alone. Remove one to cure it."""

    name = short_name()
    trait = choice(["imbalance", "insanity"])
    cause = line(help_text="As the player knows it.")
    trigger = line(help_text="What sets it off.")
    latent = flag(help_text="It sleeps until an indefinite disorder wakes it.")
    severity = number(1, len(SEVERITIES), help_text="How far it has grown.")
    biological = flag()
    months_treated = number(0, MONTHS_TO_CURE - 1, help_text="Successful months of the long cure. The twelfth ends it.")


class EffectSerializer(Strict):
    id = CharField()
    kind = CharField()
    text = CharField()
    ends = CharField(allow_null=True, help_text="In game time. It may end sooner, with the scene.")


class AllowanceSerializer(Strict):
    label = CharField()  # type: ignore[assignment]
    spent = IntegerField()
    points = IntegerField()


class BudgetSerializer(Strict):
    allowances = AllowanceSerializer(many=True)
    warnings = ListField(child=CharField())


# One schema serves every ruleset, so it has the fields of them all. `editing` refuses those of another ruleset.
class SheetSerializer(*(each.serializer for each in SHEET_TYPES.values()), Strict):  # type: ignore[misc]
    name = short_name()
    description = prose()
    pronouns = line()
    home = line()
    occupation = line()
    age = number(0, 999_999_999, allow_null=True)
    money = number(0, MOST_MONEY)
    gear = rows(GearSerializer)
    weapons = rows(WeaponSerializer)
    dot_sanity = DotSanitySerializer(required=False, allow_null=True)
    traits = rows(RatingSerializer)
    pools = rows(PoolSerializer)
    afflictions = rows(AfflictionSerializer)
    private_notes = prose()
    keeper_notes = prose()
    wants = line(keeps_secrets=True, help_text="For keepers: what this character wants, in a line.")
    effects = EffectSerializer(many=True, read_only=True)
    secret_effects = EffectSerializer(many=True, read_only=True)
    secret_ticks = derived(ListField, child=CharField())
    budget = BudgetSerializer(read_only=True, allow_null=True, help_text="null once the character is in play.")
