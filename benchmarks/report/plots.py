"""The plots, as SVG files that are the same for the same results."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullLocator

from results import STREAM_KERNELS, Results, Row, ratios

TEFF, KOKKOS, NATIVE = "#0b6e99", "#d9822b", "#777777"
matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "teff", "font.size": 9, "legend.frameon": False,
                            "axes.spines.top": False, "axes.spines.right": False, "axes.titlesize": 9})
PLAIN = FuncFormatter(lambda value, _: f"{value:g}")
SWEPT_ROWS = {"babelstream": [f"{kernel} 2^24" for kernel in STREAM_KERNELS],
              "core": ["triad", "7-point stencil", "dot, full size", "scan", "fill with uniform doubles"]}


def new_figure(rows: int, columns: int, height: float, **sharing: bool | str) -> tuple[Figure, list[list[Axes]]]:
    figure = Figure(figsize=(9, height), constrained_layout=True)
    return figure, figure.subplots(rows, columns, squeeze=False, **sharing).tolist()


def bars(rows_of_machine: Callable[[Results], dict[str, Row]], all_results: list[Results]) -> Figure | None:
    compared = [(results, rows) for results in all_results if (rows := rows_of_machine(results))]
    if not compared:
        return None
    labels = list(dict.fromkeys(label for _, rows in compared for label in rows))
    figure, (panels,) = new_figure(1, len(compared), 1 + 0.36 * len(labels), sharex=True, sharey=True)
    for axes, (results, rows) in zip(panels, compared):
        for peer, color, shift in (("native code", NATIVE, -0.2), ("Kokkos", KOKKOS, 0.2)):
            found = ratios(rows, peer == "Kokkos")
            drawn = axes.barh([labels.index(label) + shift for label in found], list(found.values()), 0.4, color=color,
                              label=f"over {peer}")
            for text in axes.bar_label(drawn, fmt="%.2f", padding=3, fontsize=8):
                text.set_bbox({"facecolor": "white", "edgecolor": "none", "pad": 0.2})
        axes.axvline(1, color=TEFF, linewidth=1, zorder=0)
        axes.set(title=results.label, xlabel="Teff's time over the peer's")
        axes.margins(x=0.15)
    panels[0].set_yticks(range(len(labels)), labels)
    panels[0].invert_yaxis()
    panels[-1].legend(loc="upper left", bbox_to_anchor=(1, 1), fontsize=8)
    return figure


def draw_rates(axes: Axes, rows: dict[int, Row], results: Results) -> None:
    """Each contender's memory traffic, over the keys."""
    kokkos = {x: row.bytes / row.kokkos.seconds for x, row in rows.items() if row.kokkos}
    native = {x: row.bytes / row.native.seconds for x, row in rows.items() if row.native}
    teff = {x: row.bytes / row.seconds for x, row in rows.items()}
    if peak := results.device.get("peak_bytes_per_second"):
        axes.axhline(peak / 1e9, color="black", linewidth=0.7, linestyle=":", label="peak")
    for label, color, width, rates in (("by hand", NATIVE, 1, native), ("Kokkos", KOKKOS, 3, kokkos),
                                       ("Teff", TEFF, 1.4, teff)):
        if rates:
            axes.plot(list(rates), [rate / 1e9 for rate in rates.values()], color=color, linewidth=width, label=label)


def babelstream(all_results: list[Results]) -> Figure | None:
    measured = [results for results in all_results if all(map(results.stream_rows, STREAM_KERNELS))]
    if not measured:
        return None
    figure, grid = new_figure(len(measured), len(STREAM_KERNELS), 0.4 + 2.1 * len(measured), sharex=True, sharey="row")
    for panels, results in zip(grid, measured):
        for axes, kernel in zip(panels, STREAM_KERNELS):
            draw_rates(axes, results.stream_rows(kernel), results)
            axes.set(title=kernel, yscale="log", xticks=[10, 16, 22, 28])
            axes.yaxis.set_major_formatter(PLAIN)
            axes.yaxis.set_minor_locator(NullLocator())
        panels[0].set_ylabel(f"{results.label}\nGB/s")
    figure.supxlabel("log2 of the number of doubles in each array", fontsize=9)
    grid[0][-1].legend(loc="lower right", fontsize=7, handlelength=1.2)
    return figure


def threads(all_results: list[Results]) -> Figure | None:
    results = next((results for results in all_results if results.on_cpu), None)
    every_run = sorted(results.runs, key=lambda run: run.threads) if results else []
    sweeps = [(runs, names) for program, names in SWEPT_ROWS.items()
              if len(runs := [run for run in every_run if run.program == program]) > 1]
    if not results or not sweeps:
        return None
    figure, grid = new_figure(len(sweeps), len(STREAM_KERNELS), 0.4 + 2.1 * len(sweeps), sharex=True, sharey=True)
    for panels, (runs, names) in zip(grid, sweeps):
        for axes, name in zip(panels, names):
            rows = {run.threads: row for run in runs for row in run.rows if row.name == name}
            draw_rates(axes, rows, results)
            axes.set_xscale("log", base=2)
            axes.set(title=name, xticks=[run.threads for run in runs])
            axes.xaxis.set_major_formatter(PLAIN)
        panels[0].set_ylabel("GB/s")
    grid[0][0].set_ylim(bottom=0)
    figure.supxlabel("threads", fontsize=9)
    grid[0][0].legend(loc="center left", fontsize=7, handlelength=1.2)
    return figure


def draw_all(all_results: list[Results], folder: Path) -> list[str]:
    """Gives the names of the files, leaving out the plots for which nothing was measured."""
    drawn = []
    plots: dict[str, Callable[[list[Results]], Figure | None]] = {
        "applications.svg": partial(bars, Results.applications), "kernels.svg": partial(bars, Results.kernels),
        "babelstream.svg": babelstream, "threads.svg": threads}
    for name, draw in plots.items():
        if figure := draw(all_results):
            figure.savefig(folder / name, metadata={"Date": None})
            drawn.append(name)
    return drawn
