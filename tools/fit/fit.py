#!/usr/bin/env python3
"""Fits the polynomials of the same-bits maths and prints traits/include/teff/traits/math/coefficients.h.

Usage: fit.py > coefficients.h, or fit.py --check coefficients.h. Needs gmpy2, the Python binding of MPFR. Every
operation here is correctly rounded, so the output is the same on every machine.
"""

import sys
from pathlib import Path
from typing import Iterator

import gmpy2
from gmpy2 import exp2, gamma, j0, j1, lngamma, log, mpfr, sqrt

from minimax import DOUBLE, FLOAT, PI, Fit, Function, Width, of_length, shortest, two_words
from targets import EULER, GAMMA_SECOND, LN2, bessel_zero, fits, square_zeros

PIECE_TERMS: int = 17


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
