"""Draws a run: plot.py WAVE PICTURE, from the file of landau's --wave."""
import sys

import matplotlib.pyplot as plt
import numpy as np

RATE = -0.153359  # of linear theory, at the wavenumber 0.5


def main(wave: str, picture: str) -> None:
    time, field = np.loadtxt(wave).T
    size = np.abs(field)
    peaks = 1 + np.flatnonzero((size[1:-1] > size[:-2]) & (size[1:-1] >= size[2:]))

    figure, axes = plt.subplots(figsize=(7, 3.3), layout="constrained")
    axes.semilogy(time, size, color="#0072b2", label="this run")
    if len(peaks) > 1:
        theory = size[peaks[1]] * np.exp(RATE * (time - time[peaks[1]]))
        axes.semilogy(time, theory, "--", color="#d55e00", label="Landau's rate")
        axes.set_ylim(bottom=size[peaks].min() / 20)
    axes.set(title="The wave's electric field", xlabel="time, in units of the inverse plasma frequency")
    axes.legend()
    figure.savefig(picture, dpi=100)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
