"""Joins a program's kernels with the GPU loops, and compiles both for one vendor."""
from __future__ import annotations

import copy
import re
from pathlib import Path
from typing import Optional, Sequence

import ir
from pointers import TABLE, relocate
from program import Program
from sites import KINDS, Site
from tools import Refusal, Tools, run

BIND = "teff_bind"
IR = ("-S", "-emit-llvm", "-O2", "-Xclang", "-disable-llvm-passes", "-o", "-", "-std=c++17", "-w", "-ffp-contract=off",
      "-fno-math-errno", "-fno-strict-aliasing", "-DTEFF_IMPL_KERNEL_FILE")


def entry_name(site: Site) -> str:
    return re.sub(r"\W", "_", f"{site.name}_{site.prefix[:-1].replace('impl_site_', '')}")


def loops_source(program: Program) -> str:
    lines = ["#include <teff/gpu/sites.h>", *program.services]
    for site in program.sites:
        lines += [f"TEFF_IMPL_DECLARE_SITE({site.prefix}, {site.value_bytes}, {site.value_alignment}, "
                  f"{site.argument_bytes}, {site.argument_alignment})",
                  f"TEFF_IMPL_{site.level}{KINDS[site.kind]}_SITE({site.prefix}, {site.rank})"]
    return "\n".join([*lines, ""])


def name_entries(loops: str, program: Program, starts: str) -> str:
    """Gives each __global__ function, whose name is mangled, a plain and public one."""
    wanted = {f"{site.prefix}item": entry_name(site) for site in program.launches}
    wanted["teff_impl_bind_kernel"] = BIND
    names = {}
    for name in re.findall(rf"^define [^@]*@({starts}[\w.]*)\(", loops, re.M):
        names.update({name: plain for mark, plain in wanted.items() if mark in name})
    loops = re.sub(rf"^define (?:{ir.LINKAGE.pattern})*([^@]*@({ir.NAME})\()",
                   lambda match: f"define protected {match[1]}" if match[2] in names else match[0], loops, flags=re.M)
    return ir.substitute(re.sub(r"(?m)^\$.*|,? comdat(\(.*?\))?", "", loops),
                         lambda name: f"@{names[name]}" if name in names else None)


class Target:
    entries = r"_ZL\d+teff_impl_(?:for|reduce|exact|scan|array|teams|league|bind)_kernel"
    spaces = (4, 1)  # of the table, and of the data
    stack_space = 0
    # LLVM 15 infers address spaces wrongly for a phi that one switch reaches twice.
    optimisation = ("default<O3>,function(break-crit-edges)", "-inline-threshold=1000")
    magic = 0  # of the wrapper around the code
    architectures: Sequence[str] = ()  # for the library to compare with the GPU's

    def __init__(self, tools: Tools, program: Program) -> None:
        self.tools, self.program, self.settings = tools, program, tools.settings
        self.source = tools.write("loops.cpp", loops_source(program))

    def build(self) -> Path:
        raise NotImplementedError

    def retarget(self, loops: str) -> ir.Module:
        module = copy.deepcopy(self.program.module)
        module.target = re.findall(r"^target .*", loops, re.M)
        processor = re.findall(r'"target-cpu"="[^"]*"(?: "target-features"="[^"]*")?', loops)[0]
        module.attributes = {name: f"{body} {processor}" for name, body in module.attributes.items()}
        relocate(module, self.program.variables.copied, self.program.pointed_to, self.spaces)
        own = [item.name for item in (*module.definitions(), *module.variables.values())
               if not item.name.startswith("teff_impl_site_") and item.name != TABLE]
        for name in own:
            module.set_linkage(name, "internal")
        # Under its own name, a function such as floor might be called for the instruction that it consists of.
        names = {name: re.sub(r"[^\w$]", "_", f"c{n}_{name}") for n, name in enumerate(own)}
        module.rename(names)
        if self.spaces[1]:
            self.move_constants(module)
        for function in module.definitions() if self.stack_space else []:
            function.lines[:] = (each for n, line in enumerate(function.lines) for each in self.move_to_stack(n, line))
        return module

    def move_constants(self, module: ir.Module) -> None:
        space = f"addrspace({self.spaces[1]})"
        moved = module.variables.keys() - {TABLE}

        def replace(name: str) -> Optional[str]:
            return f"addrspacecast (ptr {space} @{name} to ptr)" if name in moved else None

        for variable in (module.variables[name] for name in moved):
            variable.before, variable.value = f"{variable.before}{space} ", ir.substitute(variable.value or "", replace)
        for function in module.definitions():
            function.lines[:] = (ir.substitute(line, replace) for line in function.lines)

    def move_to_stack(self, number: int, line: str) -> list[str]:
        name, alloca, rest = line.partition(" = alloca ")
        space = f"addrspace({self.stack_space})"
        return [f"  %teff.stack{number}{alloca}{rest}, {space}",
                f"{name} = addrspacecast ptr {space} %teff.stack{number} to ptr"] if alloca else [line]

    def join(self, name: str, *compiler: object) -> Path:
        """Compiles the loops with `compiler`, and optimises them together with the kernels."""
        loops = run(*map(str, compiler), *IR, *self.tools.teff_flags, self.source)
        files = (self.tools.write(f"{name}-loops.ll", name_entries(loops, self.program, self.entries)),
                 self.tools.write(f"{name}-kernels.ll", self.retarget(loops)))
        public = ",".join([*map(entry_name, self.program.launches), BIND, TABLE])
        passes, *options = self.optimisation
        joined = self.tools.optimise(self.tools.llvm("llvm-link", "-S", *files), f"internalize,globaldce,{passes}",
                                     f"-internalize-public-api-list={public}", *options)
        return self.tools.write(f"{name}.ll", joined)


