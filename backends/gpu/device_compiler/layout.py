"""The sizes of IR types on a 64-bit host, and where they hold pointers."""
from __future__ import annotations

import re
from typing import NamedTuple

from ir import Module, reach, split

MOST_POINTERS = 4096  # a list of that many may be incomplete
TYPE = re.compile(r"%[\w.]+")
REAL_BYTES = {"half": 2, "bfloat": 2, "float": 4, "double": 8, "x86_fp80": 16, "fp128": 16, "ppc_fp128": 16}


class Layout(NamedTuple):
    size: int
    alignment: int
    pointers: list[int]


def round_up(size: int, step: int) -> int:
    return -(-size // step) * step


def power_of_two(size: int) -> int:
    return 1 << (size - 1).bit_length()


def layout_of(module: Module, kind: str) -> Layout:
    kind = module.types.get(kind, kind)
    if kind == "opaque":
        return Layout(0, 1, [])
    if kind == "ptr":
        return Layout(8, 8, [0])
    if kind in REAL_BYTES or kind[0] == "i":
        size = REAL_BYTES.get(kind) or power_of_two(round_up(int(kind[1:]), 8) // 8)
        return Layout(size, size, [])
    match = re.fullmatch(r"([\[<])(\d+) x (.*).", kind)
    if match:
        count, item = int(match[2]), layout_of(module, match[3])
        listed = min(count, MOST_POINTERS // len(item.pointers) + 1) if item.pointers else 0
        pointers = [n * item.size + offset for n in range(listed) for offset in item.pointers]
        size = count * item.size if match[1] == "[" else power_of_two(count * item.size)
        return Layout(size, item.alignment if match[1] == "[" else size, pointers)
    packed = kind[0] == "<"
    size, alignment, pointers = 0, 1, []
    for member in (layout_of(module, each) for each in split(kind[1 + packed:-1 - packed])):
        step = 1 if packed else member.alignment
        size, alignment = round_up(size, step), max(alignment, step)
        pointers += (size + offset for offset in member.pointers)
        size += member.size
    return Layout(round_up(size, alignment), alignment, pointers)


def hides_pointers(module: Module, kind: str) -> bool:
    """Whether a pointer may lie where the layout lists none: in a union, a long array, or an initial value's type."""
    named = reach(TYPE.findall(kind), lambda name: TYPE.findall(module.types[name]))
    many = len(layout_of(module, kind).pointers) >= MOST_POINTERS
    return many or "{" in kind or any(name.startswith("%union.") for name in named)
