"""Draws a run: plot.py WAVE RIPPLES PICTURE, from the files of landau's --wave and --ripples."""
import sys

import matplotlib.pyplot as plt
import numpy as np

RATE, SPEED = -0.153359, 1.415662 / 0.5  # of linear theory, at the wavenumber 0.5


def draw_wave(axes: plt.Axes, path: str) -> None:
    time, field = np.loadtxt(path, ndmin=2).T
    size = np.abs(field)
    peaks = 1 + np.flatnonzero((size[1:-1] > size[:-2]) & (size[1:-1] >= size[2:]))
    axes.semilogy(time, size, color="#0072b2", label="this run")
    if len(peaks) > 1:
        theory = size[peaks[1]] * np.exp(RATE * (time - time[peaks[1]]))
        axes.semilogy(time, theory, "--", color="#d55e00", label="Landau's rate")
        axes.set_ylim(bottom=size[peaks].min() / 20)
    axes.set(title="The wave's electric field", xlabel="time, in units of the inverse plasma frequency")
    axes.legend()


def draw_ripples(axes: plt.Axes, path: str) -> None:
    table = np.loadtxt(path)
    velocity, ripples = table[:, 0], np.hstack([table[:, 1:], table[:, 1:2]])
    top = np.abs(ripples).max()
    place = np.linspace(0, 1, ripples.shape[1])
    axes.pcolormesh(place, velocity, ripples, cmap="RdBu_r", vmin=-top, vmax=top, shading="gouraud")
    for speed in (-SPEED, SPEED):
        axes.axhline(speed, linestyle=":", color="black", linewidth=1)
    axes.set(title="What it leaves in the electrons", xlabel="place in the box", ylabel="velocity")


def main(wave: str, ripples: str, picture: str) -> None:
    figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.5), width_ratios=(3, 2), layout="constrained")
    draw_wave(left, wave)
    draw_ripples(right, ripples)
    figure.savefig(picture, dpi=100)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
