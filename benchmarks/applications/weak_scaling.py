#!/usr/bin/env python3
"""Times the two applications on 1 to 16 ranks of one thread each, with the same work on every rank."""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

NEUTRONS, GENERATIONS = 250_000, 10
SIDE, ITERATIONS = 128, 20


def seconds_of(ranks: int, command: list[str | Path | int]) -> float:
    """The status is not read, as the solver is stopped before it converges."""
    words = [str(word) for word in ["mpiexec", "-n", ranks, *command]]
    run = subprocess.run(words, env=os.environ | {"OMP_NUM_THREADS": "1"}, capture_output=True, text=True, check=False)
    found = re.search(r"seconds +(\S+)", run.stdout)
    if not found:
        sys.exit(f"{' '.join(words)} failed:\n{run.stderr}")
    return float(found[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder, such as build/openmp")
    parser.add_argument("--ranks", type=int, nargs="+", default=[1, 2, 4, 8, 16])
    arguments = parser.parse_args()
    transport = arguments.build / "examples/neutron_transport/neutron_transport"
    solver = arguments.build / "examples/conjugate_gradients/conjugate_gradients"

    print("| ranks | ms a generation | efficiency | side | ms an iteration | efficiency |\n|---|---|---|---|---|---|")
    first = None
    for ranks in arguments.ranks:
        options = ["--neutrons", NEUTRONS * ranks, "--skip", 0, "--generations", GENERATIONS]
        generation = 1e3 * seconds_of(ranks, [transport, *options]) / GENERATIONS
        side = round(SIDE * ranks ** (1 / 3))
        iteration = 1e3 * seconds_of(ranks, [solver, "--side", side, "--iterations", ITERATIONS]) / ITERATIONS
        a_point = iteration * ranks / side**3
        first = first or (generation, a_point)
        print(f"| {ranks} | {generation:.1f} | {first[0] / generation:.0%} | {side} | {iteration:.1f} |"
              f" {first[1] / a_point:.0%} |", flush=True)


if __name__ == "__main__":
    main()
