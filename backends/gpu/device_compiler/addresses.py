"""In memory, a pointer to a global is the host's. A kernel that loads one is led to the device's copy, and one that it
stores is led back, so that data on the heap may point to globals and both sides may compare such pointers."""
from __future__ import annotations

import re
from typing import Iterable

from analysis import Uses, values_in
from expressions import as_instructions
from ir import NAME, Function, Module, split
from layout import hides_pointers

MAP, TO_DEVICE, TO_HOST = "teff_impl_map", "teff_impl_to_device", "teff_impl_to_host"
ENTERS = re.compile(rf"  (%{NAME}) = ((?:load (?:volatile |atomic )*ptr, |inttoptr i64 )(.*))")
LEAVES = re.compile(rf"(  store (?:volatile |atomic )*|  %{NAME} = ptrtoint )ptr (.*)")
OFFSET = re.compile(rf"  (%{NAME}) = getelementptr (.*)")
# An access that cannot be to a string.
WORDS = re.compile(rf"  (%{NAME} = load|store) (?!i8\b)(ptr|i\d+|float|double)\b")


def arguments_of(item: Function) -> str:
    return item.parameters[-1].rsplit(" ", 1)[-1]


def can_settle(module: Module, kind: str, ends: Iterable[tuple[str, str]], nested: bool) -> bool:
    """Whether the library can replace the pointers in a value of the type: it knows of them all, and kernels copy them
    nowhere. A struct of one pointer is copied as an integer, which matters if the pointers are `nested`."""
    lines = [line for _, line in ends]
    integers = {line for line in lines if nested and " = load i64" in line}
    copied = any(f"  store i64 {line.split()[0]}," in "\n".join(function.lines) for function in module.definitions()
                 for line in integers.intersection(function.lines))
    hidden = hides_pointers(module, kind) and any(" = load ptr" in line for line in lines)
    return all(" = load " in line for line in lines) and not hidden and not copied


class Translator:
    def __init__(self, module: Module, settled: set[str], only_strings: bool) -> None:
        """`settled` has the globals, and the items of launches, in which the library replaces the pointers itself."""
        self.settled, self.only_strings, self.uses = {f"@{name}" for name in settled}, only_strings, Uses(module)

    def settled_in(self, function: Function) -> set[str]:
        settled = set(self.settled)
        if f"@{function.name}" in settled:
            settled.add(arguments_of(function))
        for match in filter(None, map(OFFSET.match, function.lines)):
            if values_in(split(match[2])[1]) & settled:
                settled.add(match[1])
        return settled

    def may_be_global(self, function: Function, value: str) -> bool:
        return not self.only_strings or not all(WORDS.match(line) and name not in values_in(split(line)[0])
                                                for name, line in self.uses.ends([(function.name, value)]))

    def translated(self, function: Function) -> list[str]:
        settled, lines = self.settled_in(function), []
        for n, line in enumerate(function.lines):
            enters, leaves = ENTERS.fullmatch(line), LEAVES.fullmatch(line)
            if enters and not values_in(split(enters[3])[0]) & settled and self.may_be_global(function, enters[1]):
                lines += [f"  %teff.met{n} = {enters[2]}", f"  {enters[1]} = call ptr @{TO_DEVICE}(ptr %teff.met{n})"]
            elif leaves and not leaves[2].startswith("null"):
                value = split(leaves[2])[0] if "store" in leaves[1] else leaves[2].rsplit(" to ", 1)[0]
                lines += [f"  %teff.met{n} = call ptr @{TO_HOST}(ptr {value})",
                          f"{leaves[1]}ptr %teff.met{n}{leaves[2][len(value):]}"]
            else:
                lines.append(line)
        return lines


def translate(module: Module, code: Iterable[str], settled: set[str], only_strings: bool) -> None:
    functions = [module.functions[name] for name in code if module.functions[name].body]
    for function in functions:
        before: list[str] = []
        function.lines[:] = (as_instructions(line, "ptrtoint (", before, "%teff.number") for line in function.lines)
        function.prepend(before)
    translator = Translator(module, settled, only_strings)
    for function, body in [(function, translator.translated(function)) for function in functions]:
        function.body = body
