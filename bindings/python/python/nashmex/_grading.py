"""Assignments."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path

from . import _files, _native
from ._results import Gradebook, Handout


class Assignment:
    """A set of problems, each with its game, the claims asked for and their points."""

    def __init__(self, native: _native.Assignment, limits: Mapping[str, int]) -> None:
        self._native = native
        self._limits = dict(limits)

    @classmethod
    def load(
        cls, path: _files.PathLike, *, encoding: str | None = None, limits: Mapping[str, int] | None = None
    ) -> Assignment:
        """An assignment from its file. The paths of its games start from that file's folder."""
        allowance = _native.Allowance(dict(limits or {}), None)
        text = _files.read_text(path, encoding, allowance)
        return cls(_native.Assignment(os.fspath(path), text, Path(path).parent, encoding, allowance), limits or {})

    @classmethod
    def from_toml(cls, text: str, folder: _files.PathLike = ".") -> Assignment:
        """An assignment from its text. The paths of its games start from `folder`."""
        return cls(_native.Assignment("assignment.toml", text, Path(folder), None, _native.Allowance({}, None)), {})

    def blank_sheet(self, id: str | None = None, *, time_limit: float | None = None) -> Handout:
        """A sheet for students to fill in. If the assignment varies, it has the values for this student's id."""
        return Handout(*self._native.handout(False, id, _native.Allowance(self._limits, time_limit)))

    def answer_key(self, id: str | None = None, *, time_limit: float | None = None) -> Handout:
        """The same sheet with right answers."""
        return Handout(*self._native.handout(True, id, _native.Allowance(self._limits, time_limit)))

    def grade(
        self,
        sheets: _files.Sheets,
        *,
        hint: bool = False,
        exact: bool = False,
        encoding: str | None = None,
        time_limit: float | None = None,
    ) -> Gradebook:
        """Marks files, folders of them, a form's CSV export, or a dictionary of sheets by name.

        With `hint` the feedback keeps the answer back, and with `exact` rounded decimals earn nothing.
        """
        allowance = _native.Allowance(self._limits, time_limit)
        named, others = _files.named_sheets(sheets, allowance)
        return Gradebook(
            self._native.grade(named, others, {"hint": hint, "exact": exact, "encoding": encoding}, allowance)
        )
