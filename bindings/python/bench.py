"""Times making a random 3 x 3 game from lists, solving it and reading its equilibria."""

import random
import statistics
import time

import nashmex


def main() -> None:
    generator = random.Random(1)
    times = []
    for _ in range(2000):
        arrays = [[[generator.randint(-9, 9) for _ in range(3)] for _ in range(3)] for _ in range(2)]
        start = time.perf_counter()
        profiles = [equilibrium.profile for equilibrium in nashmex.Game(*arrays).solve().mixed]
        times.append(time.perf_counter() - start)
        assert profiles
    print(f"median {1000 * statistics.median(times):.2f} ms")


if __name__ == "__main__":
    main()
