#!/usr/bin/env python3
"""Puts results into the manual: keeps them in benchmarks/results/, draws docs/images/, and rewrites the tables.

A page asks for a table between the lines `<!-- table: NAME -->` and `<!-- end -->`. NAME is a benchmark, such as
`core`, or one of this script's SUMMARIES, or `xsbench`, whose times are in benchmarks/results/xsbench.csv.
"""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Callable
from pathlib import Path

import comparison
import plots
import tables
from results import Results, load, save

MARKED = re.compile(r"^(<!-- table: ([^\n]*?) -->)\n.*?^(<!-- end -->)$", re.MULTILINE | re.DOTALL)
ABSENT = "The published run has no figures for this."

SUMMARIES: dict[str, Callable[[list[Results]], str]] = {
    "machines": tables.machines, "applications": tables.applications, "kernel-summary": tables.kernel_summary,
    "babelstream": tables.babelstream, "threads": tables.threads, "growth": tables.growth,
    "compile-time": tables.compile_time, "math": comparison.math, "other-applications": comparison.other_applications,
}


def named_table(name: str, all_results: list[Results], store: Path) -> str:
    if name == "xsbench":
        return comparison.xsbench(store / "xsbench.csv")
    return SUMMARIES[name](all_results) if name in SUMMARIES else comparison.benchmark(all_results, name)


def merged(old: Results, new: Results) -> Results:
    """A run of some benchmarks leaves the others as they were."""
    fresh = {run.program for run in new.runs}
    runs = sorted([run for run in old.runs if run.program not in fresh] + new.runs, key=lambda run: run.program)
    return Results(new.setup, new.device or old.device, {}, new.compile_seconds or old.compile_seconds, runs)


def gaps(filled: dict[str, str], all_results: list[Results]) -> list[str]:
    runs = [(results.label, run) for results in all_results for run in results.runs]
    return [*(f"there are no results for the table '{name}'" for name, text in filled.items() if not text),
            *(f"no page has a table of '{name}'" for name in sorted({run.program for _, run in runs} - set(filled))),
            *(f"{run.program} on {label} ended with {run.failure}" for label, run in runs if run.failure)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("results", type=Path, nargs="*", help="results.json files, which replace their backends'")
    parser.add_argument("--update", action="store_true", help="keep the benchmarks that the new results lack")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a page's table would change")
    parser.add_argument("--root", type=Path, default=Path(__file__).resolve().parents[2], help="Teff's source tree")
    arguments = parser.parse_args()
    root: Path = arguments.root

    store, images = root / "benchmarks" / "results", root / "docs" / "images"
    kept = {path.stem: load(path) for path in sorted(store.glob("*.json"))}
    for results in map(load, arguments.results):
        backend = results.setup["backend"]
        kept[backend] = merged(kept[backend], results) if arguments.update and backend in kept else results
    all_results = [kept[backend] for backend in sorted(kept)]

    old = {page: page.read_text("utf-8") for page in sorted([*root.glob("README.md"), *root.glob("docs/**/*.md")])}
    filled = {found[2]: named_table(found[2], all_results, store)
              for text in old.values() for found in MARKED.finditer(text)}
    new = {page: MARKED.sub(lambda found: f"{found[1]}\n\n{filled[found[2]] or ABSENT}\n\n{found[3]}", text)
           for page, text in old.items()}
    changed = [page for page in old if new[page] != old[page]]
    if arguments.check:
        for page in changed:
            print(f"{page.relative_to(root)} differs from the published results; run {Path(__file__).name}")
        return 1 if changed else 0

    for folder in (store, images):
        folder.mkdir(parents=True, exist_ok=True)
    for backend, results in kept.items():
        save(results, store / f"{backend}.json")
    plots.draw_all(all_results, images)
    for page in changed:
        page.write_text(new[page], "utf-8")
    for gap in gaps(filled, all_results):
        print(f"warning: {gap}", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main())
