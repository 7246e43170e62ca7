#!/usr/bin/env python3
"""Times nashmex beside lrsnash and ogsolve, and prints the tables of docs/performance.md.

Needs GNU time, lrsnash (Debian's lrslib) and ogsolve (cargo install ogsolve). Exits with 1 if an answer differs from
a peer's or a target is missed.
"""

import argparse
import json
import os
import platform
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Literal

from workloads import (
    Job,
    Maker,
    coins,
    domineering,
    identity,
    king,
    many_players,
    octal,
    oligopoly,
    poker,
    queen,
    squares,
    traveller,
    turns,
    uniform,
    zero_sum,
)

ROOT = Path(__file__).resolve().parent.parent
MEMORY_TARGET_MB = 256
GROWTH_TIME_LIMIT = 120
INCOMPLETE = 3

Profile = tuple[tuple[Fraction, ...], ...]


@dataclass(frozen=True)
class Row:
    name: str
    make: Maker
    peer: Literal["lrsnash", "ogsolve", "yardstick"]
    target: float
    games: int = 1


COMPARISONS = [
    Row("all equilibria, random 12 x 12", uniform(12), "lrsnash", 30, games=5),
    Row("all equilibria, random 14 x 14", uniform(14), "lrsnash", 200, games=3),
    Row("all equilibria, random 16 x 16", uniform(16), "lrsnash", 500),
    Row("all equilibria, 14 x 14, payoffs 0..2", uniform(14, values=3), "lrsnash", 10, games=3),
    Row("all equilibria, identity 12 x 12", identity(12), "lrsnash", 10),
    Row("all equilibria, random 24 x 24", uniform(24), "yardstick", 1),
    Row("all equilibria, traveller's dilemma 2..100", traveller(99, "--mixed"), "yardstick", 1),
    Row("zero-sum 200 x 200", zero_sum(200), "yardstick", 4),
    Row("one equilibrium, random 100 x 100", uniform(100, flag="--one"), "yardstick", 10, games=5),
    Row("pure equilibria, formula 1000 x 1000", traveller(1000, "--pure"), "yardstick", 20),
    Row("pure equilibria, 7 players with 8 actions", oligopoly(8), "yardstick", 4),
    Row("pure equilibria, typed 1000 x 1000", uniform(1000, flag="--pure"), "yardstick", 5),
    Row("all equilibria, 100 coins", coins(100), "yardstick", 40),
    Row("all equilibria, 300 coins", coins(300), "yardstick", 4),
    Row("all equilibria, random 4 x 4 x 4", many_players(4, 4, 4), "yardstick", 10, games=5),
    Row("all equilibria, random 2 x 2 x 2 x 2 x 2", many_players(2, 2, 2, 2, 2), "yardstick", 4, games=5),
    Row("all equilibria, random 3 x 3 x 3 x 3", many_players(3, 3, 3, 3), "yardstick", 1, games=5),
    Row("all equilibria, random 5 x 5 x 5", many_players(5, 5, 5), "yardstick", 0.5, games=5),
    Row("backward induction, 10^6 leaves", turns(6), "yardstick", 4),
    Row("one equilibrium, poker with 30 cards", poker(30), "yardstick", 4),
    Row("Domineering 5 x 5", domineering(5, 5), "yardstick", 4),
    Row("custom rule, subtract a square from 10^5", squares(10**5), "yardstick", 4),
    Row("custom rule, a queen on 500 x 500", queen(500), "yardstick", 3),
    Row("custom rule, a king on 2000 x 2000", king(2000), "yardstick", 3),
    Row("octal 0.6 to 2^20", octal("0.6", 2**20, "rc2"), "ogsolve", 4),
    Row("octal 0.007 to 2^16", octal("0.007", 2**16, "naive"), "ogsolve", 4),
]

