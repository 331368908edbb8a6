"""Replaces the instructions that a GPU lacks, or gets wrong in some memory, by calls into the GPU loops' side."""
from __future__ import annotations

import re
from typing import Optional

from calls import define
from ir import Call, Module, first_type, split

SIGNED = {"i8": ("sc", "signed char"), "i16": ("s", "short"), "i32": ("i", "int"), "i64": ("ll", "long long"),
          "float": ("f32", "float"), "double": ("f64", "double")}
UNSIGNED = {"i8": ("uc", "unsigned char"), "i16": ("us", "unsigned short"), "i32": ("ui", "unsigned"),
            "i64": ("ull", "unsigned long long")}
OPERATIONS = {"xchg": "exchange", "add": "add", "fadd": "add", "sub": "sub", "fsub": "sub", "and": "fetch_and",
              "or": "fetch_or", "xor": "fetch_xor", "min": "min", "max": "max", "umin": "min", "umax": "max",
              "fmin": "min", "fmax": "max", "cmpxchg": "compare_exchange"}
ORDER = r"(?: syncscope\(.*?\))? (?:unordered|monotonic|acquire|release|acq_rel|seq_cst)"
ATOMIC = re.compile(r"(  (?:\S+ = )?)(atomicrmw|cmpxchg|load atomic|store atomic|fence)(?: weak| volatile)*"
                    rf"(?: (.*?))??((?:{ORDER})+)(, align \d+)?(?:, !.*)?")
FENCE = "  call void @teff_impl_service_fence()"


class Services:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.source: list[str] = []  # the lines of C++ that define them

    def declare(self, name: str, types: tuple[str, ...]) -> None:
        if name not in self.module.functions:
            self.module.add(f"declare {types[0]} @{name}({', '.join(types[1:])})")

    def atomic(self, operation: str, kind: str) -> str:
        """A function of the cell and two operands, with the instruction's result."""
        name, word = f"teff.{operation}.{kind}", "i64" if kind == "ptr" else kind
        if name in self.module.functions:
            return name
        service = f"teff_impl_service_{operation}_{kind}"
        suffix, c_type = (UNSIGNED if operation[0] == "u" else SIGNED)[word]
        operands = "p, v, w" if operation == "cmpxchg" else "p, v"
        self.source.append(f"TEFF_IMPL_ATOMIC_SERVICE({service}, {c_type}, "
                           f"teff_impl_atomic_{OPERATIONS[operation]}_{suffix}({operands}))")
        self.declare(service, (word, "ptr", word, word))
        to_word, from_word = ("ptrtoint", "inttoptr") if kind == "ptr" else ("bitcast", "bitcast")
        body = [f"%v = {to_word} {kind} %a1 to {word}", f"%w = {to_word} {kind} %a2 to {word}",
                f"%word = call {word} @{service}(ptr %a0, {word} %v, {word} %w)",
                f"%held = {from_word} {word} %word to {kind}"]
        result = f"{{ {kind}, i1 }}" if operation == "cmpxchg" else kind
        if operation == "cmpxchg":
            body += [f"%same = icmp eq {word} %word, %v", f"%half = insertvalue {result} undef, {kind} %held, 0",
                     f"%both = insertvalue {result} %half, i1 %same, 1", f"ret {result} %both"]
        define(self.module, name, (result, "ptr", kind, kind), body + [f"ret {kind} %held"] * (result == kind))
        return name

    def lower_atomic(self, line: str) -> list[str]:
        match = ATOMIC.fullmatch(line) if re.search("atomic|cmpxchg|fence", line) else None
        if not match:
            return [line]
        assigned, instruction, operands, order = match.group(1, 2, 3, 4)
        fences = [FENCE] * bool(re.search("acq|rel|seq", order))
        self.declare("teff_impl_service_fence", ("void",))
        if instruction == "fence":
            return fences
        if instruction.endswith(" atomic"):
            return [*fences, f"{assigned}{instruction.split()[0]} volatile {operands}{match[5]}", *fences]
        operation, operands = operands.split(" ", 1) if instruction == "atomicrmw" else (instruction, operands)
        arguments = split(operands)
        kind = first_type(arguments[1])
        name = self.atomic(operation, kind)
        call = Call(assigned, "", self.module.functions[name].types[0], None, f"@{name}", (arguments * 2)[:2] +
                    arguments[-1:], "")
        return [*fences, str(call), *fences]

    def lower_call(self, call: Call) -> Optional[list[Call]]:
        if re.fullmatch(r"@llvm\.sqrt\.f(32|64)", call.callee):
            call.callee, call.after = f"@teff_impl_service_sqrt_{call.callee[-3:]}", ""
            self.declare(call.callee[1:], call.types)
            return [call]
        # No array of variable length is left, and a GPU cannot prefetch as the host does.
        return [] if call.callee.startswith(("@llvm.stackrestore", "@llvm.prefetch", "@llvm.lifetime")) else None

    def lower(self) -> None:
        for function in self.module.definitions():
            function.edit_calls(self.lower_call)
            lines = [re.sub(r"(?:tail )?call ptr @llvm\.stacksave.*", "bitcast ptr null to ptr", each)
                     for line in function.lines for each in self.lower_atomic(line)]
            # Only in the entry block does an array get a fixed place in the frame. Each needs a name to be moved.
            late = next((n for n, line in enumerate(lines) if n and not line.startswith(" ")), len(lines))
            moved = []
            for n in range(late, len(lines)):
                name, alloca, rest = lines[n].partition(" = alloca ")
                if alloca:
                    moved.append(f"  %teff.early{n}{alloca}{rest}")
                    lines[n] = f"{name} = bitcast ptr %teff.early{n} to ptr"
            function.body = lines
            function.prepend(moved)
