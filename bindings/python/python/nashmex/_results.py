"""The answers to questions."""

from __future__ import annotations

import csv
import io
import json
import os
import re
import warnings
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from . import _native
from ._errors import IncompleteWarning, InputError
from ._records import Claim, Equilibrium, Player, Record
from ._values import Value, exact

Format = Literal["text", "json", "markdown", "latex", "csv", "html"]

PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(/[0-9]+|\.[0-9]+)?")
TEXT_COLUMNS = ("email", "file", "id", "student")


class Result(Record):
    """The answer to a question. Its attributes are the fields of the program's JSON, and `str` gives its text."""

    kind: str
    """The kind of game, such as "finite" or "continuous"."""

    def __init__(self, report: _native.Report) -> None:
        self._hold(report)

    def _hold(self, report: _native.Report) -> None:
        self._report = report
        if not report.complete:
            message = "this result is incomplete: all that it says is true, but there may be more"
            warnings.warn(message, IncompleteWarning, stacklevel=4)

    @cached_property
    def _data(self) -> Mapping[str, Any]:  # type: ignore[override]
        return self.to_dict()

    @property
    def _kind(self) -> str | None:  # type: ignore[override]
        return self._data.get("kind")

    @property
    def complete(self) -> bool:
        """Whether the question was fully answered."""
        return self._report.complete

    def render(self, format: Format = "text") -> str:
        """What the program prints with this `--format`."""
        return self._report.render(format)

    def to_dict(self) -> dict[str, Any]:
        """Exactly the program's JSON."""
        data: dict[str, Any] = json.loads(self.render("json"))
        return data

    def to_pandas(self) -> Any:
        """The main table as a data frame, with exact numbers. `attrs["complete"]` says whether it is whole."""
        import pandas

        header, *rows = list(csv.reader(io.StringIO(self.render("csv")))) or [[]]
        if not self.complete and rows and rows[-1][0].startswith("Incomplete"):
            rows.pop()
        columns = [_column(name, [row[place] for row in rows]) for place, name in enumerate(header)]
        frame = pandas.DataFrame(dict(enumerate(columns))).set_axis([_unguarded(name) for name in header], axis=1)
        frame.attrs["complete"] = self.complete
        return frame

    def __str__(self) -> str:
        return self.render("text")

    def __repr__(self) -> str:
        return self.render("text").rstrip("\n")

    def _repr_html_(self) -> str:
        return self._report.render("html-fragment")


def _unguarded(cell: str) -> str:
    """The cell without the apostrophe that keeps a spreadsheet from running it."""
    return re.sub(r"^'(?=\s*[-=+@])", "", cell)


def _column(name: str, cells: Sequence[str]) -> list[Any]:
    filled = [cell for cell in cells if cell]
    if filled and all(cell in ("true", "false") for cell in filled):
        return [cell == "true" if cell else None for cell in cells]
    if name.lower() in TEXT_COLUMNS or not filled or not all(PLAIN_NUMBER.fullmatch(cell) for cell in filled):
        return [_unguarded(cell) for cell in cells]
    # With a gap among them, pandas would turn whole numbers into floats.
    are_whole = all(cell.lstrip("-").isdecimal() for cell in cells)
    return [int(exact(cell)) if are_whole else exact(cell) if cell else None for cell in cells]


class Solution(Result):
    """What `solve` found. Which fields there are depends on the kind of game."""

    players: tuple[Player, ...]
    pure: tuple[Equilibrium, ...]
    """In a finite game, the pure equilibria, as labels."""
    mixed: Any
    """In a finite game, every extreme equilibrium as probabilities, or None if they were not sought."""
    sets: tuple[Any, ...] | None
    """With two players, the maximal convex sets of equilibria, as each player's corner strategies."""
    equilibria: tuple[Equilibrium, ...]
    """With real actions, or in a tree."""
    value: Value | str | None
    """The value of a constant-sum game, or of a partizan one."""
    winner: Literal["first", "second", "draw"] | None
    grundy: Fraction | None

    def to_numpy(self, dtype: Any = float) -> list[tuple[Any, ...]]:
        """Each equilibrium as an array for each player. With `dtype=object` the numbers stay exact."""
        return [equilibrium.to_numpy(dtype) for equilibrium in self._equilibria()]

    def to_sympy(self) -> list[tuple[Any, ...]]:
        """Each equilibrium's profile in sympy expressions. Its conditions are in its `when`."""
        return [equilibrium.to_sympy() for equilibrium in self._equilibria()]

    def _equilibria(self) -> tuple[Equilibrium, ...]:
        for field in ("equilibria", "mixed"):
            if isinstance(self._data.get(field), list):
                found: tuple[Equilibrium, ...] = getattr(self, field)
                return found
        raise InputError('this result lists no strategies as numbers; in a finite game, use `solve(search="mixed")`')


class Evaluation(Result):
    """The payoffs at a profile."""

    payoffs: tuple[Value, ...]
    gains: tuple[Value | None, ...]
    """The most that each player can add by deviating; None if that has no bound."""
    values: dict[str, Value]
    """The `[let]` names."""


class Verdicts(Result):
    """The verdicts on answer sheets. It is true if every claim passes."""

    passes: bool
    sheets: tuple[Record, ...]

    def __init__(self, report: _native.Report, passes: bool) -> None:
        self.passes = passes
        self._hold(report)

    @property
    def claims(self) -> tuple[Claim, ...]:
        """The claims of all the sheets."""
        return tuple(claim for sheet in self.sheets for claim in sheet.claims)

    def __bool__(self) -> bool:
        return self.passes


class Gradebook(Result):
    """A class's marks."""

    points: Fraction
    sheets: tuple[Record, ...]

    def __init__(self, book: _native.Gradebook) -> None:
        self._book = book
        self._hold(book.report())

    def feedback(self) -> dict[str, str]:
        """The text to hand back with each sheet, under a safe name for its file."""
        return dict(self._book.feedback())


class Handout(Result):
    """A blank sheet or an answer key. It is written as a document to print."""

    sheet: str
    """The text of a sheet that can be filled in and graded."""

    def __init__(self, sheet: str, report: _native.Report) -> None:
        self.sheet = sheet
        self._hold(report)


class Plot:
    """A picture, which shows itself in a notebook."""

    def __init__(self, svg: str) -> None:
        self.svg = svg

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes an SVG file."""
        Path(path).write_text(self.svg, encoding="utf-8")

    def __str__(self) -> str:
        return self.svg

    def _repr_svg_(self) -> str:
        return self.svg
