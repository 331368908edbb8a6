"""Draws the density of births: plot.py OUTPUT PICTURE, where OUTPUT is what neutron_transport --profile printed."""
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

TOTAL, SCATTERING, FISSION, NU, HALF_THICKNESS = 0.3264, 0.225216, 0.0816, 3.24, 1.853722


def collision_matrix(cells: int) -> Array:
    """The chance that a flight from cell j of the half slab ends in cell i or its mirror image."""
    width = TOTAL * HALF_THICKNESS / cells
    mu, weight = np.polynomial.legendre.leggauss(400)  # type: ignore[no-untyped-call]
    mu, weight = (mu + 1) / 2, weight / 2
    e3 = np.exp(-np.outer(width * np.arange(2 * cells + 1), 1 / mu)) @ (weight * mu)
    apart = np.append(1 - (e3[0] - e3[1]) / width, np.diff(e3, 2) / (2 * width))
    i, j = np.indices((cells, cells))
    flights: Array = apart[abs(i - j)] + apart[i + j + 1]
    return flights


def solve(bins: int, cells: int = 512) -> tuple[float, Array]:
    """k and the births per cm from the integral equation, for a source that is flat within each of the bins."""
    flights = collision_matrix(cells)
    births = NU * FISSION / TOTAL * np.linalg.solve(np.eye(cells) - SCATTERING / TOTAL * flights, flights)
    binned = births.reshape(bins, cells // bins, bins, cells // bins).sum(axis=1).mean(axis=2)
    source = np.ones(bins)
    for _ in range(50):
        source = binned @ source / source.sum()
    return source.sum(), source * bins / (2 * HALF_THICKNESS)


def main(output: str, picture: str) -> None:
    lines = Path(output).read_text().splitlines()
    x, tallied = np.array([line.split()[-2:] for line in lines if line.startswith("births")], dtype=float).T
    k, expected = solve(len(x))
    fine_k, fine = solve(512)
    print(f"the integral equation gives k = {fine_k:.7f}, and {k:.7f} with {len(x)} bins")

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "teff", "font.family": "sans-serif"})
    figure, (shape, gap) = plt.subplots(2, figsize=(6.4, 4.4), sharex=True, height_ratios=(3, 1), layout="constrained")
    shape.plot((np.arange(512) + 0.5) * HALF_THICKNESS / 512, fine, color="#d55e00", label="integral equation")
    shape.plot(x, tallied, ".", color="#0072b2", label="Monte Carlo")
    shape.set(ylabel="births per cm")
    shape.legend()
    gap.axhline(0, color="#d55e00")
    gap.plot(x, 100 * (tallied / expected - 1), ".", color="#0072b2")
    gap.set(xlabel="distance from the middle of the slab, cm", ylabel="difference, %")
    figure.savefig(picture, metadata={"Date": None})


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