# Each second game has about ten times the payoffs, positions, supports or equilibria of the first.
GROWTH = [
    ("all equilibria, random 14 x 14 to 28 x 28", uniform(14), uniform(28)),
    ("all equilibria, random 8 x 8 to 8 x 80", uniform(8), uniform(8, 80)),
    ("all equilibria, identity 12 to 15", identity(12), identity(15)),
    ("all equilibria, traveller's dilemma 2..100 to 2..314", traveller(99, "--mixed"), traveller(313, "--mixed")),
    ("zero-sum 200 x 200 to 632 x 632", zero_sum(200), zero_sum(632)),
    ("one equilibrium, 100 x 100 to 316 x 316", uniform(100, flag="--one"), uniform(316, flag="--one")),
    ("pure equilibria, 1000 x 1000 to 3162 x 3162", traveller(1000, "--pure"), traveller(3162, "--pure")),
    ("pure equilibria, 7 players with 8 to 11 actions", oligopoly(8), oligopoly(11)),
    ("all equilibria, 100 to 316 coins", coins(100), coins(316)),
    ("all equilibria, 4 x 4 x 4 to 5 x 5 x 5", many_players(4, 4, 4), many_players(5, 5, 5)),
    ("backward induction, 10^5 to 10^6 leaves", turns(5), turns(6)),
    ("one equilibrium, poker with 30 to 95 cards", poker(30), poker(95)),
    ("Domineering 4 x 5 to 5 x 5", domineering(4, 5), domineering(5, 5)),
    ("subtract a square, 10^5 to 10^6", squares(10**5), squares(10**6)),
    ("a queen, 500 x 500 to 1581 x 1581", queen(500), queen(1581)),
    ("a king, 2000 x 2000 to 6325 x 6325", king(2000), king(6325)),
    ("octal 0.6, 2^20 to ten times that", octal("0.6", 2**20, "rc2"), octal("0.6", 10 * 2**20, "rc2")),
    ("octal 0.007, 2^16 to ten times that", octal("0.007", 2**16, "naive"), octal("0.007", 10 * 2**16, "naive")),
]


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str
    complete: bool


def equilibria_of_lrsnash(output: str) -> set[Profile]:
    """lrsnash prints strategies of player 2, then the one of player 1 that goes with them. Each ends in a payoff."""
    found: set[Profile] = set()
    partners: list[tuple[Fraction, ...]] = []
    for line in output.splitlines():
        player, *numbers = line.split() or [""]
        if player == "2":
            partners.append(tuple(map(Fraction, numbers[:-1])))
        elif player == "1":
            found.update((tuple(map(Fraction, numbers[:-1])), partner) for partner in partners)
            partners.clear()
    return found


def equilibria_of_nashmex(output: str) -> set[Profile]:
    return {tuple(tuple(map(Fraction, own)) for own in entry["profile"]) for entry in json.loads(output)["mixed"]}


@dataclass
class Stopwatch:
    binary: Path
    folder: Path
    seed: int
    repeats: int

    def run(self, *command: str) -> Run:
        report = self.folder / "memory"
        started = time.perf_counter()
        process = subprocess.run(
            ["time", "--quiet", "--format=%M", f"--output={report}", *command], capture_output=True, check=False
        )
        seconds = time.perf_counter() - started
        if process.returncode not in (0, INCOMPLETE):
            sys.exit(f"{' '.join(command)} failed: {process.stderr.decode().strip()}")
        return Run(seconds, int(report.read_text()) / 1024, process.stdout.decode(), process.returncode == 0)

    def nashmex(self, job: Job, *flags: str) -> Run:
        """The median of several runs, or the first alone if it is slow."""
        game = self.folder / "game.toml"
        game.write_text(job.toml)
        command = [str(self.binary), "solve", str(game), "--format", "json", *job.flags, *flags]
        runs = [self.run(*command)]
        if runs[0].seconds < 10:
            runs += [self.run(*command) for _ in range(self.repeats - 1)]
        return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]

    def lrsnash(self, job: Job) -> Run:
        assert job.matrices is not None
        first, second = job.matrices
        game = self.folder / "game.lrs"
        lines = [[len(first), len(first[0])], *first, *second]
        game.write_text("".join(" ".join(map(str, line)) + "\n" for line in lines))
        return self.run("lrsnash", str(game))

    def generator(self, name: str) -> random.Random:
        """Each row has its own, so that it draws the same games when run alone."""
        return random.Random(f"{self.seed} {name}")

    @cached_property
    def yardstick(self) -> float:
        rng = self.generator("yardstick")
        return statistics.mean(self.lrsnash(uniform(14)(rng)).seconds for _ in range(3))

    def peer_seconds(self, row: Row, job: Job, ours: Run) -> float:
        if row.peer == "yardstick":
            return self.yardstick
        if row.peer == "ogsolve":
            return self.run("ogsolve", *job.ogsolve).seconds
        theirs = self.lrsnash(job)
        if equilibria_of_lrsnash(theirs.output) != equilibria_of_nashmex(ours.output):
            sys.exit(f"{row.name}: nashmex and lrsnash disagree on\n{job.toml}")
        return theirs.seconds


