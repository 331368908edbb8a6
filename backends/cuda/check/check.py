"""What teff_check_kernels runs: clang reads each kernel file as CUDA, through the GPU's wrapper, with no toolkit."""
from __future__ import annotations

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Iterator, Optional

BACKENDS = Path(__file__).resolve().parents[2]
LAYERS = [BACKENDS / folder for folder in ("cuda/check", "cuda/clang", "cuda/nvidia", "gpu/include")]
OLDEST_CLANG = 14
TO_IR = ["-S", "-emit-llvm", "-o", "-", "-Wno-everything", "-DTEFF_IMPL_KERNEL_FILE"]
AS_CUDA = ["-x", "cuda", "--cuda-device-only", "-nocudainc", "-nocudalib", "--cuda-path=/nonexistent", "-g",
           "--cuda-gpu-arch=sm_75", "-Xclang", "-target-feature", "-Xclang", "+ptx70", "-Xclang",
           "-disable-llvm-passes", "-D_OPENMP=201511", "-DOMPI_SKIP_MPICXX", "-DMPICH_SKIP_MPICXX"]
# The parts of C that clang allows in C++, and nvcc does not.
NOT_CXX = ["-Werror=vla", "-Werror=reorder-init-list", "-Werror=gnu-auto-type", "-Werror=c11-extensions",
           "-Werror=address-of-temporary", "-Werror=register"]
PREPROCESSING = ("-D", "-U", "-I", "-include", "-isystem", "-iquote", "-idirafter")

Settings = dict[str, list[str]]


