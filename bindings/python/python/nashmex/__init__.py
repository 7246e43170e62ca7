"""Exact game theory: equilibria, values of combinatorial games, and verdicts on homework.

>>> import nashmex
>>> nashmex.Game([[2, 0], [0, 1]], [[1, 0], [0, 2]]).solve().pure[0].payoffs
(Fraction(2, 1), Fraction(1, 1))
"""

from . import _native
from ._errors import Error, IncompleteWarning, InputError, InternalError, LimitError, ReadingWarning, UnsupportedError
from ._game import Game, examples
from ._grading import Assignment
from ._play import Move, Turn
from ._records import Claim, Equilibrium, Player, Record
from ._results import Evaluation, Gradebook, Handout, Plot, Result, Solution, Verdicts
from ._values import Formula, to_sympy

__version__ = _native.VERSION

__all__ = [
    "Assignment",
    "Claim",
    "Equilibrium",
    "Error",
    "Evaluation",
    "Formula",
    "Game",
    "Gradebook",
    "Handout",
    "IncompleteWarning",
    "InputError",
    "InternalError",
    "LimitError",
    "Move",
    "Player",
    "Plot",
    "ReadingWarning",
    "Record",
    "Result",
    "Solution",
    "Turn",
    "UnsupportedError",
    "Verdicts",
    "examples",
    "to_sympy",
]
