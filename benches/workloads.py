"""The games that compare.py times."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from itertools import permutations

Matrix = list[list[int]]


@dataclass(frozen=True)
class Job:
    """A game for `nashmex solve`, with the same game as a peer would take it."""

    toml: str
    flags: tuple[str, ...] = ()
    matrices: tuple[Matrix, Matrix] | None = None
    ogsolve: tuple[str, ...] = ()


Maker = Callable[[random.Random], Job]


def draw(rng: random.Random, rows: int, columns: int, values: int) -> Matrix:
    return [rng.choices(range(values), k=columns) for _ in range(rows)]


def two_matrices(first: Matrix, second: Matrix, flag: str) -> Job:
    return Job("".join(f"[[player]]\nmatrix = {own}\n" for own in (first, second)), (flag,), (first, second))


def uniform(rows: int, columns: int = 0, *, values: int = 1000, flag: str = "--mixed") -> Maker:
    width = columns or rows
    return lambda rng: two_matrices(draw(rng, rows, width, values), draw(rng, rows, width, values), flag)


def identity(size: int) -> Maker:
    matrix = [[0] * row + [1] + [0] * (size - 1 - row) for row in range(size)]
    return lambda _: two_matrices(matrix, matrix, "--mixed")


def zero_sum(size: int) -> Maker:
    return lambda rng: Job(f"matrix = {draw(rng, size, size, 1000)}\n", ("--one",))


def traveller(claims: int, flag: str) -> Maker:
    payoff = "if me < other then me + 2 else if me > other then other - 2 else me"
    return lambda _: Job(f'actions = "2..{claims + 1}"\npayoff = "{payoff}"\n', (flag,))


def oligopoly(actions: int) -> Maker:
    toml = f'players = 7\nactions = "1..{actions}"\npayoff = "me * (50 - sum(everyone) - i)"\n'
    return lambda _: Job(toml, ("--pure",))


def coins(count: int) -> Maker:
    payoff = "if me + other <= n or me < other then me else if me > other then n - other else n/2"
    return lambda _: Job(f'actions = "0..n"\npayoff = "{payoff}"\n[parameters]\nn = {count}\n', ("--mixed",))


def many_players(*shape: int) -> Maker:
    def table(rng: random.Random, depth: int) -> object:
        if depth == len(shape):
            return rng.choices(range(1000), k=len(shape))
        return [table(rng, depth + 1) for _ in range(shape[depth])]

    return lambda rng: Job(f"matrix = {table(rng, 0)}\n", ("--mixed",))


def custom(state: str, moves: list[str], start: object) -> Maker:
    toml = f'rules = "custom"\nstate = {list(state)}\nmoves = {moves}\nstart = [{start}]\n'
    return lambda _: Job(toml, ("--limit", "positions=100000000"))


def squares(heap: int) -> Maker:
    return custom("h", ["h - k^2 for k in 1..isqrt(h)"], heap)


def queen(size: int) -> Maker:
    moves = ["(x - k, y) for k in 1..x", "(x, y - k) for k in 1..y", "(x - k, y - k) for k in 1..min(x, y)"]
    return custom("xy", moves, [size, size])


def king(size: int) -> Maker:
    return custom("xy", ["(x - 1, y) if x > 0", "(x, y - 1) if y > 0", "(x - 1, y - 1) if x * y > 0"], [size, size])


def turns(count: int) -> Maker:
    """Two players take turns to name a digit, so the tree has 10^count leaves."""
    digits = [f"d{turn}" for turn in range(count)]
    mixed = " + ".join(f"{3 + 4 * turn}*{digit}*{digits[turn - 2]}" for turn, digit in enumerate(digits))
    stages = (
        f'[[stage]]\nplayer = {turn % 2 + 1}\nvariable = "{digit}"\nactions = "1..10"\n'
        for turn, digit in enumerate(digits)
    )
    return lambda _: Job(f'payoff = ["({mixed}) % 997", "({mixed}) % 991"]\n' + "".join(stages), ("--pure",))


def poker(cards: int) -> Maker:
    """Kuhn's poker with a larger deck."""
    lines = ["chance"]
    for own, other in permutations(range(cards), 2):
        win = 1 if own > other else -1
        lines += [
            f"  deal{own}_{other} (1/{cards * (cards - 1)}): 1 @opens{own}",
            f"    check: 2 @checked{other}",
            f"      check: {win}, {-win}",
            f"      bet: 1 @raised{own}",
            "        fold: -1, 1",
            f"        call: {2 * win}, {-2 * win}",
            f"    bet: 2 @faces{other}",
            "      fold: 1, -1",
            f"      call: {2 * win}, {-2 * win}",
        ]
    return lambda _: Job('tree = """\n' + "\n".join(lines) + '\n"""\n', ("--one",))


def domineering(rows: int, columns: int) -> Maker:
    return lambda _: Job(f'rules = "domineering"\nboards = ["{rows}x{columns}"]\n')


def octal(code: str, heap: int, method: str) -> Maker:
    toml = f'rules = "octal"\ncode = "{code}"\nheaps = [{heap}]\n'
    return lambda _: Job(toml, ("--limit", f"positions={2 * heap}"), ogsolve=(code, "-n", str(heap), "-m", method))
