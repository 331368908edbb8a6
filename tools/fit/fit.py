#!/usr/bin/env python3
"""Fits the polynomials of the same-bits maths and prints traits/include/teff/traits/math/coefficients.h.

Usage: fit.py > coefficients.h, or fit.py --check coefficients.h. Needs gmpy2, the Python binding of MPFR. Every
operation here is correctly rounded, so the output is the same on every machine.
"""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator

import gmpy2
from gmpy2 import (asin, atan, atan2, atanh, cbrt, cos, cosh, erf, erfc, exp, exp2, expm1, gamma, hypot, j0, j1,
                   lngamma, log, log1p, mpfr, sin, sinh, sqrt, tan, tanh, y0, y1)

gmpy2.get_context().precision = 384
PI: mpfr = gmpy2.const_pi()
LN2: mpfr = gmpy2.const_log2()
EULER: mpfr = gmpy2.const_euler()
GAMMA_SECOND: mpfr = EULER**2 / 2 - PI**2 / 12  # 1 / gamma(1 + x) = 1 + EULER x + GAMMA_SECOND x^2 + ...
POINTS: int = 160
PIECE_TERMS: int = 17
EXP_LIMIT: float = 0.3466  # ln(2) / 2, and room for a misrounded quotient
LOG_SQUARE: float = 0.02944  # the square of (sqrt(2) - 1) / (sqrt(2) + 1)
SHORT: float = 2.0**29
STIRLING: str = "lgamma(x) = (x - 1 / 2) log(x) - x + log(2 pi) / 2 + P(1 / x^2) / x"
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


def normal_quantile(p: mpfr) -> mpfr:
    """The x > 0 whose upper tail is p, by Newton's method on the tail's logarithm."""
    x = sqrt(-2 * log(2 * p))
    for _ in range(16):
        tail = erfc(x / sqrt(2)) / 2
        x += log(tail / p) * tail * sqrt(2 * PI) * exp(x * x / 2)
    return x


def quantile_slope(w: mpfr) -> mpfr:
    """normcdfinv(p) / (p - 1 / 2), where w = -log(4 p (1 - p))."""
    q = sqrt(-expm1(-w)) / 2
    return normal_quantile(0.5 - q) / q


def quantile_centre(u: mpfr) -> mpfr:
    w = u + 3.125
    return quantile_slope(w) - 2.5 - 0.65625 * w


def quantile_tail(u: mpfr, pole: float) -> mpfr:
    s = pole * (1 + u) / (1 - u)
    return normal_quantile(exp(-s * s / 2) / 2) / s - 1


def scaled_erfc(u: mpfr) -> mpfr:
    x = 3 * (0.5 + u) / (0.5 - u)
    return (1 + 2 * x) * exp(x * x) * erfc(x) - 1


def erfc_exponent(t: mpfr) -> mpfr:
    x = 1.5 * (0.5 + t) / (0.5 - t)
    return (log((1 + 2 * x) * erfc(x)) + x * x) / (0.5 + t)


def stirling_tail(w: mpfr) -> mpfr:
    return (lngamma(1 / w) + (1 / w - 0.5) * log(w) + 1 / w - log(2 * PI) / 2) / w


def bessel_shift(order: int, x: mpfr) -> mpfr:
    """How far the phase of J + i Y is ahead of its limit."""
    phase = atan2(y1(x), j1(x)) if order else atan2(y0(x), j0(x))
    return gmpy2.remainder(phase - x + (2 * order + 1) * PI / 4, 2 * PI)


def bessel_swell(order: int, x: mpfr) -> mpfr:
    """How far the modulus of J + i Y is above its limit, as a fraction of that."""
    return (hypot(j1(x), y1(x)) if order else hypot(j0(x), y0(x))) * sqrt(PI * x / 2) - 1


def bessel_zero(order: int, x: mpfr) -> mpfr:
    """The zero near x, by Newton's method."""
    for _ in range(10):
        x -= j1(x) / (j0(x) - j1(x) / x) if order else j0(x) / -j1(x)
    return x


def square_zeros(order: int) -> list[mpfr]:
    return [bessel_zero(order, (i + 0.75 + order / 2) * PI) ** 2 for i in range(3)]


def in_square(f: Function) -> Function:
    return lambda z: f(sqrt(z))


