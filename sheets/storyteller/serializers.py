"""The fields that only a Storyteller character has."""

from rest_framework import serializers
from rest_framework.serializers import CharField

from rules.core.things import MOST_EXPERIENCE
from rules.storyteller.dots import ABILITY_GROUPS, ATTRIBUTE_NAMES, VIRTUES
from sheets.dot_sanity.serializers import RatingSerializer
from sheets.fields import Strict, choice, derived, line, number, rows


class AbilitySerializer(RatingSerializer):
    specialty = line()
    group = choice(ABILITY_GROUPS)


class AttributesSerializer(Strict):
    def get_fields(self) -> dict[str, serializers.Field]:
        return {key: number(0, 10) for key in ATTRIBUTE_NAMES}


class VirtuesSerializer(Strict):
    def get_fields(self) -> dict[str, serializers.Field]:
        return {key: number(0, 5) for key in VIRTUES}


class DamageSerializer(Strict):
    bashing = number(0, 7)
    lethal = number(0, 7)
    aggravated = number(0, 7)
    level = derived(CharField)
    penalty = derived(allow_null=True, help_text="null when incapacitated.")


class MortalSerializer(Strict):
    nature = line()
    demeanor = line()
    attributes = AttributesSerializer(required=False)
    abilities = rows(AbilitySerializer)
    backgrounds = rows(RatingSerializer)
    virtues = VirtuesSerializer(required=False)
    damage = DamageSerializer(required=False)
    experience = number(0, MOST_EXPERIENCE, help_text="Not yet spent.")
