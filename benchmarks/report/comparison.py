"""The manual's tables of one benchmark, with the machines side by side. Rows that are alike share a line of ranges."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from results import APPLICATIONS, KOKKOS, Results, Row
from tables import judged, number, peer_name, table

XSBENCH_TARGET = 1.05
MATH_ROW = re.compile(r"(scalar )?(\w+)(, smooth)?")

# For each benchmark, patterns of the rows that share a line, and that line's name. The first match counts.
ALIKE = {
    "casts": {r"f\d+_to_[iu].*": "floats to integers", r"[iu].*": "integers to floats", r".*": "between floats"},
    "distributions": {r".* (normal2_f\d+)": r"\1, three engines", r"philox poisson .*": "philox poisson, 4 to 1000"},
    "engines": {r".* (start|create, destroy)": r"xorwow_curand and mrg32k3a_curand \1",
                r"(xorwow|mrg32k3a|sobol|threefry|ranlux|xorshift|mt19937).*": r"\1, two forms"},
    "generators": {r".*after seeding": "uniform f32, 1000 after seeding", r"philox.*": "Philox's other fills",
                   r"(xorwow|mrg32k3a|mtgp32|sobol32|mt19937(?= )).*": r"\1's other fills",
                   r".*": "the other engines' uniforms"},
    "graphs": {r"(100 steps, (?:new scalar|swapped buffers)), \d+": r"\1, 1000 to 100000"},
    "grouping": {r"binning .*": "binning into 16 to 10^6 cells"},
    "sort": {r"sort .*": "sort of 32- or 64-bit keys", r"by key u32.*": "by key u32, 4- or 8-byte values"},
    "teams": {r"(dense .*), teams of \d+": r"\1, teams of 32 to 256",
              r"(sparse.*), teams of (?!4$)\d+": r"\1, teams of 2, 8, 16 or 32"},
    "views": {r"layouts, (cube|odd extents|matrix|cube of floats)": "layouts, cubes and a matrix"},
}
# Peers that are one for the reader.
SAME_PEER = {r"by hand, variant \d+": "hand-written code", r"omp parallel for( simd)?": "OpenMP",
             r"`?\w*(float|double|int|ll|half)2\w+`?": "CUDA's intrinsic"}


def renamed(name: str, patterns: dict[str, str]) -> str:
    matches = (found.expand(new) for pattern, new in patterns.items() if (found := re.fullmatch(pattern, name)))
    return next(matches, name)


def span(values: Iterable[float], written: Callable[[float], str]) -> str:
    ordered = sorted(values)
    return " to ".join(dict.fromkeys(map(written, ordered[:1] + ordered[-1:])))


def unjudged(value: float) -> str:
    return judged(value, 0)


def with_targets(found: list[tuple[float, float]]) -> str:
    """The range of some values, and then that of their targets. No miss is hidden in a range."""
    if any(value > target > 0 for value, target in found):
        values = ", ".join(judged(*each) for each in found)
    else:
        values = span((value for value, _ in found), unjudged)
    targets = span((target for _, target in found if target), "{:g}".format)
    return f"{values} ({targets})" if targets else values


def machine_columns(label: str, lines: dict[str, list[Row]]) -> dict[str, dict[str, str]]:
    """Each column's cells, by the lines' names. A sole peer is named in the heading, and others in their cells."""
    ratios: dict[str, dict[str, list[tuple[float, float]]]] = {name: {} for name in lines}
    for name, rows in lines.items():
        for row in rows:
            for peer in row.peers:
                ratios[name].setdefault(renamed(peer_name(peer), SAME_PEER), []).append((row.ratio(peer), peer.target))
    peers = {peer for by_peer in ratios.values() for peer in by_peer}

    def over_peers(name: str) -> str:
        return "; ".join(f"{peer}: " * (len(peers) > 1) + with_targets(found) for peer, found in ratios[name].items())

    def limit(rows: list[Row]) -> str:
        limited = [row for row in rows if row.limited_by]
        shares = span((row.limit_seconds / row.seconds for row in limited), "{:.0%}".format)
        return shares and f"{shares} of {' or '.join(sorted({row.limited_by for row in limited}))}"

    return {f"{label}: Teff, µs": {name: span((row.seconds * 1e6 for row in lines[name]), number) for name in lines},
            f"over {min(peers) if len(peers) == 1 else 'its peers'}": {name: over_peers(name) for name in lines},
            "of the limit": {name: limit(rows) for name, rows in lines.items()}}


def joined(first: str, columns: list[tuple[str, dict[str, str]]]) -> str:
    names = dict.fromkeys(name for _, cells in columns for name in cells)
    return table([first, *(heading for heading, _ in columns)],
                 [[name, *(cells.get(name, "") for _, cells in columns)] for name in names])


def rows_of(all_results: list[Results], program: str, wanted: Callable[[Row], bool] = lambda row: True) -> str:
    """A row that misses a target, on any machine, keeps a line of its own."""
    missed = {row.name for results in all_results for row in results.run(program).rows if row.misses}
    columns = []
    for results in all_results:
        lines: dict[str, list[Row]] = {}
        for row in filter(wanted, results.run(program).rows):
            name = row.name if row.name in missed else renamed(row.name, ALIKE.get(program, {}))
            lines.setdefault(name, []).append(row)
        columns += machine_columns(results.label, lines).items()
    return joined("work", columns)


def figures_of(all_results: list[Results], program: str) -> str:
    """A column for each run. What follows a unit's bracket or colon belongs to one run, and is left out."""
    runs = [(results.describe(run), run) for results in all_results for run in results.runs if run.program == program]
    figures = [figure for _, run in runs for figure in run.figures]
    units = {figure.name: re.split(r" \(|:", figure.unit)[0] for figure in figures}
    targets = {name: span((each.target for each in figures if each.name == name and each.target), "{:g}".format)
               for name in units}
    values = [(label, {figure.name: judged(figure.value, figure.target) for figure in run.figures})
              for label, run in runs]
    return joined("figure", [("unit", units), *values, ("target", targets)])