def fits(width: Width) -> Iterator[Fit]:
    r = EXP_LIMIT
    yield Fit("exp", "exp(x) = 1 + x + x^2 P(x)", lambda x: (expm1(x) - x) / x**2, lambda x: x**2 / exp(x), -r, r, 0.08)
    yield Fit("exp2", "2^x = 1 + x P(x)", lambda x: (exp2(x) - 1) / x, lambda x: x / exp2(x), -0.5, 0.5, 0.2)

    yield Fit("pow", "2 atanh(x / 2) = x + x^3 / 12 + x^5 P(x^2)",
              in_square(lambda x: (2 * atanh(x / 2) - x - x**3 / 12) / x**5),
              lambda z: z * z * (745 if width is DOUBLE else 104), 0, 4 * LOG_SQUARE, 0.06)

    z = 0.617 if width is DOUBLE else 0.626  # the square of pi / 4, and room for a misrounded quotient
    yield Fit("sin", "sin(x) = x + x^3 P(x^2)", in_square(lambda x: (sin(x) - x) / x**3),
              in_square(lambda x: x**3 / sin(x)), 0, z, 0.08)
    yield Fit("cos", "cos(x) = 1 - x^2 / 2 + x^4 P(x^2)", in_square(lambda x: (cos(x) - 1 + x**2 / 2) / x**4),
              in_square(lambda x: x**4 / cos(x)), 0, z, 0.04)
    yield Fit("sinpi", "sin(pi x) = pi x + x^3 P(x^2)", in_square(lambda x: (sin(PI * x) - PI * x) / x**3),
              in_square(lambda x: x**3 / sin(PI * x)), 0, 0.0625, 0.09)
    yield Fit("cospi", "cos(pi x) = 1 + x^2 P(x^2)", in_square(lambda x: (cos(PI * x) - 1) / x**2),
              in_square(lambda x: x**2 / cos(PI * x)), 0, 0.0625, 0.06)
    yield Fit("asin", "asin(x) = x + x^3 P(x^2)", in_square(lambda x: (asin(x) - x) / x**3), lambda z: z, 0, 0.25,
              0.08 if width is DOUBLE else 0.1)
    yield Fit("atan", "atan(x) = x + x^3 P(x^2)", in_square(lambda x: (atan(x) - x) / x**3), lambda z: z, 0, 0.25, 0.06)

    yield Fit("erf", "erf(x) = x + x P(x^2)", in_square(lambda x: erf(x) / x - 1), in_square(lambda x: x / erf(x)),
              0, 0.875**2, 0.12)
    pole, s = (8, mpfr(38.6)) if width is DOUBLE else (6, mpfr(14.4))
    yield Fit("normal_tail", f"|normcdfinv(p)| / s = 1 + P((s - {pole}) / (s + {pole}))",
              lambda u: quantile_tail(u, pole), lambda u: mpfr(1), (mpfr(3.72) - pole) / (mpfr(3.72) + pole),
              (s - pole) / (s + pole), 0.35)
    if width is FLOAT:
        yield from float_fits()
    else:
        yield from double_fits()
        yield from gamma_fits()
        yield from short_fits()
        for order in (0, 1):
            yield from bessel_fits(order)
            yield from short_bessel_fits(order)


def double_fits() -> Iterator[Fit]:
    r = EXP_LIMIT
    yield Fit("expm1", "expm1(x) = x + x^2 / 2 + x^3 P(x)", lambda x: (expm1(x) - x - x**2 / 2) / x**3,
              lambda x: x**3 / expm1(x), -r, r, 0.06)
    yield Fit("log", "2 atanh(x) = 2 x + x^3 P(x^2)", in_square(lambda x: 2 * (atanh(x) - x) / x**3),
              lambda z: z / 2, 0, LOG_SQUARE, 0.04)
    yield Fit("cbrt", "1 / cbrt(x) = P(x)", lambda x: 1 / cbrt(x), cbrt, 1, 2, 2.0**36.5)
    x = mpfr(27.5)
    yield Fit("erfc", "(1 + 2 x) exp(x^2) erfc(x) = 1 + P(x / (x + 3) - 1 / 2)", scaled_erfc,
              lambda u: 1 / (1 + scaled_erfc(u)), -0.3572, x / (x + 3) - 0.5, 0.25)
    yield Fit("normal_centre", "normcdfinv(p) / (p - 1 / 2) = 5 / 2 + 21 w / 32 + P(w - 25 / 8)", quantile_centre,
              lambda u: 1 / (4.6 + 0.65625 * u), -3.125, 3.125, 0.35)


