"""usage: roundings.py PTX. Each operation of roundings.c must name its rounding, or ptxas would be free to fuse it."""

import re
import sys
from pathlib import Path

operations = set(re.findall(r"\b(?:add|sub|mul|mad|fma|div|rcp|sqrt|rsqrt)\.[a-z.]*f(?:32|64)\b",
                            Path(sys.argv[1]).read_text()))
written = {f"{name}.rn.f{bits}" for name in ("add", "mul", "div", "sqrt") for bits in (32, 64)}
if operations - {"rcp.rn.f32", "rcp.rn.f64"} != written:
    sys.exit(f"the PTX has {sorted(operations - written)}, and lacks {sorted(written - operations)}")
