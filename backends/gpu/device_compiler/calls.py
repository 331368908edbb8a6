"""Frees the IR of the host's calling convention, which no GPU follows."""
from __future__ import annotations

import re
from typing import Optional

from ir import LOCAL, Call, Function, Module, end_of_group, first_type, split
from layout import layout_of

HOST_ATTRIBUTE = re.compile(r'"(target-cpu|target-features|tune-cpu|min-legal-vector-width|frame-pointer|'
                            r'stack-protector-buffer-size|no-builtin[^"]*)"(="[^"]*")?|\buwtable(\(\w+\))?|'
                            r"\b(ssp\w*|optnone|optsize|minsize|nobuiltin)\b")
PASSING = re.compile(r' (byval|sret)\(|"[^"]*"| (?:signext|zeroext|inreg)\b')
# The attributes of the functions that the device compiler writes.
OWN = "#9000"
LISTS = {"@llvm.va_start": "@teff_impl_start_list", "@llvm.va_copy": "@teff_impl_copy_list"}
ENDINGS = {"@exit": "exit", "@_exit": "exit", "@_Exit": "exit", "@quick_exit": "exit", "@abort": "abort"}


def define(module: Module, name: str, types: tuple[str, ...], body: list[str], linkage: str = "internal") -> None:
    """Adds a function that is always inlined. Its parameters are %a0, %a1 and so on."""
    parameters = [f"{kind} %a{n}" for n, kind in enumerate(types[1:])]
    lines = [line if line.endswith(":") else f"  {line}" for line in ["entry:", *body]]
    module.functions[name] = Function(name, f"{linkage} {types[0]}".strip(), parameters, f" {OWN}", lines)
    module.attributes[OWN] = "alwaysinline convergent nounwind"


def forward(result: str, callee: str, arguments: list[str], label: str = "") -> list[str]:
    call = f"call {result} @{callee}({', '.join(arguments)})"
    return [call, "ret void"] if result == "void" else [f"%result{label} = {call}", f"ret {result} %result{label}"]


def name_of(module: Module, function: Function, shown: str) -> str:
    """An operand that points to a function's name, for messages."""
    name = f".name.{function.name}"
    module.add(f'@{name} = private constant [{len(shown) + 1} x i8] c"{shown}\\00"')
    return f"ptr @{name}"


def without_passing(text: str) -> str:
    kept, start = "", 0
    for match in PASSING.finditer(text):
        if match[0][0] == " ":
            kept += text[start:match.start()]
            start = end_of_group(text, match.end() - 1) if match[1] else match.end()
    return kept + text[start:]


def copy_structs(module: Module, function: Function) -> None:
    """A struct that was passed on the stack becomes a pointer, from which the callee makes its own copy."""
    for n, parameter in enumerate(function.parameters):
        start = parameter.find(" byval(")
        if start >= 0 and function.body:
            kind = parameter[start + 7:end_of_group(parameter, start + 6) - 1]
            given, copy, layout = parameter.rsplit(" ", 1)[-1], f"%teff.copy{n}", layout_of(module, kind)
            alignment = max(map(int, re.findall(r"\balign (\d+)", parameter)), default=layout.alignment)
            function.body = [LOCAL.sub(lambda m: copy if m[0] == given else m[0], line) for line in function.body]
            function.prepend([f"  {copy} = alloca {kind}, align {alignment}",
                              f"  call void @llvm.memcpy.p0.p0.i64(ptr align {alignment} {copy}, "
                              f"ptr align {layout.alignment} {given}, i64 {layout.size}, i1 false)"])