def float_fits() -> Iterator[Fit]:
    r = EXP_LIMIT
    yield Fit("expm1", "expm1(x) = x + x^2 P(x)", lambda x: (expm1(x) - x) / x**2,
              lambda x: x**2 / expm1(x), -r, r, 0.1)
    yield Fit("cosh", "cosh(x) = 1 + x^2 P(x^2)", in_square(lambda x: (cosh(x) - 1) / x**2),
              lambda z: z, 0, r * r, 0.05)
    yield Fit("sinh", "sinh(x) = x + x^3 P(x^2)", in_square(lambda x: (sinh(x) - x) / x**3), lambda z: z, 0, r * r, 0.1)
    yield Fit("tanh", "tanh(x) = x + x^3 P(x^2)", in_square(lambda x: (tanh(x) - x) / x**3),
              lambda z: z, 0, 0.066, 0.05)

    r = 0.3334
    for name, formula, base, high in (("log_direct", "log(1 + x) = x", 1, r),
                                      ("log2", "log2(1 + x) = x log2(e)", LN2, r),
                                      ("log10", "log10(1 + x) = x log10(e)", log(10), 0.336)):
        yield Fit(name, formula + " + x^2 P(x)", lambda x, base=base: (log1p(x) - x) / x**2 / base,
                  lambda x, base=base: x**2 * base / log1p(x), -r, high, 0.12)
    yield Fit("rough_log2", "log2(1 + x) = x P(x)", lambda x: log1p(x) / LN2 / x, lambda x: x, -r, r, 1.5,
              one_chain=True)
    yield Fit("atanh", "atanh(x) = x + x^3 P(x^2)", in_square(lambda x: (atanh(x) - x) / x**3),
              lambda z: z, 0, 0.25, 0.1)
    yield Fit("cbrt", "(1 - x)^(-2 / 3) = P(x)", lambda x: cbrt(1 - x) ** -2, lambda x: cbrt(1 - x) ** 2,
              -0.11, 0.11, 250)

    yield Fit("tan", "tan(x) = x + x^3 P(x^2)", in_square(lambda x: (tan(x) - x) / x**3),
              in_square(lambda x: x**3 / tan(x)), 0, 0.626, 0.1)
    yield Fit("whole_atan", "atan(x) = x + x^3 P(x^2)", in_square(lambda x: (atan(x) - x) / x**3),
              in_square(lambda x: x**3 / atan(x)), 0, 1, 0.1, one_chain=True)

    yield Fit("erf_tail", "erfc(x) = 2^(-x (2 + P(x - 1)))", lambda t: -log(erfc(1 + t)) / LN2 / (1 + t) - 2,
              lambda t: erfc(1 + t) * LN2 * (1 + t), -0.125, 3, 0.1)
    yield Fit("erfc", "log((1 + 2 x) exp(x^2) erfc(x)) = u P(u - 1 / 2), where u = x / (x + 3 / 2)", erfc_exponent,
              lambda t: t + 0.5, -0.5, 0.372, 0.35, one_chain=True)
    yield Fit("normal_centre", "normcdfinv(p) / (p - 1 / 2) = sqrt(2 pi) + w P(w - 4)",
              lambda t: (quantile_slope((t + 4) * LN2) - sqrt(2 * PI)) / (t + 4),
              lambda t: (t + 4) / (4.3 + 0.455 * t), -4, 5, 0.35, one_chain=True)
    yield Fit("stirling", STIRLING, in_square(stirling_tail), sqrt, 0, 1 / 16, 0.02)


