"""Compiling one C file: by the user's compiler for the host, and by clang to IR, which the object then carries."""
from __future__ import annotations

import hashlib
import os
import re
import subprocess
import sys
import zlib
from pathlib import Path
from typing import Iterator, Optional

import ir
from analysis import addresses_taken
from tools import Refusal, Tools

SECTION = ".teff_device"
# The options that change what a file means. The rest are the host compiler's business.
WITH_ARGUMENT = ("-D", "-U", "-I", "-include", "-imacros", "-isystem", "-iquote", "-idirafter", "--sysroot")
MEANINGFUL = re.compile(r"-std=|-ansi$|-pthread$|-fopenmp$|-ffp-contract=|-f(no-)?(builtin|(un)?signed-|short-|wrapv|"
                        r"pack-struct|strict-aliasing|common|gnu89-inline|ms-extensions|cx-limited-range|PI[CE]|pi[ce])|"
                        r"-m(arch=|cpu=|(no-)?(avx|sse|ssse|fma|bmi|f16c|popcnt|aes))")
# The suffix that makes a static's name unique in the program, and a symbol of the host's object.
STATIC = re.compile(r"(?P<name>.*)\.teff_[0-9a-f]{16}")


def meaningful_options(command: list[str]) -> Iterator[str]:
    words = iter(command)
    for word in words:
        if word in WITH_ARGUMENT:
            yield from (word, next(words))
        elif word.startswith(WITH_ARGUMENT) or MEANINGFUL.match(word):
            yield word


def system_headers(tools: Tools, command: list[str]) -> Iterator[str]:
    """The options that give clang the C compiler's headers, a wrapper's such as mpicc's too, but for its built-in ones."""
    compiler = command[:next(n for n, word in enumerate(command) if word.startswith("-"))]
    roots = [word for word in command if word.startswith("--sysroot=")]
    said = subprocess.run([*compiler, *roots, "-E", "-v", "-x", "c", "/dev/null"], capture_output=True, text=True,
                          env={**os.environ, "LC_ALL": "C"}).stderr
    listed = said.partition("#include <...> search starts here:\n")[2].partition("End of search list.")[0]
    yield from ["-nostdlibinc"] * bool(listed)
    for folder in (Path(line.strip()) for line in listed.splitlines()):
        if not (folder / "stdarg.h").exists():
            yield f"-idirafter{folder}"
        elif (folder / "omp.h").exists():  # it serves a clang that has none, but for an attribute of gcc's
            tools.write("omp.h", f'#define __malloc__(...)\n#include "{folder}/omp.h"\n#undef __malloc__\n')
            yield f"-idirafter{tools.folder}"


def source_of(command: list[str]) -> Optional[str]:
    return next((word for word in reversed(command) if word.endswith(".c")), None)


def output_of(command: list[str], source: str) -> Path:
    return Path(command[command.index("-o") + 1] if "-o" in command else f"{Path(source).stem}.o")


def has_host_symbol(name: str) -> bool:
    """Whether the host's code can name it. Teff's own statics differ between the passes."""
    static = STATIC.fullmatch(name)
    own = re.search(r"^teff_impl_|_teff_|^__(block|omp)_|_block_invoke", static["name"]) if static else None
    return not static or (static["name"].isidentifier() and not own)


def make_unit(tools: Tools, source: str, command: list[str], named: bool = True) -> tuple[str, ir.Module, list[str]]:
    """The file's name in the program, its IR, and the statics that the host's object must give a symbol. Unless they
    are `named`, it can give none."""
    text = tools.optimise(tools.read_as_c(source, *meaningful_options(command), *system_headers(tools, command)),
                          "function(sroa)")
    unit = "teff_" + hashlib.sha256(f"{output_of(command, source).resolve()}\n{text}".encode()).hexdigest()[:16]
    module = ir.parse(text)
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
    return unit, module, exported


def packed(tools: Tools, kind: str, text: str) -> Path:
    path = tools.folder / "unit"
    path.write_bytes(zlib.compress(f"{kind}\n{text}".encode("latin-1", "replace")))
    return path


def carry(tools: Tools, kind: str, text: str) -> str:
    """C that puts a text in the object, where the linker will join it with the other objects'."""
    path = packed(tools, kind, text)
    return rf'__asm__(".pushsection {SECTION},\"\",%progbits\n.incbin \"{path}\"\n.popsection");'


def carried(section: bytes) -> Iterator[tuple[str, str]]:
    while section:
        unpacker = zlib.decompressobj()
        kind, text = unpacker.decompress(section).decode("latin-1").split("\n", 1)
        yield kind, text
        section = unpacker.unused_data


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
    if not source or "-c" not in command or {"-E", "-S", "-M", "-MM", "-fsyntax-only"} & set(command):
        return subprocess.run(command).returncode
    try:
        unit, module, statics = make_unit(tools, source, command)
    except Refusal as refusal:
        return compile_host_only(tools, command, source, refusal)
    additions = [f'#undef {name}\nextern __typeof__({name}) teff_impl_static_{n} __asm__("{name}.{unit}") '
                 f'__attribute__((alias("{name}"), visibility("hidden")));' for n, name in enumerate(statics)]
    options = [f'-DTEFF_IMPL_SITES="{unit}"', *(["-Wno-missing-attributes"] if statics else [])]
    return compile_for_host(command, source, options, [*additions, carry(tools, "ir", str(module))]).returncode


def compile_host_only(tools: Tools, command: list[str], source: str, refusal: Refusal) -> int:
    """A file that clang cannot read matters only if it launches, or if a kernel calls into it."""
    note = carry(tools, "unread", f"{source} is for the host alone, because {refusal}")
    done = compile_for_host(command, source, ["-DTEFF_IMPL_HOST_ALONE"], [note], subprocess.PIPE)
    if b"teff_impl_needs_clang" in done.stderr:
        raise Refusal(f"{source} launches kernels, so clang must be able to read it, but {refusal}")
    sys.stderr.buffer.write(done.stderr)
    return done.returncode
