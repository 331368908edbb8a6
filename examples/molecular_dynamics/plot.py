"""Draws a run: plot.py OUTPUT XYZ PICTURE, from what molecular_dynamics printed and the file of its --xyz."""
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

NIST_POTENTIAL = -5.5121  # at the default temperature and density


def pair_distribution(atoms: Array, side: float) -> tuple[Array, Array]:
    """The density around an atom over the mean density, averaged over at most 4000 atoms."""
    edges = np.linspace(0.01, min(5, side / 2), 126)
    centres = atoms[:4000]
    counts = np.zeros(len(edges) - 1)
    for centre in centres:
        d = atoms - centre
        counts += np.histogram(np.linalg.norm(d - side * np.rint(d / side), axis=1), edges)[0]
    expected = len(centres) * len(atoms) / side**3 * 4 / 3 * np.pi * np.diff(edges**3)
    return (edges[1:] + edges[:-1]) / 2, counts / expected


def main(output: str, xyz: str, picture: str) -> None:
    rows = [line.split() for line in Path(output).read_text().splitlines()]
    step, _, potential, _, _ = np.array([row for row in rows if row[0].isdigit()], dtype=float).T
    side = float(Path(xyz).read_text().split('"')[1].split()[0])
    atoms = np.loadtxt(xyz, skiprows=2, usecols=(1, 2, 3))

    figure, (energy, pairs, slab) = plt.subplots(1, 3, figsize=(10, 3.3), layout="constrained")
    energy.plot(step, potential, ".-", color="#0072b2", label="this run")
    energy.axhline(NIST_POTENTIAL, color="#d55e00", linestyle="--", label="NIST")
    energy.set(title="Potential energy of an atom", xlabel="step")
    energy.legend()
    pairs.plot(*pair_distribution(atoms, side), color="#0072b2")
    pairs.set(title="Pair distribution at the end", xlabel="distance")
    slab.scatter(*atoms[atoms[:, 2] < 1, :2].T, s=22, color="#0072b2", linewidths=0)
    slab.set(title="A slab one atom thick", xlabel="x", xlim=(0, side), ylim=(0, side), aspect="equal")
    figure.savefig(picture, dpi=100)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
