"""The manual's tables of one benchmark, with the machines side by side."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable
from pathlib import Path

from results import APPLICATIONS, KOKKOS, Peer, Results, Row
from tables import judged, limit, number, peer_name, table

XSBENCH_TARGET = 1.05
MATH_ROW = re.compile(r"(scalar )?(\w+)(, smooth)?")


def with_target(value: float, target: float) -> str:
    return judged(value, target) + (f" ({target:g})" if target else "")


def machine_columns(label: str, rows: list[Row]) -> dict[str, dict[str, str]]:
    """Each column's cells, by the rows' names. A sole peer is named in the heading, and others in their cells."""
    names = {peer_name(peer) for row in rows for peer in row.peers}

    def cell(row: Row, peer: Peer) -> str:
        return (f"{peer_name(peer)}: " if len(names) > 1 else "") + with_target(row.ratio(peer), peer.target)

    ratios: dict[str, list[str]] = {}
    for row in rows:
        ratios.setdefault(row.name, []).extend(cell(row, peer) for peer in row.peers)
    peers = min(names) if len(names) == 1 else "its peers"
    return {f"{label}: Teff, µs": {row.name: number(row.seconds * 1e6) for row in rows},
            f"over {peers}": {name: "; ".join(cells) for name, cells in ratios.items()},
            "of the limit": {row.name: limit(row) for row in rows}}


def joined(first: str, columns: list[tuple[str, dict[str, str]]]) -> str:
    names = dict.fromkeys(name for _, cells in columns for name in cells)
    return table([first, *(heading for heading, _ in columns)],
                 [[name, *(cells.get(name, "") for _, cells in columns)] for name in names])


def rows_of(all_results: list[Results], program: str, wanted: Callable[[Row], bool] = lambda row: True) -> str:
    return joined("work", [column for results in all_results for column in
                           machine_columns(results.label, list(filter(wanted, results.run(program).rows))).items()])


def figures_of(all_results: list[Results], program: str) -> str:
    """A column for each run. What follows a unit's bracket or colon belongs to one run, and is left out."""
    runs = [(results.describe(run), run) for results in all_results for run in results.runs if run.program == program]
    units = {figure.name: re.split(r" \(|:", figure.unit)[0] for _, run in runs for figure in run.figures}
    values = [(label, {figure.name: with_target(figure.value, figure.target) for figure in run.figures})
              for label, run in runs]
    return joined("figure", [("unit", units), *values])


def parts(*tables: str) -> str:
    return "\n\n".join(filter(None, tables))


def benchmark(all_results: list[Results], program: str) -> str:
    printed = (f"{results.label}:\n\n{text}" for results in all_results
               if (text := results.run(program).text).startswith("|"))
    return parts(rows_of(all_results, program), figures_of(all_results, program), *printed)


def other_applications(all_results: list[Results]) -> str:
    return rows_of(all_results, "applications", lambda row: row.name not in APPLICATIONS)


def math(all_results: list[Results]) -> str:
    """A line for each function, with `double` / `float` in a cell. Of two kinds of argument the slower counts."""
    worst: dict[str, dict[str, tuple[float, float]]] = {}
    for results in all_results:
        for row in results.run("math").rows:
            found = MATH_ROW.fullmatch(row.name)
            for peer in row.peers if found else []:
                cells = worst.setdefault(f"{results.label}{', scalar loop' if found[1] else ''}: over {peer.name}", {})
                cells[found[2]] = max(cells.get(found[2], (0, 0)), (row.ratio(peer), peer.target))

    def paired(cells: dict[str, tuple[float, float]]) -> dict[str, str]:
        return {f"`{name}`": " / ".join(judged(*cells[each]) for each in (name, name + "f") if each in cells)
                for name in cells if not (name.endswith("f") and name[:-1] in cells)}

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