def pack_variable_arguments(module: Module, call: Call, fixed: int) -> None:
    """Leads the call through a function that stores them as words, and passes a pointer to those."""
    types = call.types[1:]
    words = [-(-layout_of(module, kind).size // 8) for kind in types[fixed:]]
    body = [f"%words = alloca [{sum(words) or 1} x i64], align 16"]
    for n, kind in enumerate(types[fixed:]):
        body += [f"%word{n} = getelementptr i64, ptr %words, i64 {sum(words[:n])}",
                 f"store {kind} %a{fixed + n + 1}, ptr %word{n}, align 8"]
    passed = [*(f"{kind} %a{n + 1}" for n, kind in enumerate(types[:fixed])), "ptr %words"]
    name = f"teff.pack.{len(module.functions)}"
    if call.callee[0] == "@":
        body += forward(call.result, call.callee[1:], passed)
    else:
        body += (line.replace("@%", "%") for line in forward(call.result, "%a0", passed))
    define(module, name, (call.result, "ptr", *types), body)
    call.arguments.insert(0, f"ptr {call.callee if call.callee[0] == '%' else 'null'}")
    call.callee = f"@{name}"


def lower_calls(module: Module, function: Function, variadic: set[str], shown: str) -> None:
    def edit(call: Call) -> Optional[list[Call]]:
        stem = re.sub(r"(\.p0)+$", "", call.callee)
        if stem == "@llvm.va_end":
            return []
        if stem in LISTS:
            call.callee = LISTS[stem]
            call.arguments += ["ptr %teff.words"] * (stem == "@llvm.va_start")
        elif call.callee in ENDINGS and not module.functions[call.callee[1:]].body:
            status = call.arguments[:ENDINGS[call.callee] == "exit"]
            caller = name_of(module, function, shown)
            return [Call("  ", "", "void", None, f"@teff_impl_{ENDINGS[call.callee]}", [caller, *status], "")]
        elif call.fixed is not None and (call.callee[1:] in variadic or call.fixed < len(call.arguments)):
            callee = module.functions.get(call.callee[1:]) if call.callee[1:] in variadic else None
            pack_variable_arguments(module, call, len(callee.parameters) - 1 if callee else call.fixed)
        elif call.fixed is None:
            return None
        return [call]  # a call without a prototype needs only to lose its "..."

    function.edit_calls(edit)


def lower_convention(module: Module, shown: dict[str, str]) -> None:
    module.attributes = {name: HOST_ATTRIBUTE.sub("", body) + " nounwind" for name, body in module.attributes.items()}
    if "llvm.memcpy.p0.p0.i64" not in module.functions:
        module.add("declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)")
    variadic = {function.name for function in module.definitions() if function.parameters[-1:] == ["..."]}
    for function in module.functions.values():
        copy_structs(module, function)
        function.before = without_passing(f" {function.before}").strip()
        function.parameters = [without_passing(parameter) for parameter in function.parameters]
        function.lines[:] = (without_passing(line) if "call " in line else line for line in function.lines)
        if function.parameters[-1:] == ["..."] and not function.name.startswith("llvm."):
            function.parameters[-1] = "ptr %teff.words"
    for function in module.definitions():
        lower_calls(module, function, variadic, shown.get(function.name, function.name))


def lower_maths(module: Module) -> None:
    """Calls the C library where a GPU has no instruction, or an inexact one."""
    def edit(call: Call) -> Optional[list[Call]]:
        match = re.fullmatch(r"@llvm\.(\w+?)(?:\.i\d+)?\.f(32|64)(?:\.i32)?", call.callee)
        if not match or match[1] in ("fabs", "copysign", "sqrt", "fma", "floor", "ceil", "trunc", "rint", "round"):
            return None
        library = module.functions.get(match[1] + "f" * (match[2] == "32"))
        if library and library.body and library.types == call.types and library is not function:
            call.callee, call.after = f"@{library.name}", ""
        return [call]

    for function in module.definitions():
        function.edit_calls(edit)
        for n, line in enumerate(function.lines):
            match = re.match(r"(  \S+ = )frem (?:\w+ )*?(float|double) (.*)", line)
            if match:
                x, y = split(match[3])[:2]
                kind = first_type(match[2])
                function.lines[n] = f"{match[1]}call {kind} @fmod{'f' * (kind == 'float')}({kind} {x}, {kind} {y})"
