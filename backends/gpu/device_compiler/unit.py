"""Compiling one C file: by the user's compiler for the host, and by clang to IR, which the object then carries."""
from __future__ import annotations

import hashlib
import re
import subprocess
import sys
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Optional

import ir
import order
from analysis import addresses_taken
from options import meaningful_options, system_headers
from sites import find_sites
from symbols import name_statics
from tools import Refusal, Tools

SECTION = ".teff_device"
# The suffix that makes a static's name unique in the program, and a symbol of the host's object.
STATIC = re.compile(r"(?P<name>.*)\.teff_[0-9a-f]{16}")


@dataclass
class Unit:
    name: str
    module: ir.Module
    statics: list[str]  # to which the host's source must give symbols
    notes: list[str]  # comments for the link


def source_of(command: list[str]) -> Optional[str]:
    return next((word for word in reversed(command) if word.endswith(".c")), None)


def output_of(command: list[str], source: str) -> Path:
    return Path(command[command.index("-o") + 1] if "-o" in command else f"{Path(source).stem}.o")


def has_host_symbol(name: str) -> bool:
    """Whether the host's code can name it. Teff's own statics differ between the passes."""
    static = STATIC.fullmatch(name)
    own = re.search(r"teff_impl_|_teff_|^__(block|omp)_|_block_invoke", static["name"]) if static else None
    return not static or ("." not in static["name"] and not own)


def read(tools: Tools, source: str, options: list[str]) -> str:
    """gcc lets a variable be called index or y0, if the file includes no header that declares the function."""
    try:
        return tools.read_as_c(source, *options)
    except Refusal as refusal:
        names = re.findall(r"redefinition of '(\w+)' as different kind", str(refusal))
        more = sorted({f"-fno-builtin-{name}" for name in names} - set(options))
        if not more:
            raise
        return read(tools, source, options + more)


def make_unit(tools: Tools, source: str, command: list[str], named: bool = True) -> Unit:
    """Unless the statics are `named`, the host's source can give them no symbols."""
    plain = read(tools, source, [*meaningful_options(command), *system_headers(tools, command)])
    text = tools.optimise(plain, "function(sroa)")
    unit = "teff_" + hashlib.sha256(f"{output_of(command, source).resolve()}\n{text}".encode()).hexdigest()[:16]
    # Each file's types are its own, as when it is compiled apart, so a cast on the way to another file stays harmless.
    module = ir.parse(re.sub(r'(!\{!"Simple C\S* TBAA)"', rf'\1 {unit}"', text))
    module.rename(module.aliases)
    statics = [item for item in (*module.variables.values(), *module.functions.values()) if module.is_local(item.name)]
    needed = addresses_taken(module) | {v.name for v in module.variables.values() if "thread_local" not in v.before}
    # A dot keeps a name from being one of C's. What is private is of clang's own making.
    names = {item.name: "." * (not named or item.before.startswith("private ")) + re.sub(r"[^\w.$]", "_", item.name) +
             f".{unit}" for item in statics}
    exported = [name for name, unique in names.items() if name in needed and has_host_symbol(unique)]
    module.rename(names)
    for name in names.values():
        module.set_linkage(name, "hidden")  # or linking would drop what only the host uses
    notes = [ir.substitute(note, lambda name: f"@{names.get(name, name)}") for note in order.notes(ir.parse(plain))]
    return Unit(unit, module, exported, notes)


def carry(tools: Tools, host_object: Path, kind: str, text: str, *options: str) -> None:
    """Puts a text in a section of the object, where the linker will join it with the other objects'."""
    path = tools.folder / "unit"
    path.write_bytes(zlib.compress(f"{kind}\n{text}".encode("latin-1", "replace")))
    tools.llvm("llvm-objcopy", f"--add-section={SECTION}={path}", *options, host_object)


def carry_unit(tools: Tools, host_object: Path, unit: Unit) -> None:
    symbols = name_statics(tools, unit.module, unit.name, host_object)
    carry(tools, host_object, "ir", "\n".join([str(unit.module), *unit.notes, ""]), *symbols)


def carried(section: bytes) -> Iterator[tuple[str, str]]:
    while section:
        unpacker = zlib.decompressobj()
        kind, text = unpacker.decompress(section).decode("latin-1").split("\n", 1)
        yield kind, text
        section = unpacker.unused_data


def additions_for(unit: Unit) -> Iterator[str]:
    """C that names the statics, and has the linker take from archives what only kernels call."""
    for n, name in enumerate(unit.statics):
        yield (f'#undef {name}\nextern __typeof__({name}) teff_impl_static_{n} __asm__("{name}.{unit.name}") '
               f'__attribute__((alias("{name}"), visibility("hidden")));')
    module = unit.module
    for name in ir.reach((part for site in find_sites(module) for part in site.parts.values()), module.references):
        function, variable = module.functions.get(name), module.variables.get(name)
        declared = (function and function.body is None) or (variable and variable.value is None)
        item = function or variable
        if item and declared and name.isidentifier() and not re.search("extern_weak|thread_local", item.before):
            yield f'__asm__(".globl {name}");' * (not name.startswith(("teff_", "_")))


def compile_for_host(command: list[str], source: str, options: list[str], additions: list[str],
                     errors: Optional[int] = None) -> subprocess.CompletedProcess[bytes]:
    """The file is included from the standard input, so no other file shows in the rules for make."""
    place = command.index(source)
    text = "\n".join([f'#include "{source}"', *additions, ""])
    output = [] if "-o" in command else ["-o", f"{Path(source).stem}.o"]
    return subprocess.run([*command[:place], "-x", "c", "-", *command[place + 1:], *output, *options, "-fno-lto"],
                          input=text.encode(), stderr=errors)


def compile_unit(tools: Tools, command: list[str]) -> int:
    source = source_of(command)
    if not source or "-c" not in command or {"-E", "-S", "-M", "-MM", "-fsyntax-only", "/dev/null"} & set(command):
        return subprocess.run(command).returncode
    try:
        unit = make_unit(tools, source, command)
    except Refusal as refusal:
        return compile_host_only(tools, command, source, refusal)
    quiet = ["-Wno-unknown-warning-option", "-Wno-missing-attributes"]  # only gcc knows the second
    options = [f'-DTEFF_IMPL_SITES="{unit.name}"', *(quiet if unit.statics else [])]
    status = compile_for_host(command, source, options, list(additions_for(unit))).returncode
    if status == 0:
        carry_unit(tools, output_of(command, source), unit)
    return status


def compile_host_only(tools: Tools, command: list[str], source: str, refusal: Refusal) -> int:
    """A file that clang cannot read matters only if it launches, or if a kernel calls into it."""
    done = compile_for_host(command, source, ["-DTEFF_IMPL_HOST_ALONE"], [], subprocess.PIPE)
    if b"teff_impl_needs_clang" in done.stderr:
        raise Refusal(f"{source} launches kernels, so clang must be able to read it, but {refusal}")
    sys.stderr.buffer.write(done.stderr)
    if done.returncode == 0:
        carry(tools, output_of(command, source), "unread", f"{source} is for the host alone, because {refusal}")
    return done.returncode