def run(*command: object, given: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run([str(word) for word in command], input=given, capture_output=True, errors="replace")


def find_clang(chosen: str) -> str:
    for name in [chosen] if chosen else ["clang", *(f"clang-{n}" for n in range(30, OLDEST_CLANG - 1, -1))]:
        version = re.search(r"clang version (\d+)", run(name, "--version").stdout) if shutil.which(name) else None
        if version and int(version[1]) >= OLDEST_CLANG:
            return name
    sys.exit(f"teff_check_kernels needs clang {OLDEST_CLANG} or later, and " +
             (f"TEFF_CLANG is '{chosen}'." if chosen else "found none; install it, or name it in TEFF_CLANG."))


def read_settings(path: Path) -> Iterator[Settings]:
    """Each file's own, and then the target's."""
    groups: list[Settings] = [defaultdict(list)]
    for key, _, value in (line.partition(" ") for line in path.read_text().splitlines()):
        if key == "file":
            groups.append(defaultdict(list))
        groups[-1][key] += [value] * bool(value)
    return (defaultdict(list, {key: own[key] + groups[0][key] for key in {*own, *groups[0]}}) for own in groups[1:])


def preprocessor_flags(settings: Settings) -> Iterator[str]:
    yield from (f"-D{name}" for name in settings["define"])
    yield from (f"-I{folder}" for folder in settings["folder"])
    words = (word for option in settings["option"]
             for word in (shlex.split(option[6:]) if option.startswith("SHELL:") else [option]))
    for word in words:
        if word.startswith(PREPROCESSING):
            word += next(words, "") if word in PREPROCESSING else ""
            # A header of the user's must follow the wrapper's.
            yield from ["-includeteff/backend/vendor.h", "-includeteff_libm/renamed.h"] * word.startswith("-include")
            yield word


def linkage_probes(constants: list[str]) -> str:
    """Functions whose symbols spell out those of the constants. One that only C sees falls back on the namespace's."""
    return "template <auto *> struct teff_impl_address;\n" + "".join(
        f"namespace teff_impl_absent {{ extern char {name}; }}\nusing namespace teff_impl_absent;\n"
        f"__attribute__((device, used)) void teff_impl_probe(teff_impl_address<&::{name}> *) {{}}\n"
        for name in constants)


class DeviceCode:
    """The IR of what a file's launches reach, which shows what nvcc refuses and clang does not."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.nodes = dict(re.findall(r"^(!\d+) = (.*)", text, re.M))

    def field(self, node: Optional[str], name: str) -> Optional[str]:
        match = re.search(rf'[( ]{name}: (?:"(.*?)"|([^,)]*))', self.nodes.get(node or "", ""))
        return match and (match[1] or match[2])

    def place(self, node: str) -> str:
        scope: Optional[str] = node
        while scope and not self.field(scope, "file"):
            scope = self.field(scope, "scope")
        file = self.field(scope, "file")
        path = Path(self.field(file, "directory") or "", self.field(file, "filename") or "")
        return f"{path}:{self.field(node, 'line')}"

    def is_private(self, name: str) -> bool:
        return bool(re.search(rf"^define .*teff_impl_probe.*_ZL{len(name)}{name}E", self.text, re.M))

    def host_tables(self) -> Iterator[str]:
        """The constants, which lie in the address space 4, without the section that vendor.h gives TEFF_CONSTANT."""
        pattern = r'^(@[\w.$]+) = (?!.*section "teff_constant")[\w ]*addrspace\(4\) .*!dbg (!\d+)'
        for symbol, node in re.findall(pattern, self.text, re.M):
            variable = self.field(node, "var")
            name = self.field(variable, "name") or ""
            is_global = re.search("DICompileUnit|DINamespace|DIFile", self.nodes[self.field(variable, "scope") or node])
            use = re.search(rf"^  .*{re.escape(symbol)}\b.*!dbg (!\d+)", self.text, re.M)
            if is_global and use and not name.startswith("teff_impl_"):
                yield (f"{self.place(use[1])}: error: a kernel uses the host's constant '{name}'; "
                       "declare it TEFF_CONSTANT")

    def host_types(self) -> Iterator[str]:
        for node in (node for node, text in self.nodes.items() if text.startswith("!DILocalVariable")):
            kind = self.field(node, "type")
            while self.field(kind, "baseType"):
                kind = self.field(kind, "baseType")
            if self.field(kind, "encoding") == "DW_ATE_complex_float":
                yield f"{self.place(node)}: error: a kernel uses _Complex; use teff_c32 or teff_c64"
            elif self.field(kind, "name") == "long double":
                yield f"{self.place(node)}: error: a kernel uses long double, which a GPU lacks"


class Checker:
    def __init__(self, clang: str, cc: str, libm: str) -> None:
        self.clang = clang
        # gcc's <omp.h> serves a clang that has none, but for an attribute.
        self.flags = [*TO_IR, f"-I{libm}", "-idirafter", run(cc, "-print-file-name=include").stdout.strip(),
                      "-D__malloc__(...)="]

    def shared_constants(self, file: str, flags: list[str]) -> list[str]:
        """Those that C gives external linkage."""
        text = run(self.clang, *self.flags, *flags, "-x", "c", file).stdout
        return re.findall(r"^@(\w+) = (?:(?:dso_local|hidden|protected) )*constant ", text, re.M)

    def problems(self, settings: Settings) -> str:
        file, flags = settings["file"][0], list(preprocessor_flags(settings))
        is_cxx = file.endswith((".cc", ".cpp", ".cxx"))
        wrapper = (BACKENDS / "gpu" / ("wrapper_cxx.in" if is_cxx else "wrapper.in")).read_text()
        wrapper = wrapper.replace("@preinclude_lines@", "".join(f"#include <{h}>\n" for h in settings["preinclude"]))
        if is_cxx:
            text, constants = f'#include "{file}"', []
            standard = next((each for each in settings["standard"] if each.startswith("2")), "17")
            own = [f"-std=c++{standard}", "-DTEFF_IMPL_LIBM_REPLACED"]
        else:
            text = run("awk", "-f", BACKENDS / "gpu/constants.awk", file).stdout
            constants = self.shared_constants(file, [*flags, *(f"-include{h}" for h in settings["preinclude"])])
            own = ["-std=c++17", "-DTEFF_IMPL_LIBM_RENAMED", *NOT_CXX]
        command = [self.clang, *(f"-I{layer}" for layer in LAYERS), *self.flags,
                   *AS_CUDA, *own, *flags, "-"]
        done = run(*command, given=wrapper.replace("#include @included@", text) + linkage_probes(constants))
        if done.returncode:
            said = re.sub(r"^In file included from <stdin>.*\n", "", done.stderr, flags=re.M)
            return said or f"{file}: {self.clang} ended with the status {done.returncode}"
        code = DeviceCode(done.stdout)
        private = [f"{file}: error: on a GPU, other files cannot link to the constant '{name}'; put extern or static "
                   "before its definition" for name in constants if code.is_private(name)]
        return "\n".join(dict.fromkeys([*private, *code.host_tables(), *code.host_types()]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("--clang", "--cc", "--libm"):
        parser.add_argument(option, required=True)
    parser.add_argument("settings", type=Path)
    arguments = parser.parse_args()
    checker = Checker(find_clang(arguments.clang), arguments.cc, arguments.libm)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        problems = list(filter(None, pool.map(checker.problems, read_settings(arguments.settings))))
    for text in problems:
        print(text, file=sys.stderr)
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
