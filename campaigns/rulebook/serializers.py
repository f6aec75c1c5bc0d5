"""The shape of a rulebook in REST and in a file."""

from typing import Any

from rest_framework import serializers
from rest_framework.serializers import CharField, ListField

from rules.core import random_tables
from rules.core.formulas import Cost, Formula
from rules.core.refusal import Refusal
from rules.core.rulebook import WEAPON_STATE, Prices
from rules.percentile.skills import defaults
from rules.storyteller.dots import ABILITY_GROUPS
from sheets.dot_sanity.serializers import RatingSerializer
from sheets.fields import (
    LONGEST_FORMULA,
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
    rows,
    short_name,
)
from sheets.percentile.serializers import SpellSerializer
from sheets.serializers import PoolSerializer, WeaponSerializer

LONGEST_NOTES = 5000


def _notes() -> Text:
    readers = "Players who have met it read this, but for secret passages such as %% a comment %%."
    return Text(
        max_length=LONGEST_NOTES,
        required=False,
        allow_blank=True,
        keeps_secrets=True,
        style={"long": True},
        help_text=readers,
    )


class DefaultField(CharField):
    """A number stays a number, and a formula is text."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        if (text := super().run_validation(data)) is None:
            return None
        if len(text) > LONGEST_FORMULA:
            raise serializers.ValidationError(f"A formula has at most {LONGEST_FORMULA} characters.")
        try:
            return defaults.tidy(text)
        except Refusal as refusal:
            raise serializers.ValidationError(str(refusal)) from None


class ListedSkillSerializer(Row):
    name = name_of_skill()
    default = DefaultField(help_text="A number, or a formula such as DEX×2.")
    marginal = DefaultField(allow_null=True, label="For a marginal background")
    offline = DefaultField(allow_null=True, label="For an offline background")
    illegal = DefaultField(allow_null=True, label="For an illegal citizen")
    informative = flag(label="Research can help with it")


class OccupationSerializer(Row):
    name = short_name()
    about = line(keeps_secrets=True)
    skills = ListField(child=name_of_skill(), required=False, max_length=30)
    reputation = Text(max_length=80, required=False, allow_blank=True, help_text="The group that knows them, if any.")


class ListedWeaponSerializer(WeaponSerializer):
    """One that `holds` ammunition is a firearm. Unless it says otherwise, it adds no damage bonus, and it impales
    if its damage is the same at every range, as a shotgun's is not.
    """

    notes = line(keeps_secrets=True)
    start = number(0, 99, label="Its skill starts at", help_text="Only for a skill that the list of skills lacks.")

    def get_fields(self) -> dict[str, serializers.Field]:
        return {name: field for name, field in super().get_fields().items() if name not in WEAPON_STATE}


class ListedSpellSerializer(SpellSerializer):
    notes = _notes()


class TomeSerializer(Row):
    name = short_name()
    language = short_name(allow_blank=True)
    weeks = number(0, 520, label="Weeks of study")
    loss = Notation(Cost.parse, label="SAN cost", help_text="On a pass and on a failure: 1D4/1D8.")
    mythos = number(0, 99, label="Cthulhu Mythos")
    spells = ListField(child=short_name(), required=False, max_length=100)
    notes = _notes()


class TableRowsField(ListField):
    def to_internal_value(self, data: Any) -> Any:
        try:
            return super().to_internal_value(random_tables.from_lines(data) if isinstance(data, str) else data)
        except Refusal as refusal:
            raise serializers.ValidationError(str(refusal)) from None


class RandomTableSerializer(Row):
    name = short_name()
    rows = TableRowsField(
        child=Text(max_length=random_tables.LONGEST_ROW),
        required=False,
        allow_empty=False,
        max_length=random_tables.MOST_ROWS,
        help_text="One for each side of the die. Or one text of lines, with or without ranges such as 1-3.",
    )


class SavedRollSerializer(Row):
    name = short_name()
    formula = Notation(lambda text: Formula.parse(text, figures=True), label="Dice", help_text="Such as 2D6+3.")


class ListedAbilitySerializer(Row):
    name = short_name()
    group = choice(ABILITY_GROUPS)


class ListedBackgroundSerializer(Row):
    name = short_name()


class ListedPoolSerializer(PoolSerializer):
    max = number(1, 50, label="Holds")
    current = number(0, 50, allow_null=True, label="Starts with", help_text="With none given, it starts full.")


class ThresholdsSerializer(Strict):
    temporary_loss = number(1, 99, label="SAN lost at once that risks a temporary disorder")
    indefinite_divisor = number(1, 99, label="An indefinite disorder starts on losing, in an hour, SAN divided by")
    critical_divisor = number(1, 100, label="A critical success is within the chance divided by")
    fumble_from = number(2, 100, label="A miss fumbles from")


class PricesSerializer(Strict):
    """In experience. A dot costs the present rating times its price, and an ability's first costs `new_ability`."""

    def get_fields(self) -> dict[str, serializers.Field]:
        return {name: number(1, 99) for name in Prices.__struct_fields__}


class RulebookSerializer(Strict):
    """A campaign has the lists of its own ruleset. Rows merge by `id` or `name`."""

    preset = derived(CharField, help_text="The one that it started from.")
    changes = derived(ListField, child=CharField(), help_text="After an edit: what it has changed, or would.")
    event = derived(allow_null=True, help_text="After an edit: null for a preview, or if nothing has changed.")
    complete = flag(write_only=True, help_text="This is the whole rulebook: whatever it leaves out is removed.")
    skills = rows(ListedSkillSerializer)
    occupations = rows(OccupationSerializer)
    abilities = rows(ListedAbilitySerializer)
    backgrounds = rows(ListedBackgroundSerializer)
    traits = rows(RatingSerializer)
    pools = rows(ListedPoolSerializer)
    weapons = rows(ListedWeaponSerializer)
    spells = rows(ListedSpellSerializer)
    tomes = rows(TomeSerializer)
    tables = rows(RandomTableSerializer)
    rolls = rows(SavedRollSerializer)
    thresholds = ThresholdsSerializer(required=False)
    prices = PricesSerializer(required=False)
