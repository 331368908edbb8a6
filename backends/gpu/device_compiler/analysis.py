"""Questions about what a module's code does."""
from __future__ import annotations

import re
from enum import IntEnum
from typing import Iterable, Iterator, Optional

from ir import GLOBAL, LOCAL, NAME, Call, Function, Module, names_in, parse_call, split


class Use(IntEnum):
    READ = 0
    COMPARED = 1
    WRITTEN = 2  # or out of sight, where it may be


DERIVED = re.compile(rf"  (%{NAME}) = (getelementptr|phi|select|bitcast|freeze) ")
LOOKS = re.compile(rf"  %{NAME} = (load|icmp) ")
BACKWARDS = re.compile(r"getelementptr .*, i\d+ (-\d|%idx\.neg)")
HANDED_ON = re.compile(rf"  (ret|%{NAME} = (insertvalue|insertelement|ptrtoint)) ")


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

    def ends(self, starts: Iterable[tuple[str, str]], met: Optional[list[str]] = None) -> Iterator[tuple[str, str]]:
        """Each line that does more with an address than pass it on, and the address's name there. `starts` has
        functions, and a value in each. Every line on the way is added to `met`."""
        queue = list(starts)
        seen = set(queue)
        for owner, value in queue:
            for line in self.lines_with(self.module.functions[owner], value):
                onward = self.onward(owner, value, line)
                if met is not None:
                    met.append(line)
                if not onward:
                    yield value, line
                queue += set(onward) - seen
                seen.update(onward)

    def onward(self, owner: str, value: str, line: str) -> list[tuple[str, str]]:
        derived, call = DERIVED.match(line), parse_call(line)
        if derived:
            return [(owner, derived[1])]
        callee = self.module.functions.get(call.callee[1:]) if call and call.callee[0] == "@" else None
        if not call or not callee or not callee.body or callee.types != call.types:
            return []
        return [(callee.name, callee.parameters[n].rsplit(" ", 1)[-1]) for n in places_of(value, call)]

    def ends_of_global(self, name: str, functions: Iterable[str]) -> Iterator[tuple[str, str]]:
        return self.ends((each, f"@{name}") for each in functions if each in self.module.functions)

    def of(self, name: str, functions: Iterable[str]) -> Use:
        return max((use_in(*end) for end in self.ends_of_global(name, functions)), default=Use.READ)

    def escapes(self, name: str, functions: Iterable[str]) -> bool:
        """Whether the address may come to lie in memory."""
        for value, line in self.ends_of_global(name, functions):
            call = parse_call(line)
            stored = line.startswith("  store ") and value in values_in(split(line)[0])
            callee = self.module.functions.get(call.callee[1:]) if call else None
            if stored or HANDED_ON.match(line) or (call and (not callee or callee.body)):
                return True
        return False

    def is_offset(self, name: str, functions: Iterable[str]) -> bool:
        """Whether the code makes a pointer to before it, so as to count from 1."""
        seen: list[str] = []
        list(self.ends(((each, f"@{name}") for each in functions), seen))
        return any(map(BACKWARDS.search, seen))


def places_of(value: str, call: Call) -> list[int]:
    return [n for n, argument in enumerate(call.arguments) if value in values_in(argument)]


def use_in(value: str, line: str) -> Use:
    looks, call = LOOKS.match(line), parse_call(line)
    if looks:
        return Use.READ if looks[1] == "load" else Use.COMPARED
    copies = call and call.callee.startswith(("@llvm.memcpy", "@llvm.memmove")) and places_of(value, call) == [1]
    return Use.READ if copies else Use.WRITTEN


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


def passed_to_launches(module: Module, variables: Iterable[str]) -> list[str]:
    """Those of the variables whose addresses are arguments of a launch, as it is written."""
    uses = Uses(module)
    packed = [(function.name, line.split()[0]) for function in module.definitions() for line in function.lines
              if line.startswith("  %teff_impl_packed") and " = alloca " in line]
    stores = {line for _, line in uses.ends(packed) if line.startswith("  store ")}
    return [name for name in variables
            if any(line in stores for _, line in uses.ends_of_global(name, module.functions))]