def short_fits() -> Iterator[Fit]:
    """Doubles for float results, whose unit of 2^-24 is SHORT here."""
    yield Fit("short_log", "log(1 + x) = x P(x)", lambda x: log1p(x) / x, lambda x: x / log1p(x), -0.293, 0.4143,
              0.02 * SHORT, one_chain=True)
    yield Fit("short_exp2", "2^x = P(x)", exp2, lambda x: exp2(-x), -0.5, 0.5, 0.05 * SHORT)
    yield Fit("short_sin", "sin(x) = x P(x^2)", in_square(lambda x: sin(x) / x), in_square(lambda x: x / sin(x)),
              0, 2.58, 0.15 * SHORT)
    yield Fit("short_gamma", "1 / gamma(x) = x (1 + (x - 1) ((x - 2) P(x - 2) - 1 / 2))",
              lambda t: ((1 / gamma(t + 3) - 1) / (t + 1) + 0.5) / t,
              lambda t: t * (t + 1) * gamma(t + 3) / min(1, abs(lngamma(t + 2))), -2, 2, 0.3 * SHORT, one_chain=True)


def short_bessel_fits(order: int) -> Iterator[Fit]:
    def near(z: mpfr) -> mpfr:
        first, second, third = zeros
        return (j1(sqrt(z)) / sqrt(z) if order else j0(sqrt(z))) / ((z - first) * (z - second) * (z - third))

    zeros, z = square_zeros(order), 1 / 11**2
    yield Fit(f"short_j{order}", f"j{order}(x) = {'x ' * order}P(x^2) times x^2 - zero^2 for three zeros", near,
              lambda z: 1 / near(z), 0, 11**2, 0.2 * SHORT, one_chain=True)
    yield Fit(f"short_j{order}_shift", f"The shift of j{order}(x) is P(1 / x^2) / x",
              in_square(lambda w: bessel_shift(order, 1 / w) / w), sqrt, 0, z, 60, one_chain=True)
    yield Fit(f"short_j{order}_size", f"The size of j{order}(x) is P(1 / x^2)",
              in_square(lambda w: (1 + bessel_swell(order, 1 / w)) * sqrt(2 / PI)), lambda z: sqrt(PI / 2), 0, z,
              0.3 * SHORT)


def gamma_fits() -> Iterator[Fit]:
    yield Fit("inverse_gamma", "1 / gamma(1 + x) = 1 + euler x + gamma_second x^2 + x^3 P(x)",
              lambda x: (1 / gamma(1 + x) - 1 - EULER * x - GAMMA_SECOND * x**2) / x**3,
              lambda x: x**3 * gamma(1 + x), -0.5, 0.5, 0.02)
    yield Fit("stirling", STIRLING, in_square(stirling_tail), sqrt, 0, 1 / 64, 0.03)


def bessel_fits(order: int) -> Iterator[Fit]:
    if order:
        yield Fit("j1", "j1(x) = x / 2 + x^3 P(x^2)", in_square(lambda x: (j1(x) - x / 2) / x**3),
                  in_square(lambda x: x**3 / j1(x)), 0, 1, 0.06)
    else:
        yield Fit("j0", "j0(x) = 1 + x^2 P(x^2)", in_square(lambda x: (j0(x) - 1) / x**2),
                  in_square(lambda x: x**2 / j0(x)), 0, 1, 0.06)
    lead, z = 4 * order - 1, 1 / 24**2
    yield Fit(f"j{order}_shift", f"The shift of j{order}(x) is {lead} / (8 x) + P(1 / x^2) / x^3",
              in_square(lambda w: (bessel_shift(order, 1 / w) - lead * w / 8) / w**3),
              lambda z: z * sqrt(z), 0, z, 2e-5)
    yield Fit(f"j{order}_swell", f"The swell of j{order}(x) is P(1 / x^2) / x^2",
              in_square(lambda w: bessel_swell(order, 1 / w) / w**2), lambda z: z, 0, z, 0.06)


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


def rows_of(items: list[str]) -> Iterator[str]:
    for i in range(0, len(items), 4):
        yield "    " + ", ".join(items[i : i + 4]) + ","


def array(declaration: str, items: list[str]) -> Iterator[str]:
    yield f"{declaration} = {{"
    yield from rows_of(items)
    yield "};"


