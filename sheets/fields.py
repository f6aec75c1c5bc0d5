"""Serializer fields and base classes shared by all inputs."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import cache, lru_cache
from itertools import islice
from textwrap import dedent
from typing import Any

from rest_framework import serializers

from rules.core.formulas import Cost, Formula
from rules.core.refusal import Refusal
from rules.core.sheet import plain
from rules.percentile.skills.catalogue import with_subject
from rules.registry import RULESETS

Json = dict[str, Any]
MOST_ROWS = 300  # the most that edits can grow a list to
MOST_STORED_ROWS = 1200  # since play and undo can add more
MOST_NAMED = 50  # the most unknown fields that one error lists
LONGEST_FORMULA = 60
LONGEST_NAME, LONGEST_LINE, LONGEST_PROSE = 100, 200, 50_000


class Echo(dict):
    """Input that came with derived figures in it, and so was fetched from us and sent back."""


class Strict(serializers.Serializer):
    """Refuses a key that it does not know. DRF would drop it, and a typing error would pass for a success."""

    @classmethod
    @cache
    def declared(cls) -> dict[str, serializers.Field]:
        """The fields in the class body, copied once. They are unbound and shared, so only read them."""
        return serializers.Serializer.get_fields(cls())

    def get_fields(self) -> dict[str, serializers.Field]:
        """Copying a whole sheet's fields costs more than saving it, so an edit copies only those that it needs."""
        sent = getattr(self, "initial_data", None)
        if not isinstance(sent, Mapping):
            return super().get_fields()
        return {key: deepcopy(field) for key, field in self.declared().items() if key in sent or field.required}

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping):
            self._refuse_quickly(data)
        values = super().to_internal_value(data)
        return Echo(values) if any(self.fields[key].read_only for key in data) else values

    def _refuse_quickly(self, data: Mapping[str, Any]) -> None:
        """Reject unknown keys and overlong lists first: DRF would check every entry, maybe under the campaign lock."""
        fields = self.fields
        if unknown := list(islice((key for key in data if key not in fields), MOST_NAMED)):
            raise serializers.ValidationError({key: ["There is no such field."] for key in unknown})
        for key, value in data.items():
            field = fields[key]
            is_list = isinstance(field, serializers.ListField) and isinstance(value, list)
            if is_list and (most := getattr(field, "max_length", None)) and len(value) > most:
                raise serializers.ValidationError({key: [field.error_messages["max_length"].format(max_length=most)]})


class Text(serializers.CharField):
    """One that `keeps_secrets` is cut for its readers, or has none. The context's `check_plain` may refuse another."""

    def __init__(self, *, keeps_secrets: bool = False, **kwargs: Any) -> None:
        self.keeps_secrets = keeps_secrets
        super().__init__(**kwargs)

    def to_internal_value(self, data: Any) -> str:
        if isinstance(data, str):
            data = data.replace("\r\n", "\n")  # as browsers send a textarea's line ends
            # Trimming only its first line would make the rest of an indented text into code, which hides no secret.
            if self.keeps_secrets and data.lstrip("\n").startswith((" ", "\t")):
                data = dedent(data)
        text = super().to_internal_value(data)
        if not self.keeps_secrets and (check := self.context.get("check_plain")):
            check(text)
        return text


def at_most(limit: int, shortest: Callable[[str], str]) -> Callable[[str], None]:
    """A length validator for text that tidying lengthens. It measures the shortest form, so stored text passes."""

    def validate(text: str) -> None:
        if len(text) > 4 * limit or len(shortest(text)) > limit:
            raise serializers.ValidationError(f"Ensure this field has no more than {limit} characters.", "max_length")

    return validate


def _shortest_dice(text: str) -> str:
    """1D6 is D6, and D100 is D%. Text with spaces is as someone typed it, and counts in full."""
    text = unicodedata.normalize("NFKC", text)
    return text if " " in text else re.sub(r"(?i)(?<!\d)1(?=D)", "", re.sub(r"(?i)D100(?!\d)", "D%", text))