def parts(*tables: str) -> str:
    return "\n\n".join(filter(None, tables))


def benchmark(all_results: list[Results], program: str) -> str:
    printed = (f"{results.label}:\n\n{text}" for results in all_results
               if (text := results.run(program).text).startswith("|"))
    return parts(rows_of(all_results, program), figures_of(all_results, program), *printed)


def other_applications(all_results: list[Results]) -> str:
    return rows_of(all_results, "applications", lambda row: row.name not in APPLICATIONS)


def math(all_results: list[Results]) -> str:
    """A line for each function that misses a target and one for the rest, with `double` / `float` in a cell. Of two
    kinds of argument the slower counts."""
    worst: dict[str, dict[str, tuple[float, float]]] = {}
    for results in all_results:
        for row in results.run("math").rows:
            found = MATH_ROW.fullmatch(row.name)
            for peer in row.peers if found else []:
                cells = worst.setdefault(f"{results.label}{', scalar loop' if found[1] else ''}: over {peer.name}", {})
                cells[found[2]] = max(cells.get(found[2], (0, 0)), (row.ratio(peer), peer.target))

    names = dict.fromkeys(name for cells in worst.values() for name in cells)
    doubles = [name for name in names if not (name.endswith("f") and name[:-1] in names)]
    missed = {name for cells in worst.values() for name, (ratio, target) in cells.items() if ratio > target > 0}
    apart = [name for name in doubles if {name, name + "f"} & missed]
    rest = [name for name in doubles if name not in apart]

    def paired(cells: dict[str, tuple[float, float]]) -> dict[str, str]:
        own = {f"`{name}`": [judged(*cells[each]) for each in (name, name + "f") if each in cells] for name in apart}
        ranges = [span((cells[name + suffix][0] for name in rest if name + suffix in cells), unjudged)
                  for suffix in ("", "f")]
        return {name: " / ".join(filter(None, pair)) for name, pair in {**own, f"{len(rest)} others": ranges}.items()}

    return parts(joined("function", [(heading, paired(cells)) for heading, cells in worst.items()]),
                 rows_of(all_results, "math", lambda row: not MATH_ROW.fullmatch(row.name)),
                 figures_of(all_results, "math"))


def xsbench(times: Path) -> str:
    """XSBench is another project's code, so its times are entered by hand, in milliseconds."""
    def line(record: dict[str, str]) -> list[str]:
        teff = float(record["Teff"])
        return [record["device"], record["form"], number(teff),
                *(judged(teff / float(record[peer]), XSBENCH_TARGET) for peer in ("authors", KOKKOS))]

    records = csv.DictReader(times.read_text().splitlines())
    return table(["XSBench on", "as", "Teff, ms", "over its authors' code", "over Kokkos"], map(line, records))
