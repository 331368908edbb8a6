#!/usr/bin/env python3
"""Runs the benchmarks of a finished build, and writes results.json, report.md and plots."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

import plots
import tables
from measure import Build
from results import Results, save


def problems(results: Results) -> list[str]:
    tests = [f"The test `{name}` failed." for name in results.tests.get("failed", [])]
    if results.tests and not any(results.tests.values()):
        tests.append("This build has no tests.")
    return tests + [f"The benchmark `{run.program}` {run.variant}".strip() + f" ended with {run.failure}"
                    for run in results.runs if run.failure]


def describe(results: Results, images: list[str]) -> str:
    counts = ", ".join(f"{len(names)} {outcome}" for outcome, names in results.tests.items())
    skipped = ", ".join(results.tests.get("skipped", []))
    sections = {
        "Problems": "\n".join(f"- {problem}" for problem in problems(results)),
        "Machine": tables.machines([results]),
        "Tests": counts and f"{counts}." + (skipped and f" Skipped: {skipped}."),
        "Applications": tables.applications([results]),
        "Ten kernels": f"{tables.ten_rows([results])}\n\n{tables.kernel_summary([results])}",
        "Every benchmark": tables.every_benchmark([results]),
        "BabelStream": tables.babelstream([results]),
        "Plots": "\n\n".join(f"![{image}]({image})" for image in images),
        "Compile time": tables.compile_time([results]),
        "Missed targets": tables.misses([results]),
    }
    for run in results.runs:
        sections[f"{run.program} {run.variant}".strip()] = tables.whole_run(run)
    title = (f"# Teff {results.setup['teff']} on {results.label}, {results.setup['date']}\n\n"
             "Ratios are Teff's time over the peer's. Those in bold miss their targets.\n")
    return title + "".join(f"\n## {heading}\n\n{text.strip()}\n" for heading, text in sections.items() if text.strip())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build tree in which the target `benchmarks` has been built")
    parser.add_argument("--tests", action="store_true", help="run the tests first")
    parser.add_argument("--output", type=Path, help="the folder to write (default: report/ in the build tree)")
    parser.add_argument("--seconds", type=float, default=0.1, help="the time to spend on a row (default: 0.1)")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="benchmarks, such as core; `compile` is one too")
    parser.add_argument("--rows", nargs="+", metavar="WORD", default=[], help="only rows whose names contain a word")
    arguments = parser.parse_args()
    if not (arguments.build / "benchmarks" / "manifest.json").exists():
        parser.error(f"{arguments.build} is not a build of Teff with TEFF_BUILD_BENCHMARKS on")

    build = Build(arguments.build, arguments.seconds)
    programs = build.manifest["programs"]
    names = arguments.only or [*programs, "compile"]
    for name in names:
        if name != "compile" and name not in programs:
            parser.error(f"there is no benchmark '{name}'; this build has {', '.join(programs)} and compile")
        if name != "compile" and not Path(programs[name]["path"]).exists():
            parser.error(f"bench_{name} has not been built; build the target `benchmarks`")
    output = arguments.output or arguments.build / "report"
    output.mkdir(parents=True, exist_ok=True)

    if arguments.tests:
        build.run_tests()
    for name in names:
        if name == "compile":
            build.time_compilations()
        else:
            build.run_benchmark(name, arguments.rows)
        save(build.results, output / "results.json")  # an interrupted run keeps what it has
    (output / "report.md").write_text(describe(build.results, plots.draw_all([build.results], output)))
    print("", *problems(build.results), f"The report is {output / 'report.md'}", sep="\n")
    return 1 if problems(build.results) else 0


if __name__ == "__main__":
    sys.exit(main())
