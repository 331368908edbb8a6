"""Questions about what a module's code does."""
from __future__ import annotations

import re
from enum import IntEnum
from typing import Iterable, Iterator

from ir import GLOBAL, LOCAL, NAME, Function, Module, names_in, parse_call


class Use(IntEnum):
    READ = 0
    COMPARED = 1
    WRITTEN = 2  # or out of sight, where it may be


DERIVED = re.compile(rf"  (%{NAME}) = (getelementptr|phi|select|bitcast|freeze) ")
LOOKS = re.compile(rf"  %{NAME} = (load|icmp|ptrtoint) ")


class Uses:
    """Follows a global's address through the functions of a module."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self.lines: dict[str, dict[str, list[str]]] = {}

    def lines_with(self, function: Function, value: str) -> list[str]:
        if function.name not in self.lines:
            index: dict[str, list[str]] = self.lines.setdefault(function.name, {})
            for line in function.lines:
                for each in values_in(line.split(" = ", 1)[-1] if line.startswith("  %") else line):
                    index.setdefault(each, []).append(line)
        return self.lines[function.name].get(value, [])

    def of(self, name: str, functions: Iterable[str]) -> Use:
        worst, queue = Use.READ, [(each, f"@{name}") for each in functions if each in self.module.functions]
        seen = set(queue)
        for owner, value in queue:
            for line in self.lines_with(self.module.functions[owner], value):
                use, onward = self.step(owner, value, line)
                worst = max(worst, use)
                queue += set(onward) - seen
                seen.update(onward)
        return worst

    def step(self, owner: str, value: str, line: str) -> tuple[Use, list[tuple[str, str]]]:
        derived, looks, call = DERIVED.match(line), LOOKS.match(line), parse_call(line)
        if derived:
            return Use.READ, [(owner, derived[1])]
        if looks:
            return {"load": Use.READ, "icmp": Use.COMPARED, "ptrtoint": Use.WRITTEN}[looks[1]], []
        if not call:
            return Use.WRITTEN, []
        places = [n for n, argument in enumerate(call.arguments) if value in values_in(argument)]
        callee = self.module.functions.get(call.callee[1:]) if call.callee[0] == "@" else None
        if call.callee.startswith(("@llvm.memcpy", "@llvm.memmove")) and places == [1]:
            return Use.READ, []
        if not callee or not callee.body or callee.types != call.types:
            return Use.WRITTEN, []
        return Use.READ, [(callee.name, callee.parameters[n].rsplit(" ", 1)[-1]) for n in places]


def values_in(text: str) -> set[str]:
    return {match[0] for pattern in (GLOBAL, LOCAL) for match in pattern.finditer(text) if match[1]}


def callees(function: Function) -> Iterator[str]:
    return (call.callee[1:] for call in function.calls() if call.callee[0] == "@")


def operands(function: Function) -> Iterator[str]:
    """The globals that a function names other than to call them."""
    for line in function.lines:
        if "@" in line:
            call = parse_call(line)
            yield from names_in(" ".join(call.arguments) if call else line)


def addresses_taken(module: Module) -> set[str]:
    """The functions that the code or its data point to. A launch's own pointers do not count."""
    named = {name for function in module.definitions() for name in operands(function)}
    for variable in module.variables.values():
        if not re.search(r"\.teff_impl_(site|descriptor)\b|^__block_", variable.name):
            named.update(names_in(variable.value or ""))
    return named & module.functions.keys()


def indirect_types(function: Function) -> set[tuple[str, ...]]:
    return {call.types for call in function.calls() if call.callee[0] == "%"}
