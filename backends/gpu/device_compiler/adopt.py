"""Lets device sources call into a kernel file, which the GPU compiler has built."""
from __future__ import annotations

import ir
from analysis import indirect_types
from sites import find_sites
from tools import Refusal, Tools
from unit import SECTION, make_unit, output_of, packed, source_of

NOT_A_KERNEL_FILE = 3


def adopt(tools: Tools, command: list[str]) -> int:
    """`command` would compile the file as a device source, which it must be if its kernels call through pointers."""
    source = source_of(command)
    assert source
    try:
        _, module, _ = make_unit(tools, source, command, named=False)
    except Refusal:
        return 0  # it is in the GPU compiler's own language
    launches = [site for site in find_sites(module) if site.rank]
    reached = ir.reach((name for site in launches for name in site.parts.values()), module.references)
    if any(indirect_types(module.functions[name]) for name in reached if name in module.functions):
        return NOT_A_KERNEL_FILE
    for site in launches:
        del module.variables[site.variable]
    tools.llvm("llvm-objcopy", f"--add-section={SECTION}={packed(tools, 'ir', str(module))}", output_of(command, source))
    return 0
