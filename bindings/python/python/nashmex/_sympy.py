"""Reads the formulas that nashmex prints. sympy's own reader runs its input as Python, and takes `beta` for a function."""

from __future__ import annotations

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import sympy

from ._errors import UnsupportedError

TOKEN = re.compile(r"[0-9]+|[^\W\d]\w*|'[^']*'|[<>!]=|\S")
COMPARISONS = {"<": sympy.Lt, "<=": sympy.Le, ">": sympy.Gt, ">=": sympy.Ge, "=": sympy.Eq, "!=": sympy.Ne}


def _root(polynomial: Any, low: Any, high: Any) -> Any:
    (only,) = {zero for zero in sympy.real_roots(polynomial) if low <= zero <= high}
    return only


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": sympy.Abs,
    "ceil": sympy.ceiling,
    "exp": sympy.exp,
    "floor": sympy.floor,
    "ln": sympy.log,
    "log": sympy.log,
    "max": sympy.Max,
    "min": sympy.Min,
    "root": _root,
    "sqrt": sympy.sqrt,
}


def parse(text: str) -> Any:
    """A formula as a sympy expression."""
    parser = _Parser(text)
    expression = parser.expression()
    parser.expect("")
    return expression


class _Parser:
    """A method for each level of precedence, loosest first."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = ["", *reversed(TOKEN.findall(text))]

    def take(self, *options: str) -> str | None:
        return self.tokens.pop() if self.tokens[-1] in options else None

    def expect(self, token: str) -> None:
        if self.take(token) is None:
            raise self.failure()

    def failure(self) -> UnsupportedError:
        return UnsupportedError(f"this has no form in sympy: {self.text}")

    def expression(self) -> Any:
        if not self.take("if"):
            return self.joined("or", sympy.Or, lambda: self.joined("and", sympy.And, self.comparison))
        condition = self.expression()
        self.expect("then")
        value = self.expression()
        self.expect("else")
        return sympy.piecewise_fold(sympy.Piecewise((value, condition), (self.expression(), True)))

    def joined(self, word: str, join: Callable[..., Any], part: Callable[[], Any]) -> Any:
        parts = [part()]
        while self.take(word):
            parts.append(part())
        return join(*parts) if len(parts) > 1 else parts[0]

    def comparison(self) -> Any:
        if self.take("not"):
            return sympy.Not(self.comparison())
        left = self.sum()
        links = []
        while sign := self.take(*COMPARISONS):
            right = self.sum()
            links.append(COMPARISONS[sign](left, right))
            left = right
        return sympy.And(*links) if links else left

    def sum(self) -> Any:
        total = self.product()
        while sign := self.take("+", "-"):
            total = total + self.product() if sign == "+" else total - self.product()
        return total

    def product(self) -> Any:
        total = self.power()
        while sign := self.take("*", "/"):
            total = total * self.power() if sign == "*" else total / self.power()
        return total

    def power(self) -> Any:
        if self.take("-"):
            return -self.power()
        base = self.atom()
        return base ** self.power() if self.take("^") else base

    def atom(self) -> Any:
        if self.tokens[-1] == "if":
            return self.expression()
        if self.take("("):
            inside = self.expression()
            self.expect(")")
            return inside
        token = self.tokens.pop()
        if token.isdecimal():
            return sympy.Integer(int(Decimal(token)))
        if not token.isidentifier() and not (len(token) > 1 and token.startswith("'")):
            raise self.failure()
        if not self.take("("):
            return sympy.Symbol(token.strip("'"))
        if token not in FUNCTIONS:
            raise self.failure()
        arguments = [self.expression()]
        while self.take(","):
            arguments.append(self.expression())
        self.expect(")")
        return FUNCTIONS[token](*arguments)
