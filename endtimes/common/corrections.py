"""Corrections to an import, as REST and the preview's form send them."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaigns.actions.common.imports import Corrections
from campaigns.transfer.corrections import Correction
from sheets.fields import Json, Strict, first_fault, flag, number, short_name
from sheets.formats.reading import MOST_CHARACTERS

FORM_FIELD = re.compile(r"fix-(\w{1,20})-(\w{1,20})")  # the character's key, and what is corrected


class CorrectionSerializer(Strict):
    character = number(0, MOST_CHARACTERS, required=True, help_text="Its place among those found, from 0.")
    name = short_name()
    edition = serializers.ChoiceField([5, 6, 7], required=False)
    figures = serializers.DictField(
        child=number(0, 999),
        required=False,
        help_text="On our scale, by key: a characteristic or an attribute, hp, mp, san, move or armour.",
    )
    leave_out = flag()


def _correction(sent: Json) -> Correction:
    edition = max(6, sent["edition"]) if "edition" in sent else None  # the 5th and 6th share a scale
    figures = {key.lower(): figure for key, figure in sent.get("figures", {}).items()}
    return Correction(sent.get("name", ""), edition, figures, sent.get("leave_out", False))


@extend_schema_field(CorrectionSerializer(many=True))
class CorrectionsField(serializers.JSONField):
    """A list, which multipart sends as JSON text."""

    def to_internal_value(self, data: Any) -> Any:
        rows = serializers.ListField(child=CorrectionSerializer(), max_length=MOST_CHARACTERS)
        sent = rows.run_validation(super().to_internal_value(data))
        merged: dict[int, Json] = defaultdict(dict)
        for row in sent:
            merged[row["character"]] |= row | {
                "figures": merged[row["character"]].get("figures", {}) | row.get("figures", {})
            }
        return {place: _correction(row) for place, row in merged.items()}


def from_form(form: Mapping[str, Any]) -> tuple[Corrections, list[str]]:
    """The corrections that make sense, and an error for each of the others."""
    typed: dict[str, Json] = defaultdict(lambda: {"character": 0, "figures": {}})
    for name, value in form.items():
        if (field := FORM_FIELD.fullmatch(name)) and value.strip():
            row = typed[field[1]]
            (row if field[2] in ("name", "edition", "leave_out") else row["figures"])[field[2]] = value
    forms = {key: CorrectionSerializer(data=row) for key, row in typed.items()}
    errors = [first_fault(each.errors) for each in forms.values() if not each.is_valid()]
    return {key: _correction(each.validated_data) for key, each in forms.items() if not each.errors}, errors
