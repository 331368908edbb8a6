"""Markdown tables of results. Those that take a list have columns or rows for each machine in it."""

from __future__ import annotations

import re
import statistics
from collections.abc import Callable, Iterable

from results import APPLICATIONS, COMPILE_TARGET, KOKKOS, STREAM_KERNELS, TEN_ROWS, Peer, Results, Row, Run, ratios


def table(heading: list[str], lines: Iterable[list[str]]) -> str:
    """Leaves out the columns that no line fills, and is empty if there is no line."""
    body = list(lines)
    kept = [c for c in range(len(heading)) if any(line[c] for line in body)]
    text = ["| " + " | ".join(line[c] for c in kept) + " |" for line in [heading, *body]]
    return "\n".join([text[0], "|---" * len(kept) + "|", *text[1:]]) if body else ""


def number(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:#.3g}"


def judged(value: float, target: float) -> str:
    """Bold marks a miss, with a third decimal where two would hide it."""
    decimals = 3 if value < 0.1 or target < value < target + 0.005 else 2
    return f"**{value:.{decimals}f}**" if value > target > 0 else f"{value:.{decimals}f}"


def ratio(row: Row | None, peer: Peer | None) -> str:
    return judged(row.ratio(peer), peer.target) if row and peer else ""


def target_of(peer: Peer | None) -> str:
    return f"{peer.target:g}" if peer and peer.target else ""


def peer_name(peer: Peer | None) -> str:
    """Code is marked as such, or Markdown would read its brackets and underscores."""
    return re.sub(r"<<<>>>|[\w:]*_[\w:]*", r"`\g<0>`", peer.name) if peer else ""


def limit(row: Row) -> str:
    return f"{row.limit_seconds / row.seconds:.0%} of {row.limited_by}" if row.limited_by else ""


def machines(all_results: list[Results]) -> str:
    def line(results: Results) -> list[str]:
        device, setup = results.device, results.setup
        peak = device.get("peak_bytes_per_second")
        return [results.label, setup["backend"], setup["host"], setup["compiler"], setup["kokkos"],
                number(peak / 1e9) if peak else "",
                number(device["bytes_per_second"] / 1e9), number(device["operations_per_second"] / 1e9),
                number(device["launch_seconds"] * 1e6), number(device["round_trip_seconds"] * 1e6)]

    heading = ["device", "backend", "host", "compiler", KOKKOS, "peak GB/s", "measured GB/s", "GFMA/s", "launch, µs",
               "round trip, µs"]
    return table(heading, [line(results) for results in all_results if results.device])


def beside_both(all_results: list[Results], labels: list[str], rows_of_machine: Callable[[Results], dict[str, Row]],
                with_limit: bool) -> tuple[list[str], list[list[str]]]:
    heading, lines = ["work"], [[label] for label in labels]
    for results in all_results:
        heading += [f"{results.label}: Teff, µs", "over native code", "over Kokkos", "of the limit"]
        for line in lines:
            row = rows_of_machine(results).get(line[0])
            line += [number(row.seconds * 1e6), ratio(row, row.native), ratio(row, row.kokkos),
                     limit(row) * with_limit] if row else [""] * 4
    return heading, [line for line in lines if any(line[1:])]


def applications(all_results: list[Results]) -> str:
    return table(*beside_both(all_results, APPLICATIONS, Results.applications, False))


def ten_rows(all_results: list[Results]) -> str:
    return table(*beside_both(all_results, [label for label, _, _ in TEN_ROWS], Results.kernels, True))


def spread(found: dict[str, float]) -> list[str]:
    """A mean never stands without the median and the worst row."""
    values, worst = list(found.values()), max(found, key=found.__getitem__)
    return [str(len(values)), judged(statistics.median(values), 0), judged(statistics.geometric_mean(values), 0),
            f"{judged(found[worst], 0)} ({worst})"]


SPREAD = ["rows", "median", "geometric mean", "worst"]


def kernel_summary(all_results: list[Results]) -> str:
    return table(["device", "over", *SPREAD],
                 [[results.label, peer, *spread(found)] for results in all_results for peer in ("native code", KOKKOS)
                  if (found := ratios(results.kernels(), peer == KOKKOS))])


def every_benchmark(all_results: list[Results]) -> str:
    """Each row beside its fastest peer, and how many rows miss a target."""
    def line(results: Results, run: Run) -> list[str]:
        found = {row.name: max(map(row.ratio, row.peers)) for row in run.rows if row.peers}
        missed = {row.name for row in run.rows if row.misses}
        return [results.label, run.program, *spread(found), str(len(missed))] if found else []

    lines = (line(results, run) for results in all_results for run in results.runs if not run.variant)
    return table(["device", "benchmark", *SPREAD, "missed"], filter(None, lines))


def babelstream(all_results: list[Results]) -> str:
    def line(results: Results, kernel: str, rows: dict[int, Row]) -> list[str]:
        largest = rows[max(rows)]
        cells = [results.label, kernel, number(largest.bytes / largest.seconds / 1e9), limit(largest)]
        over = {size: (row.ratio(row.kokkos), row.kokkos.target) for size, row in rows.items() if row.kokkos}
        if not over:
            return [*cells, "", "", ""]
        ranked = sorted(over, key=over.__getitem__, reverse=True)
        missed = [size for size in ranked if over[size][0] > over[size][1]]
        best, worst = (", ".join(f"{judged(*over[size])} at 2^{size}" for size in sizes)
                       for sizes in (ranked[-1:], missed or ranked[:1]))
        return [*cells, best, worst, f"{len(over) - len(missed)} of {len(over)}"]

    heading = ["device", "kernel", "GB/s at the largest size", "of the limit", "best over Kokkos",
               "worst, or each miss", "sizes within the target"]
    return table(heading, [line(results, kernel, rows) for results in all_results for kernel in STREAM_KERNELS
                           if (rows := results.stream_rows(kernel))])


def rows_of(run: Run) -> str:
    def line(row: Row) -> list[str]:
        native = row.native
        return [row.name, number(row.seconds * 1e6), limit(row), peer_name(native), ratio(row, native),
                target_of(native), ratio(row, row.kokkos), target_of(row.kokkos)]

    heading = ["work", "Teff, µs", "of the limit", "peer", "ratio", "target", "over Kokkos", "target"]
    return table(heading, map(line, run.rows))


def figures_of(run: Run) -> str:
    lines = [[figure.name, judged(figure.value, figure.target), figure.unit, f"{figure.target:g}" * bool(figure.target)]
             for figure in run.figures]
    return table(["figure", "value", "unit", "target"], lines)


def whole_run(run: Run) -> str:
    text = run.text if not run.text or run.text.startswith("|") else f"```\n{run.text}\n```"
    return "\n\n".join(part for part in (rows_of(run), figures_of(run), text) if part)


def threads(all_results: list[Results]) -> str:
    """The whole machine's run is left to the table of the benchmark."""
    results = next((results for results in all_results if results.on_cpu), Results({}))
    runs = sorted((run for run in results.runs if run.program == "core" and run.variant), key=lambda run: run.threads)
    found = {row.name: [results.row("core", row.name, run.variant) for run in runs] for run in runs for row in run.rows}
    lines = [[name, *(ratio(row, row.native if row else None) for row in rows)] for name, rows in found.items()]
    heading = ["work", *(f"{run.threads} thread{'s' * (run.threads > 1)}" for run in runs)]
    return table(heading, [line for line in lines if any(line[1:])])


def growth(all_results: list[Results]) -> str:
    heading = ["work"]
    lines: dict[str, list[str]] = {}
    for results in all_results:
        figures = [figure for figure in results.run("growth").figures if ": " in figure.name]
        heading += [f"{results.label}: time", "memory", "bytes an item"] if figures else []
        for figure in figures:
            work = figure.name.partition(": ")[0]
            lines.setdefault(work, [work]).append(judged(figure.value, figure.target))
    return table(heading, [line for line in lines.values() if len(line) == len(heading)])


def compile_time(all_results: list[Results]) -> str:
    def line(results: Results) -> list[str]:
        teff, kokkos = results.compile_seconds["Teff"], results.compile_seconds.get(KOKKOS)
        peer = [number(kokkos), judged(teff / kokkos, COMPILE_TARGET), f"{COMPILE_TARGET}"] if kokkos else [""] * 3
        return [results.setup["backend"], number(teff), *peer]

    heading = ["backend", "Teff, s", "Kokkos, s", "ratio", "target"]
    return table(heading, [line(results) for results in all_results if results.compile_seconds])


def misses(all_results: list[Results]) -> str:
    lines = []
    for results in all_results:
        for run in results.runs:
            found = [(row.name, peer_name(peer), row.ratio(peer), peer.target)
                     for row in run.rows for peer in row.peers]
            found += [(figure.name, "", figure.value, figure.target) for figure in run.figures]
            lines += [[results.describe(run), run.program, name, peer, judged(value, target), f"{target:g}"]
                      for name, peer, value, target in found if value > target > 0]
    return table(["device", "benchmark", "work", "peer", "result", "target"], lines)
