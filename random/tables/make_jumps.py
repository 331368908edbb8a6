#!/usr/bin/env python3
"""Prints random/include/teff/random/engines/jumps.h, computed from the engines' recurrences."""

from collections.abc import Callable

WORD = 2**32 - 1
HEADING = """\
/* Jump polynomials, printed by random/tables/make_jumps.py.

   A linear recurrence's state after n steps is a sum of its next few states, whose weights are the coefficients of x^n
   modulo the characteristic polynomial. A row holds them for one power of two, from the constant term up. */
#ifndef TEFF_RANDOM_ENGINES_JUMPS_H
#define TEFF_RANDOM_ENGINES_JUMPS_H

#include <teff/base/compiler.h>

/* clang-format off */"""


def characteristic(step: Callable[[int], int], state: int, bit: int, degree: int) -> int:
    """Berlekamp-Massey on one bit of the state. Bit i of the result is the coefficient of x^i."""
    current, previous, length, gap, history = 1, 1, 0, 1, 0
    for n in range(2 * degree):
        state = step(state)
        history = history << 1 | state >> bit & 1
        if (current & history).bit_count() % 2:
            before, current = current, current ^ previous << gap
            if 2 * length <= n:
                length, previous, gap = n + 1 - length, before, 0
        gap += 1
    assert length == degree
    return int(f"{current:0{degree + 1}b}"[::-1], 2)


def binary_powers(modulus: int, count: int) -> list[int]:
    """x^(2^k) over GF(2), for k below count."""
    powers = [2]
    while len(powers) < count:
        square = int("0".join(f"{powers[-1]:b}"), 2)
        while square.bit_length() >= modulus.bit_length():
            square ^= modulus << square.bit_length() - modulus.bit_length()
        powers.append(square)
    return powers


def mrg_powers(weights: tuple[int, int, int], modulus: int, spacing: int) -> list[list[int]]:
    """Powers for outputs and for subsequences of a recurrence with these weights on its terms, oldest first."""
    powers = [[0, 1, 0]]
    while len(powers) < spacing + 64:
        square = [0] * 5
        for i, a in enumerate(powers[-1]):
            for j, b in enumerate(powers[-1]):
                square[i + j] += a * b
        for top in (4, 3):
            for i, weight in enumerate(weights):
                square[top - 3 + i] += square[top] * weight
        powers.append([term % modulus for term in square[:3]])
    return powers[:64] + powers[spacing:]


def xorwow(state: int) -> int:
    oldest, newest = state & WORD, state >> 128
    t = oldest ^ oldest >> 2
    return state >> 32 | ((newest ^ newest << 4 ^ t ^ t << 1) & WORD) << 128


def xorshift64(x: int) -> int:
    x ^= x >> 12
    x ^= x << 25 & 2**64 - 1
    return x ^ x >> 27


def lfsr_powers(bits: int, q: int, s: int) -> list[int]:
    def step(z: int) -> int:
        return ((z >> 32 - bits << 32 - bits) << s & WORD) ^ ((z << q & WORD) ^ z) >> bits - s

    return binary_powers(characteristic(step, WORD, 31, bits), 31)


def braces(words: list[int]) -> str:
    return "{" + ",".join(f"0x{word:X}" for word in words) + "}"


def print_table(comment: str, declaration: str, rows: list[str], per_line: int) -> None:
    print(f"\n/* {comment} */\nTEFF_CONSTANT {declaration} = {{")
    for i in range(0, len(rows), per_line):
        print("  " + ", ".join(rows[i : i + per_line]) + ",")
    print("};")


def print_mrg(name: str, x: list[list[int]], y: list[list[int]]) -> None:
    print_table(
        "Row k passes 2^k outputs, and row 64 + k passes 2^k subsequences.",
        f"uint32_t teff_impl_{name}_jumps[128][2][3]",
        ["{" + braces(a) + "," + braces(b) + "}" for a, b in zip(x, y)],
        1,
    )


def main() -> None:
    print(HEADING)
    powers = binary_powers(characteristic(xorwow, 1, 128, 160), 131)
    rows = [braces([power >> 20 * i & 0xFFFFF for i in range(8)]) for power in powers]
    comment = "Row k passes 2^k outputs, with 20 terms to a word."
    print_table(comment, "uint32_t teff_impl_xorwow_jumps[131][8]", rows, 1)
    print_mrg(
        "mrg32k3a",
        mrg_powers((-810728, 1403580, 0), 4294967087, 76),
        mrg_powers((-1370589, 0, 527612), 4294944443, 76),
    )
    print_mrg("mrg31k3p", mrg_powers((129, 2**22, 0), 2147483647, 72), mrg_powers((32769, 0, 2**15), 2147462579, 72))
    registers = [lfsr_powers(*shape) for shape in ((31, 6, 18), (29, 2, 2), (28, 13, 7), (25, 3, 13))]
    rows = [braces(list(row)) for row in zip(*registers)]
    comment = "Row k passes 2^k outputs, with a word for each register."
    print_table(comment, "uint32_t teff_impl_lfsr113_jumps[31][4]", rows, 2)
    rows = [f"0x{power:X}u" for power in binary_powers(characteristic(xorshift64, 1, 0, 64), 64)]
    print_table("Entry k passes 2^k outputs.", "uint64_t teff_impl_xorshift64_jumps[64]", rows, 5)
    print("\n/* clang-format on */\n\n#endif")


if __name__ == "__main__":
    main()
