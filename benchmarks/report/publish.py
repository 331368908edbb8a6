#!/usr/bin/env python3
"""Puts results into the manual: keeps them in benchmarks/results/, draws docs/images/, and rewrites the tables.

A page asks for a table between the lines `<!-- table: NAME -->` and `<!-- end -->`. NAME is one of the summaries in
tables.py, `threads`, or a benchmark and a backend, such as `core cuda`.
"""

from __future__ import annotations

import argparse
import re
from pathlib import Path

import plots
import tables
from results import Results, load, save

MARKED = re.compile(r"^(<!-- table: ([^\n]*?) -->)\n.*?^(<!-- end -->)$", re.MULTILINE | re.DOTALL)


def named_table(name: str, kept: dict[str, Results]) -> str:
    if name in tables.SUMMARIES:
        return tables.SUMMARIES[name](list(kept.values()))
    if name == "threads":
        return tables.threads(kept["openmp"]) if "openmp" in kept else ""
    program, _, backend = name.partition(" ")
    runs = [run for run in kept[backend].runs if run.program == program] if backend in kept else []
    if not runs:
        raise SystemExit(f"a page asks for the table '{name}', but there are no such results")
    return tables.whole_run(runs[0])


def refreshed(page: str, kept: dict[str, Results]) -> str:
    return MARKED.sub(lambda found: f"{found[1]}\n\n{named_table(found[2], kept)}\n\n{found[3]}", page)


def merged(old: Results, new: Results) -> Results:
    """A run of some benchmarks leaves the others as they were."""
    fresh = {run.program for run in new.runs}
    runs = sorted([run for run in old.runs if run.program not in fresh] + new.runs, key=lambda run: run.program)
    return Results(new.setup, new.device or old.device, {}, new.compile_seconds or old.compile_seconds, runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("results", type=Path, nargs="*", help="results.json files, which replace their backends'")
    parser.add_argument("--update", action="store_true", help="keep the benchmarks that the new results lack")
    parser.add_argument("--root", type=Path, default=Path(__file__).resolve().parents[2], help="Teff's source tree")
    arguments = parser.parse_args()
    root: Path = arguments.root

    store, images = root / "benchmarks" / "results", root / "docs" / "images"
    kept = {path.stem: load(path) for path in sorted(store.glob("*.json"))}
    for results in map(load, arguments.results):
        backend = results.setup["backend"]
        kept[backend] = merged(kept[backend], results) if arguments.update and backend in kept else results
    kept = dict(sorted(kept.items()))
    pages = {page: refreshed(page.read_text(), kept) for page in [*root.glob("README.md"), *root.glob("docs/**/*.md")]}

    for folder in (store, images):
        folder.mkdir(parents=True, exist_ok=True)
    for backend, results in kept.items():
        save(results, store / f"{backend}.json")
    plots.draw_all(list(kept.values()), images)
    for page, text in pages.items():
        page.write_text(text)


if __name__ == "__main__":
    main()
