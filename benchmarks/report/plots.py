"""The plots, as SVG files that are the same for the same results."""

from __future__ import annotations

from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullLocator

from results import STREAM_KERNELS, TEN_ROWS, Results, Row

TEFF, KOKKOS, NATIVE = "#0b6e99", "#d9822b", "#777777"
matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "teff", "font.size": 9, "legend.frameon": False,
                            "axes.spines.top": False, "axes.spines.right": False, "axes.titlesize": 9})
PLAIN = FuncFormatter(lambda value, _: f"{value:g}")
SWEPT_ROWS = {"babelstream": [f"{kernel} 2^24" for kernel in STREAM_KERNELS],
              "core": ["triad", "7-point stencil", "dot, full size", "scan", "fill with uniform doubles"]}


def new_figure(rows: int, columns: int, height: float, **sharing: bool | str) -> tuple[Figure, list[list[Axes]]]:
    figure = Figure(figsize=(9, height), constrained_layout=True)
    return figure, figure.subplots(rows, columns, squeeze=False, **sharing).tolist()


def ten_rows(all_results: list[Results]) -> Figure | None:
    compared = [(results, mean) for results in all_results if (mean := results.mean_over_kokkos())]
    if not compared:
        return None
    figure, (panels,) = new_figure(1, len(compared), 3.4, sharex=True, sharey=True)
    labels = [label for label, _, _ in TEN_ROWS] + ["geometric mean"]
    for axes, (results, mean) in zip(panels, compared):
        rows = [results.row(program, name) for _, program, name in TEN_ROWS]
        ratios = [row.ratio(row.kokkos) for row in rows if row and row.kokkos] + [mean]
        bars = axes.barh(labels, ratios, color=[TEFF] * len(rows) + ["#063a52"])
        axes.axvline(1, color=KOKKOS, linewidth=1, zorder=0)
        for text in axes.bar_label(bars, fmt="%.2f", padding=3):
            text.set_bbox({"facecolor": "white", "edgecolor": "none", "pad": 0.5})
        axes.set(title=results.label, xlabel=f"Teff's time over that of Kokkos {results.setup['kokkos']}")
        axes.margins(x=0.12)
    panels[0].invert_yaxis()
    return figure


def draw_rates(axes: Axes, rows: dict[int, Row], limit: float) -> None:
    """Each contender's memory traffic, over the keys."""
    kokkos = {x: row.bytes / row.kokkos.seconds for x, row in rows.items() if row.kokkos}
    native = {x: row.bytes / row.native.seconds for x, row in rows.items() if row.native}
    teff = {x: row.bytes / row.seconds for x, row in rows.items()}
    axes.axhline(limit / 1e9, color="black", linewidth=0.7, linestyle=":", label="memory")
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
            draw_rates(axes, results.stream_rows(kernel), results.device["bytes_per_second"])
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
            draw_rates(axes, rows, results.device["bytes_per_second"])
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
    for name, draw in (("kokkos.svg", ten_rows), ("babelstream.svg", babelstream), ("threads.svg", threads)):
        if figure := draw(all_results):
            figure.savefig(folder / name, metadata={"Date": None})
            drawn.append(name)
    return drawn
