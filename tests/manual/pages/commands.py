"""Runs the manual's `sh` blocks, as a reader would, in a scratch copy of the source with a home folder of its own.

usage: commands.py BUILD    the quick blocks, with BUILD's programs in build/openmp, and BUILD installed in ~/teff
       commands.py --slow   the blocks that build Teff or take long, in the manual's order

A block is run unless the line before it is `<!-- not run: REASON -->`. `<!-- test: WORD, ... -->` says how: `slow`,
`project` for the folder of the README's program, or one of NEEDS.
"""
from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from blocks import SOURCE, Block, blocks, verdict

REASONS = {
    "gpu": "needs a GPU or its toolkit",
    "root": "needs root",
    "network": "needs the network",
    "tool": "needs another project's profiler or battery",
    "terminal": "waits for a person at a debugger",
    "suite": "runs the suite, of which this test is a part",
    "record": "rewrites a record, which is for the author of a change to do",
}

# What a block may need, and a command that succeeds where it is present.
NEEDS = {
    "mpi": 'test -n "$MPIEXEC"',
    "matplotlib": "python3 -c 'import matplotlib'",
    "clang": 'command -v "${TEFF_CLANG:-clang}"',
    "gdb": "gdb -batch -return-child-result -ex run --args true",
}

# Stand-ins fail in place of these, so that no block installs a package or fetches anything.
BARRED = ("sudo", "apt-get", "apt", "dpkg", "pip", "micromamba", "spack", "curl", "wget")
INSTALL = re.compile(r"^.*(?:\bmake install|--install)\b(?!.*(?:PREFIX=|--prefix )\"?\$HOME/).*$", re.M)
LINKED = ("examples", "teff-stream")


def words(block: Block) -> set[str]:
    return set(block.mark.removeprefix("test: ").split(", ")) if block.mark.startswith("test: ") else set()


def mark_problem(block: Block) -> str:
    if block.mark.startswith("not run: "):
        return "" if block.mark.removeprefix("not run: ") in REASONS else f"'{block.mark}' is none of {list(REASONS)}"
    if block.mark and not (words(block) and words(block) <= {"slow", "project", *NEEDS}):
        return f"'{block.mark}' is not a mark that {Path(__file__).name} knows"
    found = INSTALL.search(block.text)
    return f"'{found[0]}' would install outside $HOME" if found else ""


def write_script(path: Path, body: str) -> None:
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def not_source(folder: str, names: list[str]) -> list[str]:
    folders = [Path(folder, name) for name in names if Path(folder, name).is_dir()]
    return [each.name for each in folders
            if each.name == "build" or each.name.startswith(".") or (each / "CMakeCache.txt").exists()]


class Reader:
    """A home folder with a copy of the source."""

    def __init__(self, home: Path) -> None:
        self.home, self.source, stand_ins = home, home / "source", home / "bin"
        shutil.copytree(SOURCE, self.source, symlinks=True, ignore=not_source)
        stand_ins.mkdir()
        for name in BARRED:
            write_script(stand_ins / name, f"echo '{name} is barred in the tests of the manual' >&2; exit 1")
        write_script(stand_ins / "python3", f'exec "{sys.executable}" "$@"')
        if mpiexec := os.environ.get("MPIEXEC"):
            write_script(stand_ins / "mpirun", f'exec "{mpiexec}" "$@"')
        path = os.pathsep.join([str(stand_ins), str(home / "teff/bin"), os.environ["PATH"]])
        self.environment = {**os.environ, "HOME": str(home), "PATH": path, "GIT_ALLOW_PROTOCOL": "file"}
        self.environment.setdefault("CMAKE_BUILD_PARALLEL_LEVEL", str(len(os.sched_getaffinity(0))))
        self.environment.pop("DESTDIR", None)

    def borrow(self, build: Path) -> None:
        """The copy has no CMake cache, so a quick block cannot change the build under test."""
        folder = self.source / "build/openmp"
        folder.mkdir(parents=True)
        for name in LINKED:
            (folder / name).symlink_to(build / name)
        subprocess.run(["cmake", "--install", build, "--prefix", self.home / "teff"], check=True,
                       stdout=subprocess.DEVNULL)

    def new_project(self) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self.home))
        for name in ("examples/mean_square/main.c", "tests/manual/project/CMakeLists.txt"):
            shutil.copy(SOURCE / name, folder)
        return folder

    def run(self, script: str, folder: Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(["bash", "-euxo", "pipefail", "-c", script], cwd=folder, env=self.environment, text=True,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)


def main(build: Path | None) -> int:
    shell = [block for block in blocks() if block.language == "sh"]
    problems = [f"{block}: {problem}" for block in shell if (problem := mark_problem(block))]
    if problems:
        return verdict(problems, [])
    skipped = []
    with tempfile.TemporaryDirectory() as home:
        reader = Reader(Path(home))
        if build:
            reader.borrow(build)
        absent = {need for need, test in NEEDS.items() if reader.run(test, reader.source).returncode}
        for block in shell:
            if block.mark.startswith("not run: "):
                print(f"{block} {REASONS[block.mark.removeprefix('not run: ')]}")
            elif ("slow" in words(block)) == bool(build):
                print(f"{block} is left to the {'slow' if build else 'quick'} test")
            elif words(block) & absent:
                skipped.append(f"{block} needs {' and '.join(sorted(words(block) & absent))}")
            else:
                start = time.monotonic()
                done = reader.run(block.text, reader.new_project() if "project" in words(block) else reader.source)
                print(f"{block} took {time.monotonic() - start:.1f} s", flush=True)
                if done.returncode:
                    problems.append(f"{block}: ended with status {done.returncode}:\n{done.stdout[-4000:]}")
    return verdict(problems, skipped)


if __name__ == "__main__":
    sys.exit(main(None if sys.argv[1] == "--slow" else Path(sys.argv[1]).resolve()))