def polynomial(fit: Fit, width: Width) -> Iterator[str]:
    """Horner's rule. Long polynomials take their upper terms in two chains, which halves the latency."""
    coefficients, error = shortest(fit, width)
    c, real, fma = [width.literal(value) for value in coefficients], width.ctype, "fma" + width.suffix
    yield f"\n/* {fit.formula}, within {float(error):.2g} * 2^-{width.bits}. */"
    if width is DOUBLE:
        yield from array(f"TEFF_IMPL_TERMS double teff_impl_{fit.name}_terms[{len(c)}]", c)
        c = [f"c[{i}]" for i in range(len(c))]
    yield f"TEFF_IMPL_INLINE {real} teff_impl_{fit.name}_poly{width.suffix}({real} x) {{"
    if width is DOUBLE:
        yield f"  const double *c = teff_impl_{fit.name}_terms;"
    if len(c) < 8 or fit.one_chain:
        yield f"  {real} p = {c.pop()};"
    else:
        yield f"  const {real} square = x * x;"
        yield f"  {real} p = {c.pop()}, q = {c.pop()};"
        while len(c) > 3:
            yield f"  p = {fma}(p, square, {c.pop()}), q = {fma}(q, square, {c.pop()});"
        yield f"  p = {fma}(p, x, q);"
    while len(c) > 1:
        yield f"  p = {fma}(p, x, {c.pop()});"
    yield f"  return {fma}(p, x, {c.pop()});\n}}"


def constants(width: Width) -> Iterator[str]:
    """Each constant as a sum of words. Spare bits in the first make its products with small integers exact."""
    exponent_bits = 11 if width is DOUBLE else 8
    table = [("ln2", LN2, 2, 0), ("log2e", 1 / LN2, 2, 0), ("log10e", 1 / log(10), 2, 0),
             ("log10_2", LN2 / log(10), 2, exponent_bits), ("twelfth", 1 / mpfr(12), 2, 0), ("half_pi", PI / 2, 3, 0),
             ("quarter_pi", PI / 4, 2, 3), ("two_over_pi", 2 / PI, 2 if width is DOUBLE else 1, 0),
             ("ln10", log(10), 2, 0)]
    if width is DOUBLE:
        table += [("euler", EULER, 2, 0), ("gamma_second", GAMMA_SECOND, 2, 0),
                  ("log_root_two_pi", log(2 * PI) / 2, 2, 0), ("root_two_over_pi", sqrt(2 / PI), 1, 0)]
    yield ""
    for name, value, words, spare_bits in table:
        for part in ["", "_lo", "_lowest"][:words]:
            word = width.round(value, 0 if part else spare_bits)
            yield f"static const {width.ctype} teff_impl_{name}{part}{width.suffix} = {width.literal(word)};"
            value -= word


def two_over_pi_tables() -> Iterator[str]:
    with gmpy2.context(precision=1400):
        rests = [gmpy2.remainder(gmpy2.mul_2exp(2 / gmpy2.const_pi(), 16 * i), 2**53) for i in range(64)]
    yield "\n/* Entry i is 2^(16 i) * 2 / pi modulo 2^53. Part n of it is a multiple of 2^(-53 n). */"
    for part in range(4):
        words = [gmpy2.rint(rest * exp2(53 * part)) / exp2(53 * part) for rest in rests]
        yield from array(f"TEFF_CONSTANT double teff_impl_two_over_pi_{part}[64]", [DOUBLE.literal(w) for w in words])
        rests = [rest - word for rest, word in zip(rests, words)]
    rests = [gmpy2.remainder(2 / PI, exp2(24 - 16 * i)) for i in range(8)]
    yield ("\n/* Entry i is 2 / pi without the bits that give whole turns for all floats from 2^(16 i + 1) up,"
           " in two parts. */")
    for part in ("", "_lo"):
        literals = [DOUBLE.literal(rest) for rest in rests]
        yield from array(f"TEFF_CONSTANT double teff_impl_two_over_pi_rest{part}[8]", literals)
        rests = [rest - DOUBLE.round(rest) for rest in rests]


def sin_cos_table() -> Iterator[str]:
    terms = [DOUBLE.literal(c) for fit in fits(DOUBLE) if fit.name in ("sin", "cos") for c in shortest(fit, DOUBLE)[0]]
    yield ("\n/* The terms of sin, then of cos, in the memory that a GPU reads fastest when its threads' indices"
           " differ. */")
    yield from array(f"TEFF_CONSTANT double teff_impl_sin_cos_terms[{len(terms)}] __attribute__((aligned(16)))", terms)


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


def pair_table(name: str, values: list[mpfr]) -> Iterator[str]:
    words = [DOUBLE.literal(word) for value in values for word in two_words(value)]
    yield from array(f"TEFF_CONSTANT double teff_impl_{name}[{len(words)}]", words)


