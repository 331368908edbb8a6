"""Which of a program's variables the device needs copies of, and how pointers find them."""
from __future__ import annotations

import re
from typing import Iterable

import ir
from addresses import arguments_of, can_settle, translate
from analysis import BACKWARDS, Use, Uses, passed_to_launches
from layout import layout_of
from sites import Site
from symbols import DEVICES_OWN

OWN_DATA = re.compile(r"teff_impl_|^\.?__block_")


class Variables:
    def __init__(self, whole: ir.Module, hosts: Iterable[str]) -> None:
        """`hosts` are those that the host has under the same name."""
        self.whole = self.module = whole
        self.globals = {name: whole.variables[name] for name in hosts}
        self.kept_by_host: set[str] = set()  # may be written, and have no name there
        self.copied: list[str] = []
        self.settled: set[str] = set()  # globals, and items of launches, whose pointers the library replaces

        uses = Uses(whole)
        self.in_data = {other for name in whole.variables for other in whole.references(name)}
        users: dict[str, set[str]] = {}
        for function in whole.definitions():
            for name in whole.references(function.name):
                users.setdefault(name, set()).add(function.name)
        # A pointer in memory may lead to these, and may lie before those that are offset.
        self.escaped = {name for name, variable in whole.variables.items()
                        if (variable.value or name in self.globals) and "thread_local" not in variable.before
                        and not OWN_DATA.search(name)
                        and (name in self.in_data or uses.escapes(name, users.get(name, ())))}
        self.offset = {name for name in self.escaped if uses.is_offset(name, users.get(name, ()))}
        self.offset.update(other for name, variable in whole.variables.items()
                           if BACKWARDS.search(variable.value or "") for other in whole.references(name))

    def __getitem__(self, name: str) -> ir.Variable:
        return self.whole.variables.get(name) or self.made[name]

    def freeze_unnamed(self, names: Iterable[str]) -> None:
        """If the host's variable cannot be found, a kernel may use only one that nothing writes."""
        uses = Uses(self.whole)
        for variable in (self.whole.variables[name] for name in names if name in self.whole.variables):
            if not variable.constant and variable.name not in self.globals and variable.value:
                variable.constant = (variable.name not in self.in_data and
                                     uses.of(variable.name, self.whole.functions) < Use.WRITTEN)
                if not variable.constant and f"{DEVICES_OWN}.teff_" not in variable.name:
                    self.kept_by_host.add(variable.name)

    def unnamed_arguments(self) -> list[str]:
        unnamed = [name for name in sorted(self.escaped - self.globals.keys()) if not self[name].constant]
        return passed_to_launches(self.whole, unnamed)

    def is_copied(self, name: str, code: list[str]) -> bool:
        """Whether kernels use a copy of the host's variable, and not a constant of their own."""
        variable = self.module.variables[name]
        if not variable.constant or variable.value is None or self.module.references(name):
            return True
        return self.uses.of(name, code) > Use.READ if name in self.globals else self.uses.escapes(name, code)

    def settle(self, launches: list[Site], code: list[str]) -> None:
        module = self.module
        for site in launches:
            item, members = module.functions[site.prefix + "item"], module.types.get(site.arguments, site.arguments)
            nested = any(member != "ptr" and layout_of(module, member).pointers
                         for member in ir.split(members.strip("<>")[1:-1]))
            if can_settle(module, site.arguments, self.uses.ends([(item.name, arguments_of(item))]), nested):
                self.settled.add(item.name)
        for name in set(self.copied) - self.escaped:
            kind = self[name].type
            nested = kind != "ptr" and bool(layout_of(module, kind).pointers)
            if can_settle(module, kind, self.uses.ends_of_global(name, code), nested):
                self.settled.add(name)

    def lower(self, module: ir.Module, needed: Iterable[str], launches: list[Site], code: list[str]) -> None:
        """`module` is the simplified one, and `code` its functions that the launches reach."""
        module.types.update({**self.whole.types, **module.types})
        self.module, self.uses = module, Uses(module)
        self.made = dict(module.variables)  # some by the optimiser
        self.copied = [name for name in needed if name in module.variables and self.is_copied(name, code)]
        self.escaped.update(name for name in self.copied if self.uses.escapes(name, code))
        self.settle(launches, code)
        self.strings = {name for name in self.escaped if self[name].type.endswith(" x i8]")}
        only_literals = all(name in self.strings and self[name].constant for name in self.escaped)
        translate(module, code, self.settled, only_literals)

    def used_by(self, own: Iterable[str], chases: bool, prints: bool) -> dict[str, bool]:
        """The globals of a launch that reaches `own`, each with whether it may be written. One that `chases` loads
        pointers that may lead to any. Printing does too, but only reads strings."""
        named = {name: self.uses.of(name, own) == Use.WRITTEN for name in self.copied if name in own}
        met = self.escaped if chases else self.strings if prints else set()
        return {**named, **{name: chases or named.get(name, False) for name in sorted(met & self.globals.keys())
                            if not self[name].constant}}
