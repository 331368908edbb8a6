"""Makes the objects that put an image in a program, and describe it as <teff/gpu/image.h> says."""
from __future__ import annotations

import copy
import json
import re
from pathlib import Path
from typing import Iterable

import ir
from layout import Layout, layout_of
from limits import shown
from pointers import TABLE
from program import Program
from targets import BIND, Target, entry_name
from tools import Tools, run


def host_copies(tools: Tools, program: Program, label: str) -> tuple[list[Path], dict[str, str], list[str]]:
    """Gives the host what only the kernels' side has a name for: constants that hold or lend addresses, and an empty
    function for each that is pointed to. Returns their object, their symbols, and the functions that the constants
    point to."""
    module = copy.deepcopy(program.data)
    inside = ir.reach((name for name in program.variables.copied if name not in program.variables.globals),
                      lambda name: [] if name in program.variables.globals else module.references(name))
    functions = [name for name in inside if name not in module.variables]
    names = [*inside, *program.pointed_to]
    own = {name: f"{label}_{n}" for n, name in enumerate(dict.fromkeys(names))
           if name not in program.variables.globals and name not in program.taken}
    if not own:
        return [], {}, functions
    module.keep(inside)
    for name in names:
        if name not in own:
            module.add(f"@{name} = extern_weak global i8")
        elif name not in module.variables:
            module.add(f"define void @{name}() {{\n  ret void\n}}")
    for name in own:
        module.set_linkage(name, "hidden")
    module.target = program.whole.target
    text = ir.substitute(str(module), lambda name: f"@{own[name]}" if name in own else None)
    path = tools.folder / "copies.o"
    tools.llvm("llc", "-relocation-model=pic", "-filetype=obj", "-o", path, given=text)
    return [path], own, functions


def lead(program: Program, name: str) -> int:
    """How far before an array a pointer may lie: a row and an element, or a few elements."""
    row = re.fullmatch(r"\[\d+ x (.*)\]", program.variables[name].type)
    return 64 + (layout_of(program.module, row[1]).size if row else 0)


def array(kind: str, name: str, items: list[str]) -> str:
    return f"static const {kind} {name}[] = {{{', '.join(items or ['0'])}}};"


def layouts_of(program: Program, own: Iterable[str]) -> dict[str, Layout]:
    """The variables that the library must know of, and first those that kernels name."""
    variables = program.variables
    others = (name for name, variable in variables.globals.items()
              if "thread_local" not in variable.before and (variable.value or name in variables.escaped))
    constants = (name for name in own if name in program.data.variables and name not in program.pointed_to)
    return {name: layout_of(program.data, variables[name].type) for name in (*variables.copied, *others, *constants)}


def row_of(program: Program, name: str, layout: Layout, host: str, slots: str) -> tuple[str, str]:
    """The array of a variable's slots, and its teff_impl_gpu_variable."""
    variables = program.variables
    pointers = layout.pointers * (name in variables.settled)
    escapes = name in variables.escaped or (name not in variables.copied and name not in variables.globals)
    return array("size_t", slots, list(map(str, pointers))), (
        f"{{{host}, {layout.size}, {slots}, {len(pointers)}, {int(variables[name].constant)}, {int(escapes)}, "
        f"{lead(program, name) if name in variables.offset else 0}, {json.dumps(shown(name))}}}")


def describe(tools: Tools, program: Program, target: Target, code: Path) -> list[Path]:
    objects, own, in_constants = host_copies(tools, program, f"teff_impl_{program.launches[0].unit}")
    layouts = layouts_of(program, own)
    variables, named_count = list(layouts), len(program.variables.copied)
    functions = list(dict.fromkeys([*program.pointed_to, *in_constants]))
    kernels = [BIND, *map(entry_name, program.launches)]

    lines = ["#include <teff/gpu/image.h>"]
    host = {name: f"host_{n}" for n, name in enumerate(variables + functions)}
    lines += (f'extern char {c}[] __asm__("{own.get(name, name)}") __attribute__((weak));' for name, c in host.items())
    handle = {name: f"handle_{n}" for n, name in enumerate([*kernels, TABLE])}
    if target.magic:
        lines += (f"static char {c}[8];" for c in handle.values())
        lines += [rf'__asm__(".pushsection .rodata\n.balign 4096\ncode: .incbin \"{code}\"\n.popsection");',
                  'extern const char code[] __attribute__((visibility("hidden")));',
                  f"static const struct {{ int magic, version; const void *code, *unused; }} wrapper = "
                  f"{{{target.magic}, 1, code, 0}};"]
    else:
        lines += (f'extern char {c}[] __asm__("{name}") __attribute__((weak));' for name, c in handle.items())
        objects.append(code)

    built = json.dumps(",".join(target.architectures)) if target.architectures else "0"
    rows = [row_of(program, name, layouts[name], host[name], f"slots_{n}") for n, name in enumerate(variables)]
    lines += [*(slots for slots, _ in rows), array("teff_impl_gpu_variable", "variables", [row for _, row in rows]),
              array("void *const", "functions", [host[name] for name in functions]),
              array("teff_impl_gpu_symbol", "kernels", [f'{{{handle[name]}, "{name}"}}' for name in kernels]),
              f"static teff_impl_gpu_image image = {{{'&wrapper' if target.magic else 0}, kernels, {len(kernels)}, "
              f'{{{handle[TABLE]}, "{TABLE}"}}, variables, {len(variables)}, {named_count}, functions, '
              f"{len(program.pointed_to)}, {int(any(program.prints.values()))}, {int(program.recurses)}, "
              f"{int(program.translates)}, {{{handle[BIND]}, 0, {built}}}}};", "TEFF_IMPL_KEEP_IMAGE(image)"]

    units: dict[str, list[str]] = {}
    for site in program.launches:
        uses = [f"{{{variables.index(name)}, {int(written)}}}" for name, written in program.uses[site.prefix].items()]
        lines.append(array("teff_impl_gpu_use", f"{site.prefix}uses", uses))
        slots = layout_of(program.whole, site.arguments).pointers * (f"{site.prefix}item" in program.variables.settled)
        lines.append(array("size_t", f"{site.prefix}slots", list(map(str, slots))))
        units.setdefault(site.unit, []).append(
            f"{{{site.number}, {json.dumps(site.name)}, {{{site.kind}, {site.value_bytes}, {site.argument_bytes}, 0}}, "
            f"{handle[entry_name(site)]}, &image, {site.prefix}uses, {len(uses)}, {site.prefix}slots, "
            f"{len(slots)}, {int(program.prints[site.prefix])}}}")
    lines += (f'__attribute__((visibility("hidden"))) const teff_impl_gpu_site {unit}[] = '
              f'{{{", ".join(sites)}, {{0}}}};' for unit, sites in units.items())
    source = tools.write("description.c", "\n".join([*lines, ""]))
    run(tools.clang, "-c", "-O1", "-w", "-fPIC", *tools.teff_flags, source, "-o", source.with_suffix(".o"))
    return [source.with_suffix(".o"), *objects]
