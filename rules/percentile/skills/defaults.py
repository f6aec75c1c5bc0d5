"""A skill's default as a formula of the characteristics: `DEX×2`, `(STR+DEX)/2` or `EDU+10`."""

import ast
import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from rules.core.refusal import Refusal
from rules.core.sheet import CHARACTERISTICS

HIGHEST = 999
SIGNS = str.maketrans({"−": "-", "–": "-", "*": "×", "÷": "/", "⁄": "/", "%": ""})
CONSTANT = ""

Terms = dict[str, Fraction]  # what each characteristic is multiplied by, and the `CONSTANT`


class Default(NamedTuple):
    factors: tuple[tuple[str, int], ...]
    constant: int
    divisor: int

    def of(self, characteristics: Mapping[str, int]) -> int:
        """Rounded down. A characteristic that is missing counts as 0."""
        total = self.constant + sum(factor * characteristics.get(name, 0) for name, factor in self.factors)
        return max(0, min(HIGHEST, total // self.divisor))


def tidy(text: str) -> int | str:
    """As it is stored: a number if it is only that. Refuses what could not be worked out."""
    written = unicodedata.normalize("NFKC", text).upper().translate(SIGNS)
    written = re.sub(r"\b0+(?=\d)", "", re.sub(r"(?:(?<=[\d\s)])|(?<=[A-Z]{3}))X(?![A-Z]{4})", "×", written))
    default = parse(written.strip())
    if default.factors:
        return "".join(written.split())
    if not 0 <= default.constant // default.divisor <= HIGHEST:
        raise Refusal(f"A default is from 0 to {HIGHEST}.")
    return default.of({})


@lru_cache(maxsize=1024)
def parse(text: str) -> Default:
    try:
        terms = _terms(ast.parse(text.replace("×", "*"), mode="eval").body)
    except (SyntaxError, ValueError):
        raise Refusal(f"“{text}” is not a number, or a formula such as DEX×2 or (STR+DEX)/2.") from None
    divisor = lcm(*(factor.denominator for factor in terms.values()))
    whole = {name: int(factor * divisor) for name, factor in terms.items()}
    constant = whole.pop(CONSTANT, 0)
    return Default(tuple(whole.items()), constant, divisor)


def _terms(node: ast.expr) -> Terms:
    match node:
        case ast.Constant(int(number)):
            if number > HIGHEST:
                raise Refusal(f"A number in a default is at most {HIGHEST}.")
            return {CONSTANT: Fraction(number)}
        case ast.Name(name):
            if name.lower() not in CHARACTERISTICS:  # so no skill's default can rest on another's, or on its own
                raise Refusal(f"A formula knows {', '.join(CHARACTERISTICS).upper()}, and not “{name}”.")
            return {name.lower(): Fraction(1)}
        case ast.UnaryOp(ast.USub(), operand):
            return {name: -factor for name, factor in _terms(operand).items()}
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            ours, theirs, by = _terms(left), _terms(right), 1 if isinstance(sign, ast.Add) else -1
            return {name: ours.get(name, Fraction()) + by * theirs.get(name, 0) for name in ours | theirs}
        case ast.BinOp(left, ast.Mult(), right):
            ours, theirs = sorted((_terms(left), _terms(right)), key=_is_number)
            return {name: factor * _number(theirs) for name, factor in ours.items()}
        case ast.BinOp(left, ast.Div(), right):
            if not (divisor := _number(_terms(right))):
                raise Refusal("That divides by zero.")
            return {name: factor / divisor for name, factor in _terms(left).items()}
    raise ValueError


def _is_number(terms: Terms) -> bool:
    return terms.keys() == {CONSTANT}


def _number(terms: Terms) -> Fraction:
    if not _is_number(terms):
        raise Refusal("Multiply and divide by plain numbers only, as in DEX×2 or EDU/2.")
    return terms[CONSTANT]
