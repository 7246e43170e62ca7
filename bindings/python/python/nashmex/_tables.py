"""Payoff tables from arrays and from functions."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from ._errors import InputError, LimitError
from ._values import exact, is_list

Cells = list[Sequence[Fraction]]


def from_arrays(arrays: Sequence[Any]) -> tuple[list[int], Cells]:
    """How many actions each player has, and every player's payoff at each profile."""
    tables = [_flatten(array) for array in arrays]
    if not tables:
        raise InputError("a game needs an array of payoffs for each player")
    shape, first = tables[0]
    if len(tables) == 1 and len(shape) == 2:
        tables.append((shape, [-payoff for payoff in first]))
    if any(other != shape for other, _ in tables):
        raise InputError(f"the arrays must have one shape, and they have {' and '.join(str(own) for own, _ in tables)}")
    if len(shape) != len(tables):
        raise InputError(f"each array needs an axis for each of the {len(tables)} players, and has {len(shape)}")
    return shape, list(zip(*(payoffs for _, payoffs in tables), strict=True))


def _flatten(array: Any) -> tuple[list[int], list[Fraction]]:
    if hasattr(array, "__array__"):
        # A data frame would give its headings, and a numpy matrix would give rows for ever.
        import numpy

        array = numpy.asarray(array)
    shape = []
    level = [array]
    while is_list(level[0]):
        rows = [list(row) if is_list(row) else [] for row in level]
        if not rows[0] or any(len(row) != len(rows[0]) for row in rows):
            raise InputError("the rows of an array must all have one length, and cannot be empty")
        shape.append(len(rows[0]))
        level = [item for row in rows for item in row]
    return shape, [exact(payoff) for payoff in level]


def from_function(payoffs: Callable[..., Any], actions: Sequence[Sequence[Any]], most: int) -> Cells:
    """Calls the function at each profile, unless that would give more than `most` payoffs."""
    if math.prod(map(len, actions)) * len(actions) > most:
        raise LimitError(f"the game has more than {most} payoffs; a game with a `payoff` formula needs no table")
    cells: Cells = []
    for profile in itertools.product(*actions):
        cell = payoffs(*profile)
        cell = list(cell) if is_list(cell) else [cell]
        if len(cell) != len(actions):
            raise InputError(f"the function must give {len(actions)} payoffs, and gave {len(cell)} at {profile}")
        cells.append([exact(payoff) for payoff in cell])
    return cells
