"""Exact numbers and formulas, on their way in and out."""

from __future__ import annotations

import json
import numbers
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from . import _native
from ._errors import InputError

RATIONAL = re.compile(r"(-?[0-9]+)(?:/([0-9]+))?")


class Formula(str):
    """An exact value that is not rational, or a condition, as the text that nashmex reads back."""

    __slots__ = ()

    def to_sympy(self) -> Any:
        """The same as a sympy expression, whose symbols are plain `sympy.Symbol`s."""
        from ._sympy import parse

        return parse(self)

    def __float__(self) -> float:
        """A nearby float, if there is no symbol in it. This needs sympy."""
        return float(self.to_sympy())


Value = Fraction | Formula


def to_sympy(value: Any) -> Any:
    """A fraction or a formula as a sympy expression. A tuple of them, however nested, gives a tuple."""
    if isinstance(value, (tuple, list)):
        return tuple(to_sympy(item) for item in value)
    return Formula(value).to_sympy()


def read_value(text: str) -> Value:
    """A number or a formula of a result."""
    match = RATIONAL.fullmatch(text)
    if match is None:
        return Formula(text)
    # Python refuses to read an int of more than a few thousand digits, but not a Decimal.
    return Fraction(int(Decimal(match[1])), int(Decimal(match[2] or 1)))


def exact(value: object) -> Fraction:
    """The number that a payoff stands for. A float means the decimal that is printed for it."""
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, (str, Decimal, numbers.Real)) and (number := _native.number(str(value).strip())) is not None:
        return number
    # numpy's booleans are no kind of number to Python.
    if getattr(getattr(value, "dtype", None), "kind", None) == "b" and not is_list(value):
        return Fraction(bool(value))
    raise InputError(f"a payoff must be a finite number, such as 2, 0.25 or '1/3', and not {value!r}")


def is_list(value: object) -> bool:
    """Whether this is a list, a tuple, an array or the like."""
    return (
        isinstance(value, Iterable) and not isinstance(value, (str, bytes, Mapping)) and getattr(value, "ndim", 1) > 0
    )


def as_formula(value: Any) -> str:
    """A parameter's value as `--set` takes it."""
    if is_list(value):
        return f"[{', '.join(as_formula(item) for item in value)}]"
    return str(int(value) if isinstance(value, bool) else value)


def as_toml(value: Any) -> str:
    """An answer or a profile as a sheet writes it."""
    if isinstance(value, Mapping):
        return f"{{ {', '.join(f'{as_toml(str(key))} = {as_toml(item)}' for key, item in value.items())} }}"
    if is_list(value):
        return f"[{', '.join(as_toml(item) for item in value)}]"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (numbers.Integral, float, Decimal)):
        return str(value)
    return json.dumps(str(value), ensure_ascii=False)