class FormulaField(serializers.CharField):
    notation: type[Formula | Cost] = Formula

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(validators=[at_most(LONGEST_FORMULA, _shortest_dice)], **kwargs)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        try:
            return self.notation.parse(super().run_validation(data), figures=True)
        except Refusal as refusal:
            raise serializers.ValidationError(str(refusal)) from None


class CostField(FormulaField):
    notation = Cost


@lru_cache(maxsize=256)
def _is_usual_figure(name: str) -> bool:
    worlds = [ruleset.world() for ruleset in RULESETS.values()]
    return any(world.ruleset.figure(world.ruleset.new_sheet("", world), world, name) is not None for world in worlds)


def stored_formula(text: str) -> Formula:
    """For a row that can pass from sheet to sheet, and so names only figures that a game gives everyone."""
    formula = Formula.parse(text, figures=True)
    if unknown := [name for name in formula.figures if not _is_usual_figure(plain(name))]:
        raise Refusal(f"“{unknown[0]}” is not a number, dice such as 2D6+3, or a figure such as POW.")
    return formula


class Notation(serializers.CharField):
    """Text that is stored as `tidy` normalises it. `tidy` refuses anything that the rules could not parse."""

    def __init__(self, tidy: Callable[[str], Any], **kwargs: Any) -> None:
        self.tidy = tidy
        super().__init__(**{"max_length": LONGEST_FORMULA, "required": False, **kwargs})

    def to_internal_value(self, data: Any) -> str:
        try:
            return str(self.tidy(super().to_internal_value(data)))
        except Refusal as refusal:
            raise serializers.ValidationError(str(refusal)) from None


# Most inputs are optional: an absent key leaves a figure alone, or a rule's own default in force.


def number(low: int, high: int, **kwargs: Any) -> Any:
    usual: Json = {"required": False, "error_messages": {"invalid": "This takes a whole number."}}
    return serializers.IntegerField(min_value=low, max_value=high, **usual | kwargs)


def flag(**kwargs: Any) -> Any:
    return serializers.BooleanField(required=False, **kwargs)


def choice(choices: Any, **kwargs: Any) -> Any:
    pairs = choices.items() if isinstance(choices, dict) else [(str(key), key.capitalize()) for key in choices]
    return serializers.ChoiceField(list(pairs), **{"required": False, **kwargs})


def short_name(**kwargs: Any) -> Any:
    return Text(max_length=LONGEST_NAME, **{"required": False, **kwargs})


def name_of_skill(**kwargs: Any) -> Any:
    """`Art:Ink` is stored as `Art (Ink)`."""
    fits = at_most(LONGEST_NAME, lambda name: re.sub(r" \((.*)\)$", r":\1", with_subject(name)))
    return Text(validators=[fits], **{"required": False, **kwargs})


def line(**kwargs: Any) -> Any:
    return Text(max_length=LONGEST_LINE, required=False, allow_blank=True, **kwargs)


def prose(**kwargs: Any) -> Any:
    return Text(max_length=LONGEST_PROSE, required=False, allow_blank=True, keeps_secrets=True, **kwargs)


def derived(kind: type[serializers.Field] = serializers.IntegerField, **kwargs: Any) -> Any:
    """Given in output and ignored in input, so that what was fetched can be sent back."""
    return kind(read_only=True, **kwargs)


class Row(Strict):
    id = serializers.CharField(max_length=120, required=False)
    remove = flag(write_only=True)


def rows(row: type[Row]) -> Any:
    return serializers.ListSerializer(child=row(), required=False, max_length=MOST_STORED_ROWS)


def first_fault(errors: Any) -> str:
    """The first of a serializer's errors, after the fields that lead to it."""
    if isinstance(errors, dict):
        key, inner = next(iter(errors.items()))
        return f"{str(key).replace('_', ' ').capitalize()}: {first_fault(inner)}"
    return first_fault(next(filter(None, errors))) if isinstance(errors, list) else str(errors)
