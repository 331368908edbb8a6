"""What a GPU cannot run, and how the user hears of it."""
from __future__ import annotations

import re
from typing import Iterator, Optional

from analysis import callees
from ir import Module, reach
from layout import layout_of
from unit import STATIC

LONG_DOUBLE = re.compile(r"\b(fadd|fsub|fmul|fdiv|frem|fneg|fcmp|fpext|fptrunc|[su]itofp|fpto[su]i|call)\b[^@]*"
                         r"\b(x86_fp80|fp128|ppc_fp128)\b")
INSTRUCTIONS = ((LONG_DOUBLE, "long double arithmetic"),
                (re.compile(r'\bcall(br)? .*\basm (\w+ )*"[^"]'), "inline assembly"),
                (re.compile(r"= alloca .*, i\d+ %"), "a variable-length array, or alloca"),
                (re.compile(r"= ([su](div|rem|itofp) (\w+ )?i128 |fpto[su]i .* to i128)"),
                 "a 128-bit division or conversion"),
                (re.compile(r"^  indirectbr "), "a computed goto"))
KNOWN_AS = {"teff_impl_run": "a launch", "__errno_location": "errno", "__kmpc_fork_call": "#pragma omp parallel",
            "__kmpc_critical": "#pragma omp critical", "__kmpc_global_thread_num": "an OpenMP directive"}
HOST_INTRINSIC = re.compile(r"llvm\.(x86|aarch64|ppc|readcyclecounter|read_register|eh\.)")


def shown(name: str) -> str:
    static = STATIC.fullmatch(name)
    plain = static["name"].lstrip(".").replace("__dot__", ".") if static else name
    return re.sub(r"\.inline$|^teff_impl_(libm|heap)_", "", plain)


def unnamed(name: str) -> str:
    owner, own = [*name.split("."), ""][:2]
    if owner == "compoundliteral":
        return "a compound literal at file scope, which may be written; make it const"
    if own:
        return f"the static variable {own} of {owner}, whose host copy cannot be found; rename it, or make it const"
    return f"the static variable {owner} of a kernel file, which may be written; make that file's kernels static"


def obstacles(module: Module, name: str, kept_by_host: set[str]) -> Iterator[str]:
    """What a function does itself that a GPU cannot. `kept_by_host` has the variables that only the host can reach."""
    function = module.functions[name]
    if not function.body:
        if HOST_INTRINSIC.match(name) or not name.startswith(("llvm.", "teff_impl_service_", "teff_impl_site_",
                                                              "teff_impl_stop")):
            yield ""
        return
    yield from (words for pattern, words in INSTRUCTIONS if any(map(pattern.search, function.lines)))
    for call in function.calls():
        callee = module.functions.get(call.callee[1:]) if call.callee[0] == "@" else None
        if callee and callee.body and callee.types != call.types:
            yield f"a call of {shown(callee.name)} that does not match its definition"
    named = [each for each in module.references(name) if each in module.variables]
    reached = reach(named, lambda each: module.references(each) if each in module.variables else [])
    for variable in filter(None, map(module.variables.get, reached)):
        if "thread_local" in variable.before:
            yield f"the thread-local variable {shown(variable.name)}"
        elif variable.name in kept_by_host:
            yield unnamed(shown(variable.name))
        elif variable.name in named and variable.value is None and layout_of(module, variable.type).size == 0:
            yield f"{variable.name}, whose size no device source gives"


class Limits:
    """Finds what stands in a function's way, in it or in all that it calls."""

    def __init__(self, module: Module, kept_by_host: set[str]) -> None:
        self.module, self.kept_by_host = module, kept_by_host
        self.known: dict[str, list[str]] = {}

    def own(self, name: str) -> list[str]:
        if name not in self.known:
            found = obstacles(self.module, name, self.kept_by_host) if name in self.module.functions else []
            self.known[name] = list(dict.fromkeys(words or KNOWN_AS.get(name, shown(name)) for words in found))
        return self.known[name]

    def callees(self, name: str) -> list[str]:
        return list(callees(self.module.functions[name])) if name in self.module.functions else []


def chain(found: dict[str, Optional[str]], last: str, module: Module) -> list[str]:
    """The user's functions from a kernel down to `last`."""
    names: list[str] = []
    name: Optional[str] = last
    while name:
        own = name.startswith(("teff.", "teff_impl_site_", "_Z")) or "_block_invoke" in name
        if not own and name in module.functions and module.functions[name].body:
            names.insert(0, shown(name))
        name = found[name]
    return names
