"""The objects of a JSON result, with attributes for their fields and exact numbers for their strings."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ._values import RATIONAL, Formula, Value, read_value, to_sympy

# The fields whose strings are numbers or formulas. All other strings, such as labels, stay as they are.
NUMBERS = frozenset(
    """agreed beliefs cheating count discount feasible gain gains grundy individually_rational left margin mean mixed
    payoff payoffs points probability profiles punished pure right score sets strategy temperature total totals up_to
    value""".split()
)
# With real actions, the actions are numbers too.
ACTIONS = frozenset(["action", "profile", "punishment"])
CONDITIONS = frozenset(["also_assumed", "when"])
EQUILIBRIA = frozenset(["equilibria", "mixed", "pure"])


class Record:
    """An object in a result. Its fields are those of the JSON, as attributes or by `record["from"]`."""

    def __init__(self, data: Mapping[str, Any], kind: str | None) -> None:
        self._data = data
        self._kind = kind

    def __getitem__(self, field: str) -> Any:
        return read_field(field, self._data[field], self._kind)

    def __getattr__(self, field: str) -> Any:
        if field.startswith("_"):
            raise AttributeError(field)
        if field not in self._data:
            if field in CONDITIONS:
                return ()
            raise AttributeError(f"there is no field `{field}` here; the fields are {', '.join(self._data)}")
        value = self.__dict__[field] = self[field]
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._data]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self._data == other._data

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{field}={self[field]!r}' for field in self)})"


class Player(Record):
    """A player, with `actions` if they are finitely many and otherwise a `variable`."""

    name: str
    actions: tuple[str, ...]
    variable: str


class Equilibrium(Record):
    """An equilibrium, or a set of them if it has free entries."""

    profile: tuple[Any, ...]
    """For each player a label, a real action or a tuple of probabilities. In a tree, a tuple for each information set."""
    payoffs: tuple[Value, ...]
    when: tuple[Formula, ...]
    """Conditions that must all hold."""

    def to_numpy(self, dtype: Any = float) -> tuple[Any, ...]:
        """An array for each entry of the profile. With `dtype=object` the numbers stay exact."""
        import numpy

        if any(type(entry) is str for entry in self.profile):
            raise TypeError("this profile holds labels; `mixed` has the same equilibrium as probabilities")
        return tuple(numpy.array(entry, dtype=object).astype(dtype) for entry in self.profile)

    def to_sympy(self) -> tuple[Any, ...]:
        """The profile in sympy expressions. `nashmex.to_sympy` does the same for `payoffs` and `when`."""
        return tuple(entry if type(entry) is str or entry is None else to_sympy(entry) for entry in self.profile)


class Claim(Record):
    """The verdict on one claim. A refuted one may also have a `deviation` or a `counterexample`."""

    claim: str
    verdict: str
    passes: bool
    reason: str


def read_field(field: str, data: Any, kind: str | None, depth: int = 0) -> Any:
    """The value of a field in a result of this kind. `depth` counts the lists around `data`."""
    if isinstance(data, list):
        return tuple(read_field(field, item, kind, depth + 1) for item in data)
    if isinstance(data, dict):
        if field == "values":
            return {name: read_value(text) for name, text in data.items()}
        return _record_class(field, data)(data, kind)
    if not isinstance(data, str):
        return data
    if field in CONDITIONS:
        return Formula(data)
    # A partizan value such as `*2` is no formula.
    if kind == "partizan" and not RATIONAL.fullmatch(data):
        return data
    is_action = field in ACTIONS and kind == "continuous"
    if is_action and data.startswith("'"):
        return data.strip("'")
    is_probability = field == "profile" and depth > 1
    return read_value(data) if field in NUMBERS or is_action or is_probability else data


def _record_class(field: str, data: Mapping[str, Any]) -> type[Record]:
    if field in EQUILIBRIA and "profile" in data:
        return Equilibrium
    if field == "players" and "name" in data:
        return Player
    return Claim if field == "claims" else Record
