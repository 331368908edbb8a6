"""Finds expressions such as f(draw(&s), draw(&s)), whose parts gcc and clang may evaluate in opposite orders."""
from __future__ import annotations

import functools
import re
from typing import Iterator

from analysis import Uses, values_in
from ir import Function, Module, parse_call, reach, split

MARK = "; unordered "
UNORDERED = re.compile(r"  (store|\S+ = (f?(add|sub|mul)|[fsu]div|[fi]cmp|xor|getelementptr)) ")


def sharing(function: Function) -> Iterator[tuple[str, int]]:
    """Callees, and places of a pointer that another operand's callee gets too. Variables must still be in memory."""
    made = dict(line.strip().split(" = ", 1) for line in function.lines if line.startswith("  %") and " = " in line)

    def spelt(value: str) -> str:
        line = made.get(value, value)
        return value if line.startswith(("alloca", "call")) else re.sub(r"%[\w.]+", lambda m: spelt_once(m[0]), line)

    def spelt_once(value: str) -> str:
        return spelt(value) if made.get(value, "").startswith(("load", "getelementptr")) else value

    @functools.cache
    def pointers(argument: str) -> dict[str, tuple[str, int]]:
        steps = reach(values_in(argument), lambda value: values_in(made.get(value, "")))
        calls = filter(None, (parse_call(f"  {made[step]}") for step in steps if step in made))
        return {spelt_once(each.rsplit(" ", 1)[-1]): (call.callee[1:], n) for call in calls if call.callee[0] == "@"
                for n, each in enumerate(call.arguments) if each.startswith("ptr ")}

    for line in function.lines:
        call = parse_call(line)
        operands = call.arguments if call else split(line.split(" = ")[-1]) if UNORDERED.match(line) else []
        given = [pointers(operand) for operand in operands] if len(operands) > 1 else []
        for n, first in enumerate(given):
            yield from (each[key] for second in given[:n] for key in first.keys() & second.keys()
                        for each in (first, second))


def notes(module: Module) -> list[str]:
    return sorted({f"{MARK}@{function.name} @{callee} {place}" for function in module.definitions()
                   for callee, place in sharing(function)})


def unordered(module: Module, units: list[str], reached: set[str]) -> Iterator[tuple[str, str]]:
    """The callers that kernels reach, each with a callee that writes through the shared pointer."""
    uses = Uses(module)
    for caller, callee, place in re.findall(rf"(?m)^{MARK}@(\S+) @(\S+) (\d+)", "\n".join(units)):
        function = module.functions.get(callee)
        if caller in reached and function and function.body and int(place) < len(function.parameters):
            ends = uses.ends([(callee, function.parameters[int(place)].rsplit(" ", 1)[-1])])
            if any(line.startswith("  store ") and value in values_in(line.split(", ptr ", 1)[-1])
                   for value, line in ends):
                yield caller, callee