def duration(seconds: float) -> str:
    return f"{1000 * seconds:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_header(*cells: str) -> None:
    print()
    print_row(*cells)
    print("|" + "---|" * len(cells))


def compare(watch: Stopwatch, rows: Sequence[Row]) -> bool:
    print_header("work", "nashmex", "memory", "peer", "times faster")
    all_met = True
    for row in rows:
        rng = watch.generator(row.name)
        jobs = [row.make(rng) for _ in range(row.games)]
        runs = [watch.nashmex(job) for job in jobs]
        ours = statistics.mean(run.seconds for run in runs)
        theirs = statistics.mean(watch.peer_seconds(row, job, run) for job, run in zip(jobs, runs, strict=True))
        memory = max(run.megabytes for run in runs)
        met = theirs >= row.target * ours and memory <= MEMORY_TARGET_MB and all(run.complete for run in runs)
        all_met &= met
        peer = f"{row.peer} {duration(theirs)}"
        print_row(row.name, duration(ours), f"{memory:.0f} MB", peer, f"{theirs / ours:.1f}")
        if not met:
            print(f"{row.name}: missed {row.target} times within {MEMORY_TARGET_MB} MB", file=sys.stderr)
    return all_met


def grow(watch: Stopwatch, rows: Sequence[tuple[str, Maker, Maker]]) -> None:
    print_header("work", "time", "grows to", "memory", "grows to")
    for name, *makers in rows:
        runs = [watch.nashmex(make(watch.generator(name)), "--time-limit", str(GROWTH_TIME_LIMIT)) for make in makers]
        times = [duration(run.seconds) + ("" if run.complete else " (unfinished)") for run in runs]
        print_row(name, *times, *(f"{run.megabytes:.0f} MB" for run in runs))


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    return next((line.partition(":")[2].strip() for line in lines if line.startswith("model name")), platform.machine())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, help="time this program instead of building one")
    parser.add_argument("--only", default="", metavar="TEXT", help="run the rows whose name contains TEXT")
    parser.add_argument("--table", choices=["peers", "growth"], help="print just one table")
    parser.add_argument("--seed", type=int, default=1, help="for the random games")
    parser.add_argument("--repeats", type=int, default=5, help="runs of nashmex on each game")
    options = parser.parse_args()
    rows = [row for row in COMPARISONS if options.only in row.name and options.table != "growth"]
    growth = [row for row in GROWTH if options.only in row[0] and options.table != "peers"]
    if not rows and not growth:
        parser.error(f"no row's name contains {options.only!r}")
    for tool in sorted({"time"} | {"ogsolve" if row.peer == "ogsolve" else "lrsnash" for row in rows}):
        if shutil.which(tool) is None:
            parser.error(f"{tool} is not installed")
    if options.binary is None:
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    binary = options.binary or ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release" / "nashmex"
    print(f"{processor()}, {os.cpu_count()} cores, {platform.system()}; seed {options.seed}")
    with tempfile.TemporaryDirectory() as folder:
        watch = Stopwatch(binary.resolve(), Path(folder), options.seed, options.repeats)
        all_met = not rows or compare(watch, rows)
        if growth:
            grow(watch, growth)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
