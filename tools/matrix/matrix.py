#!/usr/bin/env python3
"""Builds and tests Teff with many toolchains, which it installs from conda-forge with micromamba."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import time
from fnmatch import fnmatchcase
from pathlib import Path

from rows import ROWS, SMALL, WHOLE, Row

SOURCE = Path(__file__).resolve().parents[2]
HEADINGS = ("row", "set", "result", "passed", "skipped", "failed", "seconds", "with")


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW",
                        help="a row's name, or its start up to a hyphen; * is a wildcard")
    parser.add_argument("--quick", action="store_const", dest="size", const="quick", default="whole",
                        help="run each row's quick set, and not the whole suite")
    parser.add_argument("--small", action="store_const", dest="size", const="small",
                        help="run only the few suites that ask most of a compiler")
    parser.add_argument("--cross", action="store_true", help="take every standard at every level")
    parser.add_argument("--list", action="store_true", help="only print the rows' names")
    parser.add_argument("--install", action="store_true", help="only install the rows' toolchains")
    parser.add_argument("--toolchains", type=Path, default=SOURCE / "build/toolchains", metavar="FOLDER")
    parser.add_argument("--builds", type=Path, default=SOURCE / "build/matrix", metavar="FOLDER")
    return parser.parse_args()


def choose(patterns: list[str], cross: bool) -> list[Row]:
    chosen: dict[str, Row] = {}
    for pattern in patterns or ["*"]:
        rows = [row for row in ROWS if fnmatchcase(row.name, pattern) or fnmatchcase(row.name, f"{pattern}-*")]
        rows = [row for row in rows if cross or row.by_default or row.name == pattern]
        if not rows:
            sys.exit(f"matrix.py: no row is called '{pattern}'; --list --cross prints them all")
        chosen.update((row.name, row) for row in rows)
    return list(chosen.values())


def commands(row: Row, size: str, toolchains: Path, build: Path) -> dict[str, list[str]]:
    suite, jobs = {"whole": WHOLE, "quick": row.quick, "small": SMALL}[size], str(len(os.sched_getaffinity(0)))
    options = {"TEFF_STRICT": "ON", "TEFF_MPI": "OFF", "TEFF_FORTRAN": "OFF", "TEFF_BUILD_BENCHMARKS": "OFF",
               **row.toolchain.options(toolchains), **row.options}
    keep_going = "-k0" if row.generator == "Ninja" else "-k"
    return {
        "configure": ["cmake", "-S", str(SOURCE), "-B", str(build),
                      *(f"-D{name}={value}" for name, value in options.items())],
        "build": ["cmake", "--build", str(build), "--parallel", jobs, "--target", *suite.targets, "--", keep_going],
        "test": ["ctest", "--test-dir", str(build), "--parallel", jobs, "--output-on-failure", "--no-tests=error",
                 "--label-exclude", "exhaustive", "--tests-regex", suite.tests],
    }


def versions(build: Path) -> str:
    """The compilers that CMake really took."""
    text = "".join(file.read_text() for file in sorted(build.glob("CMakeFiles/*/CMake*Compiler.cmake")))
    found = re.findall(r'set\(CMAKE_(\w+)_COMPILER_ID "(\w+)"\)\s+set\(CMAKE_\1_COMPILER_VERSION "([\d.]+)"', text)
    return ", ".join(dict.fromkeys(f"{name} {version}" for _, name, version in found))


def run(row: Row, size: str, toolchains: Path, builds: Path) -> tuple[str, ...]:
    """Returns the row's line of the summary."""
    build, start, result = builds / row.name, time.monotonic(), "ok"
    build.mkdir(parents=True, exist_ok=True)
    log = build / "matrix.log"
    environment = {**os.environ, "OMP_WAIT_POLICY": "passive", "CMAKE_GENERATOR": row.generator,
                   **row.toolchain.environment(toolchains)}
    with log.open("w") as output:
        for step, command in commands(row, size, toolchains, build).items():
            if subprocess.run(command, env=environment, stdout=output, stderr=subprocess.STDOUT).returncode:
                result = f"{step} failed"
                break
    if result == "configure failed":  # its cache would hold on to what it did not find
        (build / "CMakeCache.txt").unlink(missing_ok=True)
    text = log.read_text(errors="replace")
    if result != "ok":
        print(*text.splitlines()[-60:], f"The rest is in {log}", sep="\n")
    ends = re.findall(r"^ *\d+/\d+ Test +#\d+: \S+ \.*[ *]*(\w+)", text, re.MULTILINE)
    passed, skipped = ends.count("Passed"), ends.count("Skipped")
    counts = passed, skipped, len(ends) - passed - skipped, round(time.monotonic() - start)
    return (row.name, size, result, *map(str, counts), versions(build))


def table(lines: list[tuple[str, ...]]) -> str:
    widths = [max(map(len, column)) for column in zip(HEADINGS, *lines)]
    rule = tuple("-" * width for width in widths)
    return "".join(f"| {' | '.join(map(str.ljust, line, widths))} |\n" for line in (HEADINGS, rule, *lines))


def main() -> int:
    arguments = read_arguments()
    rows = choose(arguments.rows, arguments.cross)
    if arguments.list:
        print(*(row.name for row in rows), sep="\n")
        return 0
    if not shutil.which("micromamba"):
        sys.exit("matrix.py: micromamba was not found; install it, and put it on the PATH")
    toolchains, builds = arguments.toolchains.resolve(), arguments.builds.resolve()
    lines = []
    for row in rows:
        row.toolchain.install(toolchains)
        if not arguments.install:
            print(f"== {row.name}", flush=True)
            lines.append(run(row, arguments.size, toolchains, builds))
    if lines:
        print(table(lines), end="")
        (builds / "summary.md").write_text(table(lines))
    return int(any(line[HEADINGS.index("result")] != "ok" for line in lines))


if __name__ == "__main__":
    sys.exit(main())
