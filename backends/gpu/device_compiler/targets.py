"""Joins a program's kernels with the GPU loops, and compiles both for one vendor."""
from __future__ import annotations

import copy
import importlib
import re
import sys
from pathlib import Path
from typing import Optional, Sequence

import ir
from pointers import TABLE, relocate
from program import Program
from sites import KINDS, Site
from tools import Tools, run

BIND = "teff_bind"
IR = ("-S", "-emit-llvm", "-O2", "-Xclang", "-disable-llvm-passes", "-o", "-", "-std=c++17", "-w", "-ffp-contract=off",
      "-fno-math-errno", "-fno-strict-aliasing", "-DTEFF_IMPL_KERNEL_FILE")


def entry_name(site: Site) -> str:
    return re.sub(r"\W", "_", f"{site.name}_{site.prefix[:-1].replace('impl_site_', '')}")


def loops_source(program: Program) -> str:
    lines = ["#include <teff/gpu/sites.h>", *program.services]
    for site in program.sites:
        lines += [f"TEFF_IMPL_DECLARE_SITE({site.prefix}, {site.value_bytes}, {site.value_alignment}, "
                  f"{site.argument_bytes}, {site.argument_alignment})",
                  f"TEFF_IMPL_{site.level}{KINDS[site.kind]}_SITE({site.prefix}, {site.rank})"]
    return "\n".join([*lines, ""])


def name_entries(loops: str, program: Program, starts: str) -> str:
    """Gives each __global__ function, whose name is mangled, a plain and public one."""
    wanted = {f"{site.prefix}item": entry_name(site) for site in program.launches}
    wanted["teff_impl_bind_kernel"] = BIND
    names = {}
    for name in re.findall(rf"^define [^@]*@({starts}[\w.]*)\(", loops, re.M):
        names.update({name: plain for mark, plain in wanted.items() if mark in name})
    loops = re.sub(rf"^define (?:{ir.LINKAGE.pattern})*([^@]*@({ir.NAME})\()",
                   lambda match: f"define protected {match[1]}" if match[2] in names else match[0], loops, flags=re.M)
    return ir.substitute(re.sub(r"(?m)^\$.*|,? comdat(\(.*?\))?", "", loops),
                         lambda name: f"@{names[name]}" if name in names else None)


class Target:
    entries = r"_ZL\d+teff_impl_(?:for|reduce|exact|scan|array|teams|league|bind)_kernel"
    spaces = (4, 1)  # of the table, and of the data
    stack_space = 0
    # LLVM 15 infers address spaces wrongly for a phi that one switch reaches twice.
    optimisation = ("default<O3>,function(break-crit-edges)", "-inline-threshold=1000")
    magic = 0  # of the wrapper around the code
    architectures: Sequence[str] = ()  # for the library to compare with the GPU's

    def __init__(self, tools: Tools, program: Program) -> None:
        self.tools, self.program, self.settings = tools, program, tools.settings
        self.source = tools.write("loops.cpp", loops_source(program))

    def build(self) -> Path:
        raise NotImplementedError

    def retarget(self, loops: str) -> ir.Module:
        module = copy.deepcopy(self.program.module)
        module.target = re.findall(r"^target .*", loops, re.M)
        processor = re.findall(r'"target-cpu"="[^"]*"(?: "target-features"="[^"]*")?', loops)[0]
        module.attributes = {name: f"{body} {processor}" for name, body in module.attributes.items()}
        relocate(module, self.program.variables.copied, self.program.pointed_to, self.spaces)
        own = [item.name for item in (*module.definitions(), *module.variables.values())
               if not item.name.startswith("teff_impl_site_") and item.name != TABLE]
        for name in own:
            module.set_linkage(name, "internal")
        # Under its own name, a function such as floor might be called for the instruction that it consists of.
        names = {name: re.sub(r"[^\w$]", "_", f"c{n}_{name}") for n, name in enumerate(own)}
        module.rename(names)
        if self.spaces[1]:
            self.move_constants(module)
        for function in module.definitions() if self.stack_space else []:
            function.lines[:] = (each for n, line in enumerate(function.lines) for each in self.move_to_stack(n, line))
        return module

    def move_constants(self, module: ir.Module) -> None:
        space = f"addrspace({self.spaces[1]})"
        moved = module.variables.keys() - {TABLE}

        def replace(name: str) -> Optional[str]:
            return f"addrspacecast (ptr {space} @{name} to ptr)" if name in moved else None

        for variable in (module.variables[name] for name in moved):
            variable.before, variable.value = f"{variable.before}{space} ", ir.substitute(variable.value or "", replace)
        for function in module.definitions():
            function.lines[:] = (ir.substitute(line, replace) for line in function.lines)

    def move_to_stack(self, number: int, line: str) -> list[str]:
        name, alloca, rest = line.partition(" = alloca ")
        space = f"addrspace({self.stack_space})"
        return [f"  %teff.stack{number}{alloca}{rest}, {space}",
                f"{name} = addrspacecast ptr {space} %teff.stack{number} to ptr"] if alloca else [line]

    def join(self, name: str, *compiler: object) -> Path:
        """Compiles the loops with `compiler`, and optimises them together with the kernels."""
        loops = run(*map(str, compiler), *IR, *self.tools.teff_flags, self.source)
        files = (self.tools.write(f"{name}-loops.ll", name_entries(loops, self.program, self.entries)),
                 self.tools.write(f"{name}-kernels.ll", self.retarget(loops)))
        public = ",".join([*map(entry_name, self.program.launches), BIND, TABLE])
        passes, *options = self.optimisation
        joined = self.tools.optimise(self.tools.llvm("llvm-link", "-S", *files), f"internalize,globaldce,{passes}",
                                     f"-internalize-public-api-list={public}", *options)
        return self.tools.write(f"{name}.ll", joined)


def choose(tools: Tools, program: Program) -> Target:
    """Each vendor's folder has a device_target.py, whose class Vendor is a Target."""
    sys.path.append(str(Path(__file__).resolve().parents[2] / tools.settings.vendor))
    target: Target = importlib.import_module("device_target").Vendor(tools, program)
    return target
