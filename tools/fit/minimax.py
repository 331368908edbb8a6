"""Fits a polynomial, with coefficients that a float or a double holds, to a function."""

from dataclasses import dataclass
from typing import Callable

import gmpy2
from gmpy2 import cos, mpfr

gmpy2.get_context().precision = 384
PI: mpfr = gmpy2.const_pi()
POINTS: int = 160
Function = Callable[[mpfr], mpfr]


@dataclass(frozen=True)
class Width:
    ctype: str
    suffix: str
    bits: int

    def round(self, value: mpfr, spare_bits: int = 0) -> mpfr:
        return +mpfr(value, self.bits - spare_bits)

    def literal(self, value: mpfr) -> str:
        digits, exponent = float(value).hex().split("p")
        return f"{digits.rstrip('0').rstrip('.')}p{exponent}{self.suffix}"


DOUBLE: Width = Width("double", "", 53)
FLOAT: Width = Width("float", "f", 24)


@dataclass(frozen=True)
class Fit:
    """P approximates `target` on [low, high]. An error in P times `weight` is the error of the function built on it."""

    name: str
    formula: str
    target: Function
    weight: Function
    low: mpfr | float
    high: mpfr | float
    tolerance: float  # in units of 2^-53 or 2^-24
    one_chain: bool = False  # however long it is, which rounds less and saves a product


def solve(rows: list[list[mpfr]]) -> list[mpfr]:
    """Solves a positive definite system whose last column is the right-hand side."""
    for i, pivot in enumerate(rows):
        for j, row in enumerate(rows):
            if j != i:
                factor = row[i] / pivot[i]
                rows[j] = [a - factor * b for a, b in zip(row, pivot)]
    return [row[-1] / row[i] for i, row in enumerate(rows)]


class Lawson:
    """Minimax fitting on Chebyshev points, as least squares that is reweighted by its own errors."""

    def __init__(self, fit: Fit) -> None:
        low, high = mpfr(fit.low), mpfr(fit.high)
        self.xs: list[mpfr] = [(low + high + (high - low) * cos(PI * (i + 0.5) / POINTS)) / 2 for i in range(POINTS)]
        self.values: list[mpfr] = [fit.target(x) for x in self.xs]
        self.weights: list[mpfr] = [abs(fit.weight(x)) for x in self.xs]
        self.emphasis: list[mpfr] = [mpfr(1)] * POINTS

    def errors(self, coefficients: list[mpfr]) -> list[mpfr]:
        sums = [mpfr(0)] * POINTS
        for c in reversed(coefficients):
            sums = [s * x + c for s, x in zip(sums, self.xs)]
        return [(v - s) * w for v, s, w in zip(self.values, sums, self.weights)]

    def worst_error(self, coefficients: list[mpfr]) -> mpfr:
        return max(abs(error) for error in self.errors(coefficients))

    def step(self, fixed: list[mpfr], count: int) -> list[mpfr]:
        """Improves the coefficients that follow `fixed`."""
        terms = [e * w * w for e, w in zip(self.emphasis, self.weights)]
        moments: list[mpfr] = []
        right: list[mpfr] = []
        rest = [e * w * r for e, w, r in zip(self.emphasis, self.weights, self.errors(fixed))]
        for _ in range(2 * count - 1):
            moments.append(gmpy2.fsum(terms))
            right.append(gmpy2.fsum(rest))
            terms = [t * x for t, x in zip(terms, self.xs)]
            rest = [t * x for t, x in zip(rest, self.xs)]
        free = range(len(fixed), count)
        coefficients = fixed + solve([[moments[i + j] for j in free] + [right[i]] for i in free])
        emphasis = [e * abs(error) for e, error in zip(self.emphasis, self.errors(coefficients))]
        top = max(emphasis)
        self.emphasis = [e / top + 2.0**-20 for e in emphasis]
        return coefficients

    def best(self, fixed: list[mpfr], count: int, steps: int) -> tuple[list[mpfr], mpfr]:
        self.emphasis = [mpfr(1)] * POINTS
        for _ in range(steps):
            coefficients = self.step(fixed, count)
        return coefficients, self.worst_error(coefficients)


def shortest(fit: Fit, width: Width) -> tuple[list[mpfr], mpfr]:
    """The fewest coefficients within the tolerance. They are rounded lowest first, and the rest refitted each time."""
    lawson, unit = Lawson(fit), 2.0**-width.bits
    for count in range(2, 32):
        if lawson.best([], count, 1)[1] > 4 * fit.tolerance * unit:
            continue
        fixed: list[mpfr] = []
        while len(fixed) < count:
            fixed.append(width.round(lawson.best(fixed, count, 20 if len(fixed) < 4 else 4)[0][len(fixed)]))
        error = lawson.worst_error(fixed) / unit
        if error <= fit.tolerance:
            return fixed, error
    raise ArithmeticError(f"no {width.ctype} polynomial for {fit.name} is within {fit.tolerance}")


def two_words(value: mpfr) -> list[mpfr]:
    return [DOUBLE.round(value), DOUBLE.round(value - DOUBLE.round(value))]


def of_length(fit: Fit, count: int, long_terms: int) -> tuple[list[mpfr], mpfr]:
    """`count` doubles, of which the first `long_terms` have two words. Least squares is close enough to minimax."""
    lawson = Lawson(fit)
    fixed: list[mpfr] = []
    while len(fixed) < count:
        words = two_words(lawson.best(fixed, count, 1)[0][len(fixed)])
        fixed.append(gmpy2.fsum(words) if len(fixed) < long_terms else words[0])
    error = lawson.worst_error(fixed) * 2.0**DOUBLE.bits
    if error > fit.tolerance:
        raise ArithmeticError(f"{count} terms for {fit.name} are within {float(error)}, not {fit.tolerance}")
    return fixed, error
