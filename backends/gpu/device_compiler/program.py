"""From the IR of a program's files to what its kernels reach, in a form that any GPU can run."""
from __future__ import annotations

import copy
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Iterable, Optional

import ir
from addresses import MAP, TO_DEVICE, TO_HOST
from analysis import addresses_taken, callees, indirect_types, operands
from calls import define, forward, lower_convention, lower_maths
from endings import unwind
from limits import Limits, chain, shown, unnamed
from order import unordered
from pointers import dispatch
from services import Services
from sites import Site, find_sites
from tools import Refusal, Tools
from unit import has_host_symbol
from variables import Variables

LIBC = Path(__file__).resolve().parent.parent / "libc"
# What the steps below may come to call.
HELPERS = ["teff_impl_wild_call", "teff_impl_exit", "teff_impl_abort", "teff_impl_start_list", "teff_impl_copy_list",
           TO_DEVICE, TO_HOST]
PRINT = "vfprintf"
ITEM = ("void", "ptr", "ptr", "i32", "ptr")


def read_libc(tools: Tools, source: Path) -> Path:
    """Its definitions are weak, so that a program's own come first."""
    module = ir.parse(tools.read_as_c(source, *tools.teff_flags, "-DTEFF_IMPL_KERNEL_FILE", "-fno-builtin"))
    defined = [*(function.name for function in module.definitions()),
               *(variable.name for variable in module.variables.values() if variable.value)]
    for name in defined:
        if not module.is_local(name):
            module.set_linkage(name, "weak")
    return tools.write(f"libc-{source.stem}.ll", module)


