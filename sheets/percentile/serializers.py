"""The fields that only an Endtimes character has."""

from rest_framework import serializers
from rest_framework.serializers import CharField, DictField, IntegerField, ListField

from rules.core.formulas import Cost
from rules.core.sheet import CHARACTERISTICS, UNKNOWN_COST
from rules.percentile.sanity.mind import State
from sheets.fields import (
    LONGEST_NAME,
    Notation,
    Row,
    Strict,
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


class RatedRow(Row):
    value = number(0, 999, allow_null=True, help_text="null goes back to the default.")
    ticked = flag()
    occupational = flag(help_text="Occupation points may be spent on it. They always may on Wealth.")
    default = derived()
    effective = derived(help_text="After the Braincase and link caps.")
    chance = derived(help_text="What a plain roll needs: the effective value, gear, and lasting penalties.")


class SkillSerializer(RatedRow):
    name = name_of_skill()
    uncapped = flag(help_text="Freed from the Braincase cap by the keeper.")


class ReputationSerializer(RatedRow):
    group = CharField(max_length=LONGEST_NAME - len("Reputation:"), required=False)
    background = flag(help_text="The group that the character comes from, which starts at 20.")


class AttackSerializer(Strict):
    """Each weapon on the sheet, and the body's own."""

    weapon = CharField()
    chance = IntegerField()
    damage = CharField(help_text="With the damage bonus.")


class StyleSerializer(Strict):
    """A style of Martial Arts. The action buy-extra adds to its Extras."""

    skill = CharField()
    unspent = IntegerField()
    extras = ListField(child=DictField())


def spell_cost(text: str) -> str:
    return text if text == UNKNOWN_COST else str(stored_formula(text))


class SpellSerializer(Row):
    """Each cost is a number, dice, or `?` if it is unknown."""

    name = short_name()
    mp = Notation(spell_cost)
    pow = Notation(spell_cost)
    san = Notation(spell_cost)
    notes = prose()


class MetTomeSerializer(serializers.Serializer):
    """One that the character carries, has begun or has read."""

    id = CharField()
    name = CharField()
    read = serializers.BooleanField()
    weeks = IntegerField(help_text="That it takes.")
    weeks_studied = IntegerField(help_text="Toward the next roll.")


class CharacteristicsSerializer(Strict):
    """null: this being has none."""

    def get_fields(self) -> dict[str, serializers.Field]:
        return {key: number(0, 999, allow_null=True) for key in CHARACTERISTICS}


class HitPointsSerializer(Strict):
    current = number(-999, 9999)
    max = derived()


class MagicPointsSerializer(HitPointsSerializer):
    current = number(0, 999)


class FormsSerializer(Strict):
    """The shape that each trait takes in this character."""

    def get_fields(self) -> dict[str, serializers.Field]:
        return {state.value: line() for state in State}


class SanitySerializer(Strict):
    current = number(0, 99, allow_null=True, help_text="null: this being has no SAN.")
    score = number(0, 99)
    order = number(0, 10)
    disorder = number(0, 10)
    state = choice(State, allow_null=True, help_text="null under classic sanity.")
    order_leans = choice([State.HUMANITY, State.SURVIVAL], help_text="Where an Order of 5 rests.")
    disorder_leans = choice([State.IMBALANCE, State.INSANITY], help_text="Where a Disorder of 5 rests.")
    propped = flag(help_text="Therapy holds SAN above the score or the maximum, and it can collapse.")
    forms = FormsSerializer(required=False)
    max = derived()
    humanity = derived()
    max_order = derived()
    insanity_level = derived()
    resting_state = derived(CharField, allow_null=True)
    condition = derived(CharField, help_text="none, temporary, indefinite or permanent.")
    condition_ends = derived(CharField, allow_null=True, help_text="In game time.")
    bout = derived(CharField, allow_null=True, help_text="A running disorder's words. For its player and keepers.")
    lost_this_hour = derived()
    breaking_point = derived(help_text="The hour's losses that start an indefinite disorder.")


class PercentileSerializer(Strict):
    background = choice(["urban", "marginal", "offline"])
    citizenship = choice(["legal", "gray", "illegal"])
    creature = flag(help_text="A new creature has no skills and no SAN.")
    braincased = flag()
    link_rating = number(0, 20)
    move = number(0, 999)
    extra_hp = number(-999, 999, help_text="On top of what CON and SIZ give.")
    armour = number(0, 999, help_text="Taken off each hit.")
    san_loss = Notation(Cost.parse, allow_blank=True, help_text="For keepers: what it costs to see this being.")
    characteristics = CharacteristicsSerializer(required=False)
    hp = HitPointsSerializer(required=False)
    mp = MagicPointsSerializer(required=False)
    sanity = SanitySerializer(required=False)
    skills = rows(SkillSerializer)
    reputations = rows(ReputationSerializer)
    spells = rows(SpellSerializer)
    tomes = MetTomeSerializer(many=True, read_only=True)
    health = derived(CharField, help_text="well, hurt, unconscious, dying or staying up.")
    untreated_wounds = derived(ListField, child=IntegerField(), help_text="Those that first aid can still help.")
    effective_characteristics = derived(DictField, child=IntegerField(allow_null=True))
    idea = derived(allow_null=True)
    know = derived(allow_null=True)
    luck = derived(allow_null=True)
    damage_bonus = derived(CharField, allow_null=True)
    action_order = derived(ListField, child=IntegerField())
    effective_move = derived(help_text="After a shot leg.")
    attacks = AttackSerializer(many=True, read_only=True)
    styles = StyleSerializer(many=True, read_only=True)
