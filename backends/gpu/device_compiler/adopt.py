"""Lets device sources call into a kernel file, which the GPU compiler has built."""
from __future__ import annotations

import ir
from analysis import Uses, indirect_types
from sites import find_sites
from tools import Refusal, Tools
from unit import SECTION, make_unit, output_of, packed, source_of

NOT_A_KERNEL_FILE = 3


def passes_a_global(module: ir.Module) -> bool:
    uses = Uses(module)
    packed = [(function.name, line.split()[0]) for function in module.definitions() for line in function.lines
              if line.startswith("  %teff_impl_packed") and " = alloca " in line]
    stores = {line for _, line in uses.ends(packed) if line.startswith("  store ")}
    return any(line in stores for name in module.variables for _, line in uses.ends_of_global(name, module.functions))


def adopt(tools: Tools, command: list[str]) -> int:
    """`command` would compile the file as a device source, which it must be if kernels would get a host's address."""
    source = source_of(command)
    assert source
    try:
        _, module, _ = make_unit(tools, source, command, named=False)
    except Refusal:
        return 0  # it is in the GPU compiler's own language
    launches = [site for site in find_sites(module) if site.rank]
    reached = ir.reach((name for site in launches for name in site.parts.values()), module.references)
    calls_pointers = any(indirect_types(module.functions[name]) for name in reached if name in module.functions)
    if calls_pointers or passes_a_global(module):
        return NOT_A_KERNEL_FILE
    for site in launches:
        del module.variables[site.variable]
    tools.llvm("llvm-objcopy", f"--add-section={SECTION}={packed(tools, 'ir', str(module))}", output_of(command, source))
    return 0
