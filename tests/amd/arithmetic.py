"""What a function's instructions say of its rounding. Each check yields the faults that it finds."""
from __future__ import annotations

import re
from typing import Iterator

from code_objects import Function

# The fused operations within LLVM's correctly rounded sequences, by the instruction that each has once.
SEQUENCES = {"f64": {"v_div_fixup_f64": 5, "v_rsq_f64": 7}, "f32": {"v_div_fixup_f32": 5, "v_sqrt_f32": 2}, "f16": {}}
# Dividing 64-bit integers starts from a float's reciprocal, which it scales by this.
INTEGER_DIVISION = "0x5f7ffffc"


def fused(function: Function, width: str) -> int:
    """A packed instruction does two, and gfx11 can put a second instruction among the operands of the first."""
    found = (match for each in function.code
             for match in re.findall(rf"\bv_(?:dual_)?(pk_)?(?:fma|mad|mac|dot)\w*_{width}",
                                     f"{each.operation} {each.operands}"))
    return sum(2 if packed else 1 for packed in found)


def in_sequences(function: Function, width: str) -> int:
    return sum(function.count(mark) * each for mark, each in SEQUENCES[width].items())


def fusion(function: Function) -> Iterator[str]:
    """For code whose source has no fused operation."""
    for width in SEQUENCES:
        extra = fused(function, width) - in_sequences(function, width)
        if extra > 0:
            yield f"{extra} fused {width} operations that the source did not write"


def rounding(function: Function) -> Iterator[str]:
    if function.count(r"v_(sqrt_f64|rsq_f32|(exp|log|sin|cos)_f)"):
        yield "an approximate root or elementary function"
    integers = sum(INTEGER_DIVISION in each.operands for each in function.code)
    for width, others in (("f64", 0), ("f32", integers)):
        if function.count(f"v_rcp_{width}") > function.count(f"v_div_fixup_{width}") + others:
            yield f"an {width} division by an approximate reciprocal"
        if fused(function, width) < in_sequences(function, width):
            yield f"an {width} root or quotient without its corrections"


def subnormals(function: Function) -> Iterator[str]:
    if function.facts and function.modes >> 12 & 0xFF != 0xF0:  # two rounding modes, then two for subnormals
        yield "starts with subnormals flushed, or not rounding to nearest"
    if function.count("s_(denorm|round)_mode") or any("HW_REG_MODE" in each.operands for each in function.code):
        yield "changes the floating-point mode"
