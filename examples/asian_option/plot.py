"""Draws the convergence curves: plot.py OUTPUT PICTURE, where OUTPUT is what asian_option printed."""
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np


def main(output: str, picture: str) -> None:
    rows = [line.split() for line in Path(output).read_text().splitlines()]
    paths, *errors = np.array([row for row in rows if row[0].isdigit()], dtype=float).T
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "teff", "font.family": "sans-serif"})
    figure, axes = plt.subplots(figsize=(6.4, 4), layout="constrained")
    for name, colour, geometric, arithmetic in ("Philox", "#d55e00", *errors[:2]), ("Sobol", "#0072b2", *errors[2:]):
        slope = np.polyfit(np.log(paths), np.log(geometric), 1)[0]
        axes.loglog(paths, geometric, "o-", color=colour, label=f"{name}, geometric (slope {slope:.2f})")
        axes.loglog(paths, arithmetic, "--", color=colour, label=f"{name}, arithmetic")
    axes.set_xscale("log", base=2)
    axes.set(xlabel="paths in a run", ylabel="root-mean-square error of a run's price")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(picture, metadata={"Date": None})


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
