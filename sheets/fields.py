"""The parts that every input is described with."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from rules.formulas import Cost, Formula
from rules.refusal import Refusal


class Strict(serializers.Serializer):
    """Refuses a key that it does not know. DRF would drop it, and a typing error would pass for a success."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := [key for key in data if key not in self.fields]):
            raise serializers.ValidationError({key: ["There is no such field."] for key in unknown})
        return super().to_internal_value(data)


class Text(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        # Browsers send a textarea's line ends as CR LF.
        return super().to_internal_value(data).replace("\r\n", "\n")


class FormulaField(serializers.CharField):
    notation: type[Formula | Cost] = Formula

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=60, **kwargs)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        try:
            return self.notation.parse(super().run_validation(data))
        except Refusal as refusal:
            raise serializers.ValidationError(str(refusal)) from None


class FormulaText(FormulaField):
    """For a formula that is kept, and rolled later."""

    def run_validation(self, data: Any = serializers.empty) -> str:
        return str(super().run_validation(data))


class CostField(FormulaField):
    notation = Cost


# Most inputs are optional: an absent key leaves a figure alone, or a rule's own default in force.


def number(low: int, high: int, **kwargs: Any) -> Any:
    return serializers.IntegerField(min_value=low, max_value=high, **{"required": False, **kwargs})


def flag(**kwargs: Any) -> Any:
    return serializers.BooleanField(required=False, **kwargs)


def choice(choices: Any, **kwargs: Any) -> Any:
    pairs = choices.items() if isinstance(choices, dict) else [(str(key), key.capitalize()) for key in choices]
    return serializers.ChoiceField(list(pairs), **{"required": False, **kwargs})


def short_name(**kwargs: Any) -> Any:
    return Text(max_length=100, **{"required": False, **kwargs})


def line(**kwargs: Any) -> Any:
    return Text(max_length=200, required=False, allow_blank=True, **kwargs)


def prose(**kwargs: Any) -> Any:
    return Text(max_length=50_000, required=False, allow_blank=True, **kwargs)


def derived(kind: type[serializers.Field] = serializers.IntegerField, **kwargs: Any) -> Any:
    """Given in output and ignored in input, so that what was fetched can be sent back."""
    return kind(read_only=True, **kwargs)
