"""Lets device sources call into a kernel file, which the GPU compiler has built."""
from __future__ import annotations

import ir
from analysis import indirect_types, passed_to_launches
from sites import find_sites
from tools import Refusal, Tools
from unit import carry_unit, make_unit, output_of, source_of

NOT_A_KERNEL_FILE = 3


def adopt(tools: Tools, command: list[str]) -> int:
    """`command` would compile the file as a device source, which it must be if kernels would get a host's address."""
    source = source_of(command)
    assert source
    try:
        unit = make_unit(tools, source, command, named=False)
    except Refusal:
        return 0  # it is in the GPU compiler's own language
    module = unit.module
    launches = [site for site in find_sites(module) if site.rank]
    reached = ir.reach((name for site in launches for name in site.parts.values()), module.references)
    calls_pointers = any(indirect_types(module.functions[name]) for name in reached if name in module.functions)
    if calls_pointers or passed_to_launches(module, module.variables):
        return NOT_A_KERNEL_FILE
    for site in launches:
        del module.variables[site.variable]
    carry_unit(tools, output_of(command, source), unit)
    return 0
