"""Compares the public API with the lines in recorded/. A line that no longer holds is a break."""
import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from declarations import Declaration, declarations, is_private, preprocess

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parents[1]

# Include guards, and what depends on the configuration.
UNRECORDED_MACROS = re.compile(r"TEFF_(\w+_H|BACKEND_\w+|CHECKED)")
# Types whose other fields are private, though not named so.
PUBLIC_FIELDS = {"teff_range1": ("begin", "end")}


def macros(command: list[str], headers: list[str]) -> set[str]:
    lines = set()
    for name, parameters, value in re.findall(r"^#define ((?i:teff)_\w+)(\(.*?\))? ?(.*)$",
                                              preprocess(command, headers, "-dM"), re.M):
        if is_private(name) or UNRECORDED_MACROS.fullmatch(name):
            continue
        shape = re.sub(r"\w+", "_", parameters).replace(" ", "").replace(",", ", ")
        is_number = name.isupper() and not parameters and re.search(r"\d", value) and "_IMPL_" not in value
        lines.add(f"macro {name}{shape}" + (f" = {value}" if is_number and "TEFF_VERSION" not in name else ""))
    return lines


def printing(d: Declaration) -> list[str]:
    """The arguments of the printf calls that describe `d`, with the numbers that only a compiler knows."""
    if d.name.endswith("_teff_value"):
        return [f'"reducer {d.name.removesuffix("_teff_value")}: {d.type}"']
    if "_teff_" in d.name or d.kind == "tag":  # the other parts of a reducer
        return []
    if d.kind == "enumerator":
        return [f'"enumerator {d.name} = %lld", (long long){d.name}']
    if not (d.kind == "type" and d.defined):
        return [f'"{d.kind} {d.name}: {d.type}"']
    return [f'"type {d.name}: {d.type} of %zu bytes, aligned to %zu", sizeof({d.name}), _Alignof({d.name})',
            *(f'"field {d.name}.{name}: {type_} at %zu", offsetof({d.name}, {name})'
              for name, type_ in d.fields or [] if not is_private(name) and name in PUBLIC_FIELDS.get(d.name, [name]))]


def c_api(command: list[str], headers: list[str]) -> set[str]:
    public = [d for d in declarations(preprocess(command, headers)) if not is_private(d.name)]
    calls = "".join(f"printf({arguments}), puts(\"\");\n" for d in public for arguments in printing(d))
    includes = "".join(f"#include <{header}>\n" for header in [*headers, "stddef.h", "stdio.h"])
    # Optimised, so that the headers' unused tables do not call for the library.
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*command, "-O1", "-xc", "-", "-o", f"{folder}/probe"], check=True, text=True,
                       input=f"{includes}int main(void) {{\n{calls}}}\n")
        return set(subprocess.check_output([f"{folder}/probe"], text=True).splitlines()) | macros(command, headers)


def cmake_api() -> set[str]:
    patterns = ("CMakeLists.txt", "cmake/*", "backends/*/*.cmake", "backends/*/CMakeLists.txt", "mpi/CMakeLists.txt",
                "fortran/CMakeLists.txt", "fortran/*.cmake")
    text = "".join(file.read_text() for pattern in patterns for file in SOURCE.glob(pattern))
    options = re.findall(r"(?:option|find_path|find_library)\((TEFF_\w+)|set\((TEFF_\w+) [^)]*CACHE (?!INTERNAL)"
                         r"|if\(DEFINED (TEFF_\w+)\)", text)
    targets = re.findall(r"^ *teff_add_(?:component\(|library\(\w+ )(\w+)", text, re.M)
    commands = re.findall(r"(?m)^# (teff_target_\w+)\((.*)", text)  # the lines of usage
    return ({f"option {name}" for names in options for name in names if name and not is_private(name)}
            | {f"value {name}={value}" for name, values in re.findall(r'(TEFF_\w+) MATCHES "\^\(([a-z|]+)\)', text)
               for value in values.split("|")}
            | {f"value TEFF_BACKEND={file.parent.name}" for file in SOURCE.glob("backends/*/Toolchain.cmake")}
            | {f"target Teff::{name}" for name in targets}
            | {f"command {name}" for name, _ in commands}
            | {f"keyword {name} {word}" for name, usage in commands
               for word in re.findall(r"(?<=[ \[])[A-Z_]+(?= )", usage)})


def fortran_api() -> set[str]:
    """The names alone. Their constants are drawn from the C headers."""
    text = "".join(file.read_text() for file in (SOURCE / "fortran/src").glob("*.f90*"))
    lists = re.findall(r"^[^!\n]*\bpublic\b[^\n:]*::((?:.*&\n)*.*)", text, re.M)
    return {f"name {name}" for names in lists for name in re.findall(r"\bteff_\w+", names) if not is_private(name)}


def flags(program: Path) -> set[str]:
    """Those that a program's help lists, each at the start of a line."""
    done = subprocess.run([program, "--help"], text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    listed = re.findall(r"^ +(--?\w[\w=-]*?)(?:=[A-Z]+)? ", done.stdout, re.M)
    return {f"flag {program.name} {flag}" for flag in listed}


def compare(name: str, present: set[str], add: bool) -> bool:
    file = HERE / "recorded" / f"{name}.txt"
    recorded = set(file.read_text().splitlines()) if file.exists() else set()
    for line in sorted(recorded - present):
        now = [other for other in present - recorded if re.split(r"[:(=]", other)[0] == re.split(r"[:(=]", line)[0]]
        print(f"{file.name}: broken: {line}" + "".join(f"\n  it is now: {other}" for other in now))
    if recorded - present:
        print(f"If that is meant, delete those lines from {file}, and build the target record_api.")
    elif present - recorded and add:
        file.write_text("".join(f"{line}\n" for line in sorted(present)))
        print(f"{file.name}: added {len(present - recorded)} lines")
    elif present - recorded:
        print(f"{file.name}: {len(present - recorded)} additions are not recorded yet; build the target record_api")
    return recorded <= present


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--add", action="store_true", help="record what is new")
    parser.add_argument("--component", action="append", default=[], help="one that is built")
    parser.add_argument("--program", action="append", type=Path, default=[])
    parser.add_argument("compiler", nargs="+", help="the C compiler and its flags, after --")
    arguments = parser.parse_args()

    command = [*arguments.compiler, "-std=c11"]
    apis = {"teff": c_api(command, ["teff/teff.h"]), "fortran": fortran_api(), "cmake": cmake_api(),
            "programs": {line for program in arguments.program for line in flags(program)}}
    for name in arguments.component:
        if (SOURCE / name / "include/teff" / f"{name}.h").exists():
            apis[name] = c_api(command, ["teff/teff.h", f"teff/{name}.h"]) - apis["teff"]
    return all([compare(name, present, arguments.add) for name, present in apis.items()])


if __name__ == "__main__":
    sys.exit(not main())
