"""A pointer to a function is its address on the host, everywhere, and a global lies in a copy that the library keeps.
So the code takes both kinds of address from a table, and a call through a pointer chooses among the functions."""
from __future__ import annotations

import re
from typing import Iterable, Optional

from addresses import MAP
from calls import define, forward, name_of
from expressions import as_instructions
from ir import Call, Function, Module, parse_call, substitute
from limits import shown

TABLE = "teff_addresses"
MAP_WORDS = 4  # with which it starts


def dispatch(module: Module, candidates: Iterable[str]) -> None:
    by_types: dict[tuple[str, ...], list[str]] = {}
    for name in sorted(candidates):
        by_types.setdefault(module.functions[name].types, []).append(name)
    made: dict[tuple[str, ...], str] = {}

    def edit(call: Call) -> Optional[list[Call]]:
        if call.callee[0] != "%":
            return None
        if call.types not in made:
            made[call.types] = f"teff.choose.{len(made)}"
            passed = [f"{kind} %a{n + 2}" for n, kind in enumerate(call.types[1:])]
            body = []
            for n, name in enumerate(by_types.get(call.types, [])):
                body += [f"%is{n} = icmp eq ptr %a1, @{name}", f"br i1 %is{n}, label %call{n}, label %next{n}",
                         f"call{n}:", *forward(call.result, name, passed, str(n)), f"next{n}:"]
            body += ["call void @teff_impl_wild_call(ptr %a0, ptr %a1)", "unreachable"]
            define(module, made[call.types], (call.result, "ptr", "ptr", *call.types[1:]), body)
        site = re.match(r"teff_impl_site_", function.name)
        caller = name_of(module, function, "a kernel" if site else shown(function.name))
        call.callee, call.arguments = f"@{made[call.types]}", [caller, f"ptr {call.callee}", *call.arguments]
        return [call]

    for function in module.definitions():
        function.edit_calls(edit)


def relocate_in(function: Function, places: dict[str, int], loads: dict[str, list[str]]) -> None:
    before: list[str] = []
    used: set[str] = set()

    def replace(name: str) -> Optional[str]:
        if name in places and name not in used:
            used.add(name)
            before.extend(loads[name])
        return f"%teff.at{places[name]}" if name in places else None

    for n, line in enumerate(function.lines):
        call = parse_call(line) if "@" in line else None
        if call:
            call.arguments = [as_instructions(substitute(each, replace), "%teff.at", before) for each in call.arguments]
            function.lines[n] = str(call)
        elif "@" in line:
            function.lines[n] = as_instructions(substitute(line, replace), "%teff.at", before)
    function.prepend(before)


def relocate(module: Module, variables: list[str], functions: list[str], spaces: tuple[int, int]) -> None:
    """`spaces` are the address spaces of the table and of the copies."""
    places = {name: n for n, name in enumerate(variables + functions)}
    table, copies = (f" addrspace({space})" * bool(space) for space in spaces)
    loads = {}
    for name, n in places.items():
        slot = f"ptr{table} getelementptr (i64, ptr{table} @{TABLE}, i64 {MAP_WORDS + n}), align 8"
        loads[name] = [f"  %teff.at{n} = load ptr, {slot}"] if n >= len(variables) or not copies else [
            f"  %teff.at{n}.copy = load ptr{copies}, {slot}",
            f"  %teff.at{n} = addrspacecast ptr{copies} %teff.at{n}.copy to ptr"]
    start = f"addrspacecast (ptr{table} @{TABLE} to ptr)" if table else f"@{TABLE}"
    for function in module.definitions():
        relocate_in(function, places, loads)
        function.lines[:] = (substitute(line, {MAP: start}.get) if MAP in line else line for line in function.lines)
    module.variables.pop(MAP, None)
    for name in variables:
        del module.variables[name]
    words = MAP_WORDS + len(places)
    module.add(f"@{TABLE} = protected{table} externally_initialized global [{words} x i64] zeroinitializer, align 8")
