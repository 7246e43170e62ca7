"""Games, and the questions that they answer."""

from __future__ import annotations

import html
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal

from . import _files, _native, _tables
from ._errors import InputError, ReadingWarning
from ._play import Turn
from ._results import Evaluation, Plot, Result, Solution, Verdicts
from ._values import as_formula, as_toml, is_list

FileFormat = Literal["toml", "nfg", "efg", "csv", "profiles", "lrs"]
Labels = Literal["none", "rows", "columns", "both"]

# A notebook shows a larger table by its size alone.
MOST_CELLS_SHOWN = 400


def examples() -> dict[str, str]:
    """The name and title of each built-in game."""
    return dict(_native.examples())


class Game:
    """A game of any kind. `Game(A, B)` is short for `Game.from_arrays(A, B)`.

    Every question takes a `time_limit` in seconds, after which it gives what it has found, marked incomplete.
    """

    limits: dict[str, int]
    """Changes to the size limits `file_size`, `list`, `profiles` and `positions`."""

    _game: _native.Game
    _text: str | None = None
    _settings: Sequence[tuple[str, str]] = ()
    _cells: int = 0

    def __init__(
        self,
        *arrays: Any,
        players: Sequence[str] | None = None,
        actions: Sequence[Iterable[Any]] | None = None,
        title: str | None = None,
        limits: Mapping[str, int] | None = None,
    ) -> None:
        self.limits = dict(limits or {})
        shape, cells = _tables.from_arrays(arrays)
        labels = [list(own) for own in actions] if actions is not None else [list(range(1, size + 1)) for size in shape]
        if list(map(len, labels)) != shape:
            raise InputError(f"the arrays have the shape {shape}, but `actions` has {list(map(len, labels))}")
        self._tabulate(cells, labels, players, title)

    @classmethod
    def from_arrays(
        cls,
        *arrays: Any,
        players: Sequence[str] | None = None,
        actions: Sequence[Iterable[Any]] | None = None,
        title: str | None = None,
        limits: Mapping[str, int] | None = None,
    ) -> Game:
        """A finite game from each player's payoffs, as nested lists or an array with an axis for each player.

        One matrix alone is a zero-sum game. `actions` gives each player's labels, which are otherwise 1, 2 and so on.
        """
        return cls(*arrays, players=players, actions=actions, title=title, limits=limits)

    @classmethod
    def from_function(
        cls,
        payoffs: Callable[..., Any],
        actions: Sequence[Iterable[Any]],
        *,
        players: Sequence[str] | None = None,
        title: str | None = None,
        limits: Mapping[str, int] | None = None,
    ) -> Game:
        """A finite game in which `payoffs(a1, a2, ...)` gives every player's payoff. `actions` has each player's."""
        game = cls.__new__(cls)
        game.limits = dict(limits or {})
        if not all(is_list(own) for own in actions):
            raise InputError("`actions` has a list of actions for each player, as in [range(5), range(5)]")
        lists = [own if isinstance(own, Sequence) else list(own) for own in actions]
        game._tabulate(_tables.from_function(payoffs, lists, game._allow().payoffs), lists, players, title)
        return game

    def _tabulate(
        self, cells: _tables.Cells, actions: Sequence[Sequence[Any]], names: Sequence[str] | None, title: str | None
    ) -> None:
        names = names or [f"Player {number}" for number in range(1, len(actions) + 1)]
        if len(names) != len(actions):
            raise InputError(f"the game has {len(actions)} players, but `players` names {len(names)}")
        players = [(name, list(map(str, own))) for name, own in zip(names, actions, strict=True)]
        self._game = _native.Game.tabulate(title, players, cells, self._allow())
        self._cells = len(cells)

    @classmethod
    def from_toml(cls, text: str, /, **parameters: Any) -> Game:
        """A game from the text of a TOML file. Each keyword overrides a parameter or fixes a symbol."""
        return cls.from_text(text, "game.toml", set=parameters)

    @classmethod
    def example(cls, name: str, /, **parameters: Any) -> Game:
        """One of the built-in games, which `nashmex.examples()` lists. Keywords are as for `from_toml`."""
        return cls.from_text(_native.example(name), f"{name.removesuffix('.toml')}.toml", set=parameters)

    @classmethod
    def load(
        cls,
        path: _files.PathLike,
        /,
        *,
        format: FileFormat | None = None,
        encoding: str | None = None,
        labels: Labels | None = None,
        reduced: bool = False,
        limits: Mapping[str, int] | None = None,
        **parameters: Any,
    ) -> Game:
        """A game from a file, whose extension gives its format. The options are the program's flags of those names.

        Other keywords are as for `from_toml`.
        """
        text = _files.read_text(path, encoding, _native.Allowance(dict(limits or {}), None))
        name = os.fspath(path)
        return cls.from_text(text, name, format=format, labels=labels, reduced=reduced, limits=limits, set=parameters)

    @classmethod
    def from_text(
        cls,
        text: str,
        name: str = "game.toml",
        *,
        format: FileFormat | None = None,
        labels: Labels | None = None,
        reduced: bool = False,
        limits: Mapping[str, int] | None = None,
        set: Mapping[str, Any] | None = None,
        time_limit: float | None = None,
    ) -> Game:
        """As `load`, from the text of a file called `name`. `set` holds the parameters to override."""
        game = cls.__new__(cls)
        game.limits = dict(limits or {})
        game._text = text
        game._settings = [(key, as_formula(value)) for key, value in (set or {}).items()]
        reading = {"format": format, "labels": labels, "reduced": reduced, "settings": game._settings}
        game._game = _native.Game.load(name, text, reading, game._allow(time_limit))
        for warning in game._game.warnings:
            warnings.warn(warning, ReadingWarning, stacklevel=3)
        return game

    def _allow(self, time_limit: float | None = None) -> _native.Allowance:
        return _native.Allowance(self.limits, time_limit)

    @property
    def title(self) -> str | None:
        """The game's title, if it has one."""
        return self._game.title

    @property
    def description(self) -> str | None:
        """The game's description, if it has one."""
        return self._game.description

    def solve(
        self,
        search: Literal["auto", "pure", "mixed", "one"] = "auto",
        *,
        leader: Literal[1, 2] | None = None,
        concept: Literal["nash", "spe", "pbe"] | None = None,
        explain: bool = False,
        all_cases: bool = False,
        time_limit: float | None = None,
    ) -> Solution:
        """Every equilibrium, or the winner and the best moves. The options are the program's flags of those names.

        By default mixed equilibria are sought only if that is quick; `search="mixed"` insists.
        """
        if leader not in (None, 1, 2):
            raise InputError("`leader` is the number of a player, 1 or 2")
        first = None if leader is None else leader - 1
        solving = {"search": search, "leader": first, "concept": concept, "explain": explain, "all_cases": all_cases}
        return Solution(self._game.solve(solving, self._allow(time_limit)))

    def table(self, up_to: int | None = None, *, time_limit: float | None = None) -> Result:
        """The best responses, or the values of heaps up to a size."""
        return Result(self._game.table(_size(up_to), self._allow(time_limit)))

    def analyze(self, *, all_cases: bool = False, time_limit: float | None = None) -> Result:
        """Dominance, maxmin and efficiency, or the period of the Grundy values."""
        return Result(self._game.analyze(all_cases, self._allow(time_limit)))

    def evaluate(self, profile: str | Iterable[Any], *, time_limit: float | None = None) -> Evaluation:
        """The payoffs at a profile, and what each player could gain by deviating.

        The profile is text as on a sheet, or has an action, a list of probabilities or a dictionary for each player.
        """
        text = profile if isinstance(profile, str) else as_toml(profile)
        return Evaluation(self._game.evaluate(text, self._allow(time_limit)))

    def plot(self, up_to: int | None = None, *, time_limit: float | None = None) -> Plot:
        """A picture of the best responses, the tree or the values."""
        return Plot(self._game.plot(_size(up_to), self._allow(time_limit)))

    def convert(self, format: FileFormat, *, time_limit: float | None = None) -> str:
        """The game as the text of a file in this format."""
        text, doubts = self._game.convert(format, self._allow(time_limit))
        for warning in doubts:
            warnings.warn(warning, ReadingWarning, stacklevel=2)
        return text

    def check(
        self, sheet: _files.Sheet, *, hint: bool = False, exact: bool = False, time_limit: float | None = None
    ) -> Verdicts:
        """Judges one answer sheet: its text, a `Path` to its file, or a dictionary of claims.

        With `hint` the reasons keep the answer back, and with `exact` rounded decimals do not pass.
        """
        name = os.fspath(sheet) if isinstance(sheet, os.PathLike) else "sheet"
        sheets = [(name, _files.sheet_bytes(sheet, self._allow()))]
        marking = {"hint": hint, "exact": exact, "encoding": None}
        return Verdicts(*self._game.check(sheets, marking, True, self._allow(time_limit)))

    def check_all(
        self,
        sheets: _files.Sheets,
        *,
        hint: bool = False,
        exact: bool = False,
        encoding: str | None = None,
        time_limit: float | None = None,
    ) -> Verdicts:
        """Judges files, folders of them, or a dictionary of sheets by name, and solves the game only once.

        A malformed claim raises nothing here; its sheet has an `error`.
        """
        named, _ = _files.named_sheets(sheets, self._allow())
        marking = {"hint": hint, "exact": exact, "encoding": encoding}
        return Verdicts(*self._game.check(named, marking, False, self._allow(time_limit)))

    def play(self) -> Turn:
        """The first turn of a combinatorial game."""
        return Turn(self._game.play(self._allow()), self.limits)

    def support_enumeration(self) -> Iterator[tuple[Any, ...]]:
        """Nashpy's call: every extreme equilibrium, degenerate games included, as numpy arrays of fractions."""
        return iter(self.solve("mixed").to_numpy(object))

    vertex_enumeration = support_enumeration

    def __repr__(self) -> str:
        return f"<Game: {self.title}>" if self.title else "<Game>"

    def _repr_html_(self) -> str:
        if self._text is not None:
            settings = "".join(f"<p>with {html.escape(f'{name} = {value}')}</p>" for name, value in self._settings)
            return f"<pre>{html.escape(self._text.strip()[:10_000])}</pre>{settings}"
        if self._cells > MOST_CELLS_SHOWN:
            return f"<p>{html.escape(self.title or 'A game')} with {self._cells} action profiles</p>"
        return self.table()._repr_html_()


def _size(up_to: int | None) -> int | None:
    if up_to is not None and up_to < 0:
        raise InputError("`up_to` is a whole number, 0 or more")
    # Past every limit either way.
    return None if up_to is None else min(up_to, 2**31)
