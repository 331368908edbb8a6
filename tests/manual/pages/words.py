"""Checks what the manual says without running it: the names in its text, where its figures stand, and its `sh` blocks.

Some of those cannot be run, so each must parse, and name only presets, targets, labels, options and files that exist.
"""
import json
import re
import subprocess
import sys
from typing import Iterator

from blocks import FENCED, SOURCE, Block, blocks, pages, verdict

FOLDERS = ("algorithms", "backends", "base", "benchmarks", "cmake", "core", "examples", "fortran", "mpi", "packaging",
           "random", "tests", "tools", "traits")
NAME = r"\b(?:teff|TEFF)_\w+"

# A time, a rate, a ratio in bold, or one in words. A threshold of Teff's own spells out its unit.
FIGURE = re.compile(r"\d\s+(?:[µunm]s|[GT]B/s)\b|\*\*\d+\.\d+\*\*|"
                    r"\b(?:times|twice)\s+(?:as\s+(?:long|fast|slow)|faster|slower)")
GENERATED = re.compile(r"^<!-- table: .*?^<!-- end -->$", re.M | re.S)


def source_text(*suffixes: str) -> str:
    files = [SOURCE / "CMakeLists.txt", *(file for folder in FOLDERS for file in (SOURCE / folder).rglob("*"))]
    return "\n".join(file.read_text(encoding="utf-8") for file in files if file.suffix in suffixes)


def name_problems() -> Iterator[str]:
    names = set(re.findall(NAME, source_text(".c", ".h", ".f90", ".in", ".txt", ".cmake", ".py")))
    for page, text in pages().items():
        if not text.startswith("# "):
            yield f"{page}: there is no title"
        # A name that ends in an underscore, or before < or *, stands for a family.
        for name, mark in sorted(set(re.findall(rf"({NAME})([<*]?)", text))):
            is_family = mark or name.endswith("_")
            if name not in names and not (is_family and any(other.startswith(name) for other in names)):
                yield f"{page}: there is no {name}"


def figure_problems() -> Iterator[str]:
    """The README may repeat figures, if the report writes them."""
    for page, text in pages().items():
        if not page.startswith("docs/performance/"):
            prose = FENCED.sub("", GENERATED.sub("", text) if page == "README.md" else text)
            yield from (f"{page}: '{found}' is a figure, and belongs under docs/performance/"
                        for found in FIGURE.findall(prose) + re.findall(r"^<!-- table: .*", prose, re.M))


def command_problems(block: Block, cmake: str) -> Iterator[str]:
    if error := subprocess.run(["bash", "-n"], input=block.text, text=True, capture_output=True, check=False).stderr:
        yield error
    text = re.sub(r"\s#.*", "", block.text)
    listed = json.loads((SOURCE / "CMakePresets.json").read_text())
    presets = {preset["name"] for kind in listed if kind.endswith("Presets") for preset in listed[kind]}
    words = {*re.findall(r"[\w-]+", cmake), *(f"bench_{folder.name}" for folder in (SOURCE / "benchmarks").iterdir())}
    words |= {f"test_{name}" for name in re.findall(r"teff_add_test\((\w+)", cmake)}
    wanted = (("preset", r"(?:--preset |\bBACKEND=)([\w-]+)", presets),
              ("rule", r"\bmake ([a-z]+)", set(re.findall(r"^(\w+):", (SOURCE / "Makefile").read_text(), re.M))),
              ("target", r"--target ((?:\w[\w-]* ?)+)", words),
              ("program", r"\bbuild/[\w-]+/(?:examples|benchmarks|tests|tools)/(?:\w+/)?([\w-]+)", words),
              ("label", r" -L (\w+)", words),
              ("option", r"-D(TEFF_\w+)", words))
    for kind, pattern, existing in wanted:
        yield from (f"there is no {kind} {name}" for names in re.findall(pattern, text) for name in names.split()
                    if name not in existing)
    paths = re.findall(rf"(?<![\w/.-])(?:build/[\w-]+/(?=\w+/\w+/))?((?:{'|'.join(FOLDERS)})/[\w./-]*)", text)
    for path in (SOURCE / name for name in paths):
        if not path.exists() and not (path.name in words and path.parent.exists()):
            yield f"there is no {path.relative_to(SOURCE)}"


def main() -> int:
    cmake = source_text(".txt", ".cmake")
    commands = [f"{block}: {problem}" for block in blocks() if block.language == "sh"
                for problem in command_problems(block, cmake)]
    return verdict([*name_problems(), *figure_problems(), *commands], [])


if __name__ == "__main__":
    sys.exit(main())
