"""Draws the convergence: plot.py PICTURE OUTPUT..., where each OUTPUT is what conjugate_gradients --every N printed."""
import re
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np


def main(picture: str, *outputs: str) -> None:
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "teff", "font.family": "sans-serif"})
    figure, axes = plt.subplots(figsize=(6.4, 4), layout="constrained")
    for n, output in enumerate(outputs):
        text = Path(output).read_text()
        iteration, residual, error = np.array(re.findall(r"iteration +(\d+) (\S+) (\S+)", text), dtype=float).T
        run = re.findall(r"backend +(.*)", text)[0]
        # The first run is a line, and later ones are marks on it.
        style = {"linestyle": "", "marker": "ox+"[(n - 1) % 3], "fillstyle": "none", "markevery": 4} if n else {}
        axes.semilogy(iteration, residual, color="#0072b2", label=f"residual: {run}", **style)
        axes.semilogy(iteration, error, color="#d55e00", label=f"largest error: {run}", **style)
    axes.set(xlabel="iteration")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(picture, metadata={"Date": None})


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
