"""Makes the objects that put an image in a program, and describe it as <teff/gpu/image.h> says."""
from __future__ import annotations

import json
from pathlib import Path

import ir
from layout import layout_of
from pointers import TABLE
from program import Program
from targets import BIND, Target, entry_name
from tools import Tools, run


def host_copies(tools: Tools, program: Program, label: str) -> tuple[list[Path], dict[str, str], list[str]]:
    """Gives the host what only the kernels' side has a name for: constants that hold or lend addresses, and an empty
    function for each that is pointed to. Returns their object, their symbols, and the functions that the constants point to."""
    module = program.data
    inside = ir.reach((name for name in program.copied if name not in program.globals),
                      lambda name: [] if name in program.globals else module.references(name))
    functions = [name for name in inside if name not in module.variables]
    names = [*inside, *program.pointed_to]
    own = {name: f"{label}_{n}" for n, name in enumerate(dict.fromkeys(names))
           if name not in program.globals and name not in program.taken}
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


def array(kind: str, name: str, items: list[str]) -> str:
    return f"static const {kind} {name}[] = {{{', '.join(items or ['0'])}}};"


def describe(tools: Tools, program: Program, target: Target, code: Path) -> list[Path]:
    label = f"teff_impl_{program.launches[0].unit}"
    objects, own, in_constants = host_copies(tools, program, label)
    layouts = {name: layout_of(program.whole, variable.type) for name, variable in program.globals.items()
               if "thread_local" not in variable.before and variable.value}
    declared = {**program.data.variables, **program.module.variables, **program.globals}
    layouts.update({name: layout_of(program.whole if name in program.globals else program.data, declared[name].type)
                    for name in (*program.copied, *own) if name in declared and name not in program.pointed_to})
    variables = list(dict.fromkeys([*program.copied, *layouts]))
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

    rows = []
    for n, name in enumerate(variables):
        size, pointers = layouts[name].size, layouts[name].pointers * (name in program.settled)
        lines.append(array("size_t", f"slots_{n}", list(map(str, pointers))))
        rows.append(f"{{{host[name]}, {size}, slots_{n}, {len(pointers)}, {int(declared[name].constant)}, "
                    f"{int(name in program.escaped or name not in (*program.copied, *program.globals))}}}")
    lines += [array("teff_impl_gpu_variable", "variables", rows),
              array("void *const", "functions", [host[name] for name in functions]),
              array("teff_impl_gpu_symbol", "kernels", [f'{{{handle[name]}, "{name}"}}' for name in kernels]),
              f"static teff_impl_gpu_image image = {{{'&wrapper' if target.magic else 0}, kernels, {len(kernels)}, "
              f'{{{handle[TABLE]}, "{TABLE}"}}, variables, {len(variables)}, {len(program.copied)}, functions, '
              f"{len(program.pointed_to)}, {int(any(program.prints.values()))}, {int(program.recurses)}, "
              f"{int(program.translates)}, "
              f"{{{handle[BIND]}}}}};", "TEFF_IMPL_KEEP_IMAGE(image)"]

    units: dict[str, list[str]] = {}
    for site in program.launches:
        uses = [f"{{{variables.index(name)}, {int(written)}}}" for name, written in program.uses[site.prefix].items()]
        lines.append(array("teff_impl_gpu_use", f"{site.prefix}uses", uses))
        slots = site.pointers * (f"{site.prefix}item" in program.settled)
        lines.append(array("size_t", f"{site.prefix}slots", list(map(str, slots))))
        units.setdefault(site.unit, []).append(
            f"{{{site.number}, {json.dumps(site.name)}, {{{site.kind}, {site.value_bytes}, {site.argument_bytes}}}, "
            f"{handle[entry_name(site)]}, &image, {site.prefix}uses, {len(uses)}, {site.prefix}slots, "
            f"{len(slots)}, {int(program.prints[site.prefix])}}}")
    lines += (f'__attribute__((visibility("hidden"))) const teff_impl_gpu_site {unit}[] = {{{", ".join(sites)}, {{0}}}};'
              for unit, sites in units.items())
    source = tools.write("description.c", "\n".join([*lines, ""]))
    run(tools.clang, "-c", "-O1", "-w", "-fPIC", *tools.teff_flags, source, "-o", source.with_suffix(".o"))
    return [source.with_suffix(".o"), *objects]