def without_moves(text: str) -> str:
    """llc 15 expands a long memmove wrongly if one side is on the stack."""
    edited, count = re.subn(r"@llvm\.memmove\.p0\.p0\.i64(\(.*, i64 (?:%\S+|\d{3,}), i1 \w+\))", r"@teff_move\1", text)
    return edited + bool(count) * """
define internal void @teff_move(ptr %to, ptr %from, i64 %bytes, i1 %volatile) {
entry:
  %backwards = icmp ugt ptr %to, %from
  br label %test
test:
  %done = phi i64 [ 0, %entry ], [ %next, %move ]
  %more = icmp ult i64 %done, %bytes
  br i1 %more, label %move, label %end
move:
  %next = add i64 %done, 1
  %left = sub i64 %bytes, %next
  %at = select i1 %backwards, i64 %left, i64 %done
  %source = getelementptr i8, ptr %from, i64 %at
  %target = getelementptr i8, ptr %to, i64 %at
  %byte = load i8, ptr %source
  store i8 %byte, ptr %target
  br label %test
end:
  ret void
}
"""


class Nvidia(Target):
    magic = 0x466243B1

    def build(self) -> Path:
        # PTX for an old GPU serves all later ones, whether clang knows of them or not.
        numbers = re.findall(r"(?:sm|compute)_(\d+)", " ".join(self.settings.gpu_flag))
        oldest = "sm_70" if any(int(number) < 75 for number in numbers) else "sm_75"
        layer = Path(__file__).resolve().parents[2] / "cuda/clang"
        joined = self.join("ptx", self.tools.clang, "-x", "cuda", "--cuda-device-only", "-nocudainc", "-nocudalib",
                           f"--cuda-gpu-arch={oldest}", "--cuda-feature=+ptx70", "--cuda-path=/nonexistent",
                           f"-I{layer}")
        joined = self.tools.write("ptx.ll", without_moves(joined.read_text("latin-1")))
        ptx, image = self.tools.folder / "kernels.ptx", self.tools.folder / "image"
        self.tools.llvm("llc", "-O3", f"-mcpu={oldest}", "-mattr=+ptx70", "-fp-contract=off", "-trap-unreachable",
                        joined, "-o", ptx)
        flags = (flag.replace("--offload-arch=", "-arch=") if "native" in flag else
                 re.sub(r"--offload-arch=sm_(\w+)", r"-gencode=arch=compute_\1,code=[sm_\1,compute_\1]", flag)
                 for flag in self.settings.gpu_flag)  # nvcc's words for clang's
        run(self.settings.gpu_compiler, "-fatbin", "--fmad=false", *flags, ptx, "-o", image)
        return image


class Amd(Target):
    magic = 0x48495046
    stack_space = 5

    def build(self) -> Path:
        parts = {"host-x86_64-unknown-linux-gnu": Path("/dev/null")}
        named = [flag for flag in self.settings.gpu_flag if flag.startswith("--offload-arch=")]
        others = [flag for flag in self.settings.gpu_flag if flag not in named]
        if not named:
            raise Refusal("no GPU is named; give --offload-arch, or set CMAKE_HIP_ARCHITECTURES")
        self.architectures = [each for flag in named for each in flag.split("=")[1].split(",")]
        for n, architecture in enumerate(self.architectures):
            joined = self.join(f"amd{n}", self.settings.gpu_compiler, "-x", "hip", "--cuda-device-only",
                               f"--offload-arch={architecture}", *others)
            code = parts[f"hipv4-amdgcn-amd-amdhsa--{architecture}"] = joined.with_suffix(".hsaco")
            run(self.tools.clang, "--target=amdgcn-amd-amdhsa", f"-mcpu={architecture}", "-nogpulib", "-O3", "-Xclang",
                "-disable-llvm-passes", "-ffp-contract=off", "-Wl,--no-undefined", joined, "-o", code)
        image = self.tools.folder / "image"
        self.tools.llvm("clang-offload-bundler", "-type=o", "-bundle-align=4096", f"-targets={','.join(parts)}",
                        *(f"-input={path}" for path in parts.values()), f"-output={image}")
        return image


class Simulated(Target):
    """For Teff's tests. The image is an object for the host."""
    entries = r"_ZL\d+sim_entry"
    spaces = (0, 0)
    optimisation = ("default<O1>", "-disable-simplify-libcalls")

    def build(self) -> Path:
        joined = self.join("simulated", self.tools.clang, "-x", "c++", "-fPIC", "-fno-exceptions")
        image = self.tools.folder / "image.o"
        self.tools.llvm("llc", "-O1", "-relocation-model=pic", "-filetype=obj", joined, "-o", image)
        return image


def choose(tools: Tools, program: Program) -> Target:
    return {"nvidia": Nvidia, "amd": Amd, "simulated": Simulated}[tools.settings.vendor](tools, program)
