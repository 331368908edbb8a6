"""What each polynomial of the maths approximates, where, and how closely."""

from typing import Iterator

import gmpy2
from gmpy2 import (asin, atan, atan2, atanh, cbrt, cos, cosh, erf, erfc, exp, exp2, expm1, gamma, hypot, j0, j1,
                   lngamma, log, log1p, mpfr, sin, sinh, sqrt, tan, tanh, y0, y1)

from minimax import DOUBLE, FLOAT, PI, Fit, Function, Width

LN2: mpfr = gmpy2.const_log2()
EULER: mpfr = gmpy2.const_euler()
GAMMA_SECOND: mpfr = EULER**2 / 2 - PI**2 / 12  # 1 / gamma(1 + x) = 1 + EULER x + GAMMA_SECOND x^2 + ...
EXP_LIMIT: float = 0.3466  # ln(2) / 2, and room for a misrounded quotient
LOG_SQUARE: float = 0.02944  # the square of (sqrt(2) - 1) / (sqrt(2) + 1)
SHORT: float = 2.0**29
STIRLING: str = "lgamma(x) = (x - 1 / 2) log(x) - x + log(2 pi) / 2 + P(1 / x^2) / x"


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
    # The interval that is needed, to -0.1506, gives coefficients whose roundings add up to just over 1 ulp.
    yield Fit("exp10", "10^x = 1 + x P(x)", lambda x: (10**x - 1) / x, lambda x: x / 10**x, -0.16, 0.151, 0.06)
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
