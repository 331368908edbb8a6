"""Audits the machine code that was built for AMD GPUs, for what the same bits, the hand-overs and the speed rest on.

usage: machine_code.py CLANG [--launches FILE...] [--numerics FILE...] [--library FILE...]
"""
from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path
from typing import Callable, Iterator

from arithmetic import fusion, rounding, subnormals
from code_objects import Function, functions
from hand_overs import arrival, delivery, fence, look_back

Check = Callable[[Function], Iterator[str]]


def spills(kernel: Function) -> Iterator[str]:
    if kernel.facts.get("vgpr_spill_count"):
        yield f"spills {kernel.facts['vgpr_spill_count']} registers"


def scratch(kernel: Function) -> Iterator[str]:
    if kernel.count("scratch_|buffer_(load|store)"):
        yield f"keeps {kernel.facts['private_segment_fixed_size']} bytes in scratch memory"


def occupancy(kernel: Function) -> Iterator[str]:
    """Four blocks of 256 threads, in 64 kB of shared memory and 512 registers a lane."""
    shared, registers = kernel.facts["group_segment_fixed_size"], kernel.facts["vgpr_count"]
    if shared > 16384 or registers > 128:
        yield f"fewer than four blocks fit a compute unit, with {shared} shared bytes and {registers} registers"


def has_both_operations(kernel: Function) -> Iterator[str]:
    if not all(map(kernel.count, ("v_div_fixup_f32", "v_div_fixup_f64", "v_sqrt_f32", "v_rsq_f64"))):
        yield "lacks a correctly rounded division or root"


# Beyond what every function must pass, by a pattern of the kernel's name. Each must be found for each architecture.
LAUNCHES: dict[str, list[Check]] = {
    "probe_loop": [scratch],
    "probe_rounding": [scratch, has_both_operations],
    "probe_failure": [scratch, delivery],
    "probe_fence": [scratch, fence],
    "probe_heavy": [scratch],
    "probe_dot": [scratch, occupancy, arrival, delivery],
    "probe_exact": [scratch, occupancy, arrival, delivery],
    "probe_scan": [scratch, occupancy, look_back],
    "probe_team": [delivery],  # a team's reduction has a stack of values
}
NUMERICS: dict[str, list[Check]] = {"probe_maths": [], "probe_generator": [scratch]}
LIBRARY: dict[str, list[Check]] = {
    "fill_(philox|from_|xorwow|mrg|sobol|mt)": [scratch],
    r"_Z\w\d(walk|transpose)": [scratch],
    "teff_impl_scan_kernel": [scratch, occupancy, look_back],
}


def audit(found: list[Function], common: list[Check], by_name: dict[str, list[Check]]) -> Iterator[str]:
    for function in found:
        own = [check for name, checks in by_name.items() for check in checks
               if function.facts and re.search(name, function.name)]
        for check in common + own:
            yield from (f"{function.architecture}: {function.name[:120]}: {fault}" for fault in check(function))
    for architecture in {function.architecture for function in found} or {"any GPU"}:
        names = " ".join(each.name for each in found if each.architecture == architecture and each.facts)
        yield from (f"{architecture}: no kernel is named {name}" for name in by_name if not re.search(name, names))


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("clang", type=Path)
    for group in ("launches", "numerics", "library"):
        parser.add_argument(f"--{group}", type=Path, nargs="+", default=[])
    given = parser.parse_args()
    tools = given.clang.resolve().parent
    if not all((tools / tool).exists() for tool in ("llvm-objdump", "llvm-readelf")):
        print(f"llvm-objdump and llvm-readelf were not found in {tools}")
        return 77

    everywhere: list[Check] = [rounding, subnormals, spills]
    jobs = [([file], [*everywhere, fusion], LAUNCHES) for file in given.launches]
    jobs += [([file], [*everywhere, fusion], NUMERICS) for file in given.numerics]
    jobs += [(given.library, everywhere, LIBRARY)] * bool(given.library)
    faults, count = [], 0
    for files, common, by_name in jobs:
        found = [function for file in files for function in functions(file, tools)]
        faults += audit(found, common, by_name)
        count += len(found)
    print(*faults, f"{count} functions, {len(faults)} faults", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
