"""Checks that every #include follows the "may use" column of the source's layout. It needs no build."""
import functools
import re
import sys
from pathlib import Path
from typing import Iterator, Optional

SOURCE = Path(__file__).resolve().parents[2]

CORE = {"base", "traits", "core"}
MODULES = CORE | {"random", "algorithms", "include"}
MAY_USE: dict[str, set[str]] = {
    "base": set(),
    "traits": {"base"},
    "core": CORE,
    # A vendor layer may use the GPU loops.
    **{f"backends/{folder.name}": CORE | {"backends/gpu" for _ in folder.glob("*/teff/backend/vendor.h")}
       for folder in sorted(SOURCE.glob("backends/*/"))},
    "random": CORE,
    "algorithms": CORE,
    "include": MODULES,
    "mpi": MODULES,
    "fortran": MODULES | {"mpi"},
}
# The named tuned paths: folders of a module that only one backend compiles.
TUNED = {"random/src/generator/cpu": "backends/openmp", "random/src/generator/gpu": "backends/gpu"}
# These may use each other's files, and the library's installed headers.
USERS = ("tests", "examples", "benchmarks", "tools")
# Those that also read a module's private headers, to reach one path or kernel on its own.
INSIDERS = {"tests/random/generator_paths": "random", "benchmarks/engines": "random", "tests/heap": "core",
            "tests/amd": "random", "tests/amd/runtime": "backends/gpu", "tests/views": "core"}


def module_of(file: Path) -> str:
    parts = file.relative_to(SOURCE).parts
    return "/".join(parts[:2]) if parts[0] == "backends" else parts[0]


def files(folder: str) -> Iterator[Path]:
    suffixes = (".c", ".h", ".inc", ".cpp", ".cu")
    return (file for file in sorted((SOURCE / folder).rglob("*")) if file.suffix in suffixes)


@functools.cache
def holders() -> dict[str, set[str]]:
    """For each name by which an -I could reach a file that is not installed, the modules that have one."""
    found: dict[str, set[str]] = {}
    for module in (*MAY_USE, *USERS):
        for file in files(module):
            parts = file.relative_to(SOURCE).parts
            if "include" not in parts:
                for start in range(len(parts)):
                    found.setdefault("/".join(parts[start:]), set()).add(module)
    return found


def objection(module: str, file: Path, name: str, owners: dict[str, str]) -> Optional[str]:
    tuned_for = {backend for folder, backend in TUNED.items() if SOURCE / folder in file.parents}
    if name.startswith("teff/backend/"):  # the build chooses whose these are
        allowed = module == "core" or module.startswith("backends/") or module in USERS or bool(tuned_for)
        return None if allowed else "only core/ may reach the backend"
    if name in owners:
        other = owners[name]
        allowed = module in USERS or other in {module} | MAY_USE[module] | tuned_for
        return None if allowed else f"it may not use {other}/"
    if name.startswith("teff/"):
        return "there is no such header"
    beside = file.parent / name
    others = {module_of(beside.resolve())} if beside.exists() else holders().get(name, {module})
    inside = {other for folder, other in INSIDERS.items() if SOURCE / folder in file.parents}
    reachable = {module, *inside, *(USERS if module in USERS else ())}
    return None if others & reachable else f"that is private to {min(others)}/"


def main() -> list[str]:
    owners = {"teff/base/config.h": "base"}
    for module in (*MAY_USE, *USERS):
        for file in files(module):
            if match := re.search(r"/(teff/.*)", str(file.relative_to(SOURCE))):
                owners.setdefault(match[1], module)
    problems = [f"{module_of(folder)}/ has headers, and no row in {Path(__file__).name}"
                for folder in SOURCE.glob("*/include/teff")
                if module_of(folder) not in MAY_USE and not module_of(folder).startswith((".", "build"))]
    for module in (*MAY_USE, *USERS):
        for file in files(module):
            for name in re.findall(r'^\s*#\s*include\s*[<"](.*?)[>"]', file.read_text(), re.M):
                if why := objection(module, file, name, owners):
                    problems.append(f"{file.relative_to(SOURCE)} includes {name}, but {why}")
    return problems


if __name__ == "__main__":
    sys.exit("\n".join(main()) or None)