def piece_table(name: str, formula: str, pieces: list[tuple[Function, mpfr, mpfr]]) -> Iterator[str]:
    """Each piece is a function without zeros, and the ends of its interval."""
    lines: list[str] = []
    worst = mpfr(0)
    for f, low, high in pieces:
        centre = gmpy2.rint(32 * (low + high)) / 64
        fit = Fit(name, formula, lambda t: f(centre + t), lambda t: 1 / f(centre + t), low - centre, high - centre, 0.3)
        terms, error = of_length(fit, PIECE_TERMS, 1)
        worst = max(worst, error)
        head = f"{{{DOUBLE.literal(centre)}, {DOUBLE.literal(two_words(terms[0])[1])}, {{"
        lines += ["  " + head, *rows_of([DOUBLE.literal(term) for term in terms]), "  }},"]
    yield f"\n/* {formula}, within {float(worst):.2g} * 2^-53. */"
    yield f"TEFF_CONSTANT teff_impl_piece teff_impl_{name}_pieces[{len(pieces)}] = {{"
    yield from lines
    yield "};"


def gamma_tables() -> Iterator[str]:
    ends = [mpfr(end) for end in (0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8)]
    yield from piece_table("lgamma", "lgamma(x) = (x - 1) (x - 2) P(x - centre) in each half octave from 1 / 2",
                           [(lambda x: lngamma(x) / (x - 1) / (x - 2), *piece) for piece in zip(ends, ends[1:])])
    fit = Fit("precise_gamma", "1 / gamma(1 + x) = P(x)", lambda x: 1 / gamma(1 + x), lambda x: gamma(1 + x),
              -0.5, 0.5, 2.0**-55)
    terms, error = of_length(fit, 28, 28)
    yield f"\n/* {fit.formula}, within {float(error) * 2**53:.2g} * 2^-106. Each term has two words. */"
    yield from pair_table("precise_gamma_terms", [mpfr(1), *terms[1:]])


def bessel_tables(order: int) -> Iterator[str]:
    j = j1 if order else j0
    middles = [(i + 0.75 - order / 2) * PI for i in range(8)]
    zeros = [bessel_zero(order, middle) if middle > 1 else mpfr(0) for middle in middles]
    yield f"\n/* The first zeros of j{order}, in two words each. */"
    yield from pair_table(f"j{order}_zeros", zeros)
    yield from array(f"TEFF_IMPL_TERMS double teff_impl_j{order}_square_zeros[3]",
                     [DOUBLE.literal(square) for square in square_zeros(order)])
    yield from piece_table(f"j{order}", f"j{order}(x) = (x - zero) P(x - centre) round each of them",
                           [(lambda x, zero=zero: j(x) / (x - zero), max(mpfr(1), middle - PI / 2), middle + PI / 2)
                            for zero, middle in zip(zeros, middles)])


def header() -> Iterator[str]:
    yield "/* Written by tools/fit/fit.py. These values are part of TEFF_BITS_VERSION. */"
    yield "#ifndef TEFF_TRAITS_MATH_COEFFICIENTS_H\n#define TEFF_TRAITS_MATH_COEFFICIENTS_H\n"
    yield "#include <teff/traits/math/tuning.h>\n\n#include <math.h>"
    yield "\n// clang-format off"
    yield from two_over_pi_tables()
    for width in (DOUBLE, FLOAT):
        yield from constants(width)
        for fit in fits(width):
            yield from polynomial(fit, width)
    yield from sin_cos_table()
    yield "\n/* A polynomial in x - centre, whose first term has a second word. */"
    yield f"typedef struct {{\n  double centre, first_lo, terms[{PIECE_TERMS}];\n}} teff_impl_piece;"
    yield from gamma_tables()
    yield from bessel_tables(0)
    yield from bessel_tables(1)
    yield "// clang-format on\n\n#endif\n"


if __name__ == "__main__":
    if len(sys.argv) == 1:
        sys.stdout.write("\n".join(header()))
    elif len(sys.argv) != 3 or sys.argv[1] != "--check":
        sys.exit(__doc__)
    elif Path(sys.argv[2]).read_text() != "\n".join(header()):
        sys.exit(f"{sys.argv[2]} differs from the fitted coefficients")
