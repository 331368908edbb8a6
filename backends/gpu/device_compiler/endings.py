"""Ends an item at exit, abort or a failed assertion. Ending the thread instead would leave its block's reduction or
scan waiting, so each function on the way sets a flag and returns."""
from __future__ import annotations

import re

from analysis import callees
from ir import NAME, Function, Module, parse_call, reach

STOP = "teff_impl_stop"


def return_when_stopped(function: Function, stopping: set[str], is_root: bool) -> None:
    lines: list[str] = []
    last_piece: dict[str, str] = {}
    # An entry block without a label takes the number after the parameters'.
    label = str(sum(each.rsplit(" ", 1)[-1][1:].isdigit() for each in function.parameters))
    for n, line in enumerate(function.lines):
        labelled, call = re.match(rf"({NAME}):", line), parse_call(line)
        label = labelled[1] if labelled else label
        if not call or call.callee[0] != "@" or call.callee[1:] not in stopping:
            lines.append(line)
            continue
        call.arguments.append("ptr %teff.stopped")
        call.flags, call.after = "fastcc " * ("fastcc" in call.flags), ""
        lines += ["  store i1 true, ptr %teff.stopped" if call.callee[1:] == STOP else str(call),
                  f"  %teff.has{n} = load i1, ptr %teff.stopped",
                  f"  br i1 %teff.has{n}, label %teff.leave, label %teff.on{n}", f"teff.on{n}:"]
        last_piece[label] = f"teff.on{n}"
    result = function.types[0]
    lines += ["teff.leave:", "  ret void" if result == "void" else f"  ret {result} zeroinitializer"]
    function.body = [re.sub(rf", %({NAME}) \]", lambda match: f", %{last_piece.get(match[1], match[1])} ]", line)
                     if " = phi " in line else line for line in lines]
    if is_root:
        function.prepend(["  %teff.stopped = alloca i1", "  store i1 false, ptr %teff.stopped"])
    else:
        # What the optimiser found out about the result holds no longer.
        linkage = "internal " + "fastcc " * ("fastcc" in function.before)
        function.before = linkage + result
        function.parameters = [*(re.sub(r" returned\b", "", each) for each in function.parameters), "ptr %teff.stopped"]


def unwind(module: Module, roots: set[str]) -> None:
    callers: dict[str, list[str]] = {}
    for function in module.definitions():
        for name in callees(function):
            callers.setdefault(name, []).append(function.name)
    stopping = set(reach([STOP], lambda name: callers.get(name, [])))
    for name in stopping - {STOP}:
        return_when_stopped(module.functions[name], stopping - roots, name in roots)
    module.functions.pop(STOP, None)
    module.attributes = {name: re.sub(r"\bnoreturn\b", "", body) for name, body in module.attributes.items()}