class Program:
    def __init__(self, tools: Tools, units: list[str]) -> None:
        self.tools, self.units = tools, units
        with ThreadPoolExecutor() as pool:
            libc = list(pool.map(lambda source: read_libc(tools, source), sorted(LIBC.glob("*.c"))))
        files = [tools.write(f"unit-{n}.ll", text) for n, text in enumerate(units)]
        self.whole = whole = ir.parse(tools.llvm("llvm-link", "-S", *files, *libc))
        whole.rename(whole.aliases)
        whole.aliases = {}
        self.all_sites = find_sites(whole)
        self.launches = self.distinct([site for site in self.all_sites if site.rank])
        self.by_call = {site.prefix + "call": site for site in self.all_sites if not site.rank}
        self.taken = {name for name in addresses_taken(whole) if self.is_hosts(name)}
        self.variables = Variables(whole, filter(self.is_hosts, whole.variables))
        self.module = whole
        self.candidates: set[str] = set()

    def is_hosts(self, name: str) -> bool:
        """Whether the host has it under the same name."""
        own = name in ("stdout", "stderr", "teff_impl_sites", MAP) or name.startswith(("_NSConcrete", "llvm."))
        return not own and not self.whole.is_local(name) and has_host_symbol(name)

    def distinct(self, sites: list[Site]) -> list[Site]:
        """A macro that repeats its argument repeats a launch's number too."""
        def essence(site: Site) -> str:
            return re.sub(r"[%!#][\w.]+", "", "\n".join(self.whole.functions[site.parts["item"]].lines))

        first: dict[tuple[str, int], Site] = {}
        for site in sites:
            if essence(first.setdefault((site.unit, site.number), site)) != essence(site):
                raise Refusal(f"a macro repeats a launch of {site.name} with arguments of other types; give the macro "
                              "the kernel and the arguments, and launch inside it")
        return list(first.values())

    def with_teams(self, name: str, others: Iterable[str]) -> list[str]:
        return self.by_call[name].roots if name in self.by_call else list(others)

    def reached(self, roots: Iterable[str], module: Optional[ir.Module] = None) -> dict[str, Optional[str]]:
        return ir.reach(roots, lambda name: self.with_teams(name, (module or self.module).references(name)))

    def add_roots(self) -> None:
        """Gives the loops a function for each part of each site, and teams a loop for each of theirs."""
        sites = {f"@{site.variable}": site for site in self.all_sites}
        for site in self.all_sites:
            for part, name in site.parts.items():
                types = ITEM if part == "item" else self.whole.functions[name].types
                passed = ["ptr null"] * (part == "item") + [f"{kind} %a{n}" for n, kind in enumerate(types[1:])]
                define(self.whole, site.prefix + part, types, forward("void", name, passed), "")
        for name in self.by_call:
            self.whole.add(f"declare void @{name}(ptr, ptr, ptr, ptr) convergent nounwind")

        def edit(call: ir.Call) -> Optional[list[ir.Call]]:
            if call.callee != "@teff_impl_team_call":
                return None
            call.callee = f"@{sites[call.arguments.pop(0).rsplit(' ', 1)[-1]].prefix}call"
            return [call]

        for function in self.whole.definitions():
            function.edit_calls(edit)

    def simplify(self) -> None:
        """Inlines and folds, so that only the pointers, globals and calls that matter are left to deal with."""
        self.add_roots()
        lower_maths(self.whole)
        kernels = [root for site in self.launches for root in site.roots]
        while True:
            needed = self.reached([*kernels, *HELPERS, *self.candidates])
            called = {types for name in needed if name in self.whole.functions
                      for types in indirect_types(self.whole.functions[name])}
            found = {name for name in self.taken if self.whole.functions[name].types in called}
            if found <= self.candidates:
                break
            self.candidates |= found
        self.variables.freeze_unnamed(needed)

        module = copy.deepcopy(self.whole)
        module.keep(needed)
        module.target = [line for line in module.target if "datalayout" in line]
        lower_convention(module, {name: shown(name) for name in module.functions})
        self.lowered = module
        public = {*HELPERS, PRINT, *self.taken, *self.variables.globals, *self.variables.kept_by_host}
        for item in (*module.definitions(), *(each for each in module.variables.values() if each.value)):
            kept = item.name in public or item.name.startswith("teff_impl_site_")
            module.set_linkage(item.name, "" if kept else "internal")
        # Or the optimiser would turn one call of the C library into another, which may be gone.
        module.attributes = {name: f'{body} "no-builtins"' for name, body in module.attributes.items()}
        self.module = ir.parse(self.tools.optimise(module, "thinlto-pre-link<O2>"))
        self.module.attributes = {name: body.replace('"no-builtins"', "")
                                  for name, body in self.module.attributes.items()}

    def check(self) -> None:
        """Refuses a kernel that calls what a GPU cannot run. A pointer to such a function fails when called."""
        limits = Limits(self.module, self.variables.kept_by_host)

        def in_the_way(roots: list[str]) -> list[str]:
            called = ir.reach(roots, lambda name: self.with_teams(name, limits.callees(name)))
            return list(dict.fromkeys(words for name in called for words in limits.own(name)))

        lines = [line for site in self.launches for line in self.explain(site, in_the_way(site.roots))]
        lines += (f"a launch's argument -> {unnamed(shown(name))}" for name in self.variables.unnamed_arguments())
        if lines:
            raise Refusal("\n  ".join(["a kernel reaches what a GPU cannot run:", *dict.fromkeys(lines)]))
        self.candidates = {name for name in self.candidates | addresses_taken(self.module)
                           if name in self.module.functions and not in_the_way([name])}

    def warn(self) -> None:
        reached = {name for site in self.launches for name in self.reached(site.roots, self.lowered)}
        for caller, callee in dict.fromkeys(unordered(self.whole, self.units, reached)):
            print(f"teff: warning: in {shown(caller)}, {shown(callee)} changes what another part of its expression "
                  "uses. Compilers differ on which comes first; for the same bits, give each a statement.",
                  file=sys.stderr)

    def explain(self, site: Site, obstacles: list[str]) -> list[str]:
        """The chains of calls, from the code as it was before inlining."""
        if not obstacles:
            return []
        limits, found = Limits(self.lowered, self.variables.kept_by_host), self.reached(site.roots, self.lowered)
        places = {words: next((name for name in found if words in limits.own(name)), None) for words in obstacles}
        return [" -> ".join([*(chain(found, place, self.lowered) if place else [site.name]), words])
                for words, place in places.items()]

    def lower(self) -> None:
        module = self.module
        dispatch(module, self.candidates)
        kernels = [root for site in self.launches for root in site.roots]

        def follow(name: str) -> list[str]:
            """A function that is only pointed to stays on the host, and so does what a copied global points to."""
            if name in module.functions:
                function = module.functions[name]
                return self.with_teams(name, [*callees(function), *(set(operands(function)) & module.variables.keys())])
            inside = [] if name in self.variables.globals else module.references(name)
            return [each for each in inside if each in module.variables]

        needed = ir.reach(kernels, follow)
        code = [name for name in needed if name in module.functions]
        self.sites = [*self.launches, *(site for name, site in self.by_call.items() if name in needed)]
        self.pointed_to = sorted({other for name in code for other in operands(module.functions[name])}
                                 & module.functions.keys())
        self.variables.lower(module, needed, self.launches, code)

        def follow_on_device(name: str) -> list[str]:
            return [] if name in self.variables.copied else follow(name)

        self.uses, self.prints = {}, {}
        for site in self.launches:
            own = ir.reach(site.roots, follow_on_device)
            chases = TO_DEVICE in ir.reach(site.roots, lambda name: [] if name == PRINT else follow_on_device(name))
            self.prints[site.prefix] = "teff_impl_service_log" in own
            self.uses[site.prefix] = self.variables.used_by(own, chases, self.prints[site.prefix])
        needed = ir.reach(kernels, follow)
        self.translates = MAP in needed
        self.recurses = any(name in ir.reach(follow(name), follow) for name in code)

        self.data = copy.deepcopy(ir.Module(module.target, module.types, module.variables))
        module.keep(needed)
        unwind(module, {root for site in self.sites for root in site.roots})
        services = Services(module)
        services.lower()
        self.services = services.source
