"""A combinatorial game, move by move."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

from . import _native


class Turn:
    """A position with a player to move. It never changes: a move gives a new turn."""

    def __init__(self, native: _native.Turn, limits: Mapping[str, int]) -> None:
        self._native = native
        self._limits = dict(limits)

    def winner(self, *, time_limit: float | None = None) -> Literal["first", "second", "draw"]:
        """Who wins from here under best play. The first player is the one whose turn this is."""
        return self._native.winner(_native.Allowance(self._limits, time_limit))

    def moves(self, most: int | None = None, *, time_limit: float | None = None) -> list[Move]:
        """The legal moves, or the first `most` of them."""
        found = self._native.moves(2**31 if most is None else most, _native.Allowance(self._limits, time_limit))
        return [Move(choice, self._limits) for choice in found]

    def best_move(self, *, time_limit: float | None = None) -> Move | None:
        """A move that wins, else one that draws, else any. There is none if the game is over."""
        best = self._native.best_move(_native.Allowance(self._limits, time_limit))
        return None if best is None else Move(best, self._limits)

    def with_other_mover(self) -> Turn | None:
        """In a partizan game, the same position with the other player to move. Play starts with Left."""
        other = self._native.with_other_mover()
        return None if other is None else Turn(other, self._limits)

    def play(self, move: str) -> Turn:
        """The turn after a move, typed as for `nashmex play`."""
        return Turn(self._native.read_move(move, _native.Allowance(self._limits, None)).play(), self._limits)

    def __repr__(self) -> str:
        return self._native.text().rstrip("\n")


class Move:
    """A legal move."""

    def __init__(self, native: _native.Choice, limits: Mapping[str, int]) -> None:
        self._native = native
        self._limits = limits
        self.description = native.description
        """What the mover does."""
        self.notation = native.notation
        """How it is typed for `Turn.play`."""

    def play(self) -> Turn:
        """The turn after this move."""
        return Turn(self._native.play(), self._limits)

    def __repr__(self) -> str:
        return f"<Move: {self.description}>"
