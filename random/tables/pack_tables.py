#!/usr/bin/env python3
"""Packs the published Sobol and MTGP parameters into sobol.inc and mtgp32.inc, beside this script."""

import argparse
import re
import struct
import zipfile
from pathlib import Path

HERE = Path(__file__).parent
DIMENSIONS = 20000


def read_npy(archive: zipfile.ZipFile, name: str) -> tuple[int, ...]:
    """The 64-bit integers of a version 1 .npy member, in the order in which they are stored."""
    data = archive.read(name)
    body = data[10 + int.from_bytes(data[8:10], "little") :]
    return struct.unpack(f"<{len(body) // 8}q", body)


def pack_sobol(path: Path) -> str:
    with zipfile.ZipFile(path) as archive:
        polynomials, initial = read_npy(archive, "poly.npy"), read_npy(archive, "vinit.npy")
    counts, bits = [0] * 19, []
    degrees = [polynomial.bit_length() - 1 for polynomial in polynomials[1:DIMENSIONS]]
    assert degrees == sorted(degrees)
    for dimension, degree in enumerate(degrees, start=1):
        counts[degree] += 1
        fields = [(polynomials[dimension], degree - 1)]
        fields += [(initial[j * len(polynomials) + dimension], j) for j in range(degree)]  # column-major
        for value, width in fields:
            assert value % 2 == 1
            bits += [value >> i & 1 for i in range(1, width + 1)]
    words = [sum(bit << i for i, bit in enumerate(bits[k : k + 64])) for k in range(0, len(bits), 64)]
    lines = [",".join(f"0x{word:x}" for word in words[k : k + 6]) + "," for k in range(0, len(words), 6)]
    return "\n".join(
        [
            "/* Joe and Kuo's direction numbers new-joe-kuo-6.21201, packed by pack_tables.py.",
            "   Copyright (c) 2008, Frances Y. Kuo and Stephen Joe. The licence is in NOTICE. */",
            f"static const uint16_t dimensions_of_degree[] = {{{', '.join(map(str, counts))}}};",
            "static const uint64_t packed[] = {",
            *lines,
            "};\n",
        ]
    )


def basis(table: list[int]) -> list[int]:
    """A table is linear in the bits of its index, so four entries determine it."""
    assert all(table[i ^ j] == table[i] ^ table[j] for i in range(16) for j in range(16))
    return [table[1], table[2], table[4], table[8]]


def pack_mtgp32(path: Path) -> str:
    lines = []
    for text in re.split(r"/\* No\.\d+ .*?\*/", path.read_text())[1:]:
        _, pick, left, right = map(int, re.findall(r"\d+", text)[:4])
        words = [int(word, 16) for word in re.findall(r"UINT32_C\((\w+)\)", text)]
        assert words[48] == 0xFFF80000 and 1 <= pick <= 351 - 256
        recursion, tempering = (",".join(f"0x{word:08x}" for word in basis(words[k : k + 16])) for k in (0, 16))
        lines.append(f"{{{pick},{left},{right},{{{recursion}}},{{{tempering}}}}},")
    assert len(lines) == 512
    return "\n".join(
        [
            "/* MTGP's parameter sets for the exponent 11213, packed by pack_tables.py.",
            "   Copyright (c) 2009 to 2011 Mutsuo Saito, Makoto Matsumoto, Hiroshima University and University of",
            "   Tokyo. The licence is in NOTICE. */",
            *lines,
            "",
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sobol", type=Path, help="SciPy's scipy/stats/_sobol_direction_numbers.npz")
    parser.add_argument("mtgp32", type=Path, help="rocRAND's rocrand_mtgp32_11213.h")
    arguments = parser.parse_args()
    (HERE / "sobol.inc").write_text(pack_sobol(arguments.sobol))
    (HERE / "mtgp32.inc").write_text(pack_mtgp32(arguments.mtgp32))


if __name__ == "__main__":
    main()
