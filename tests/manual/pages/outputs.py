"""Runs the manual's `console` blocks, and checks that the output in its plain blocks is what programs print.

usage: outputs.py [--checked] PROGRAM...
"""
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from blocks import OUTPUTS, Block, blocks, verdict


@dataclass
class Origin:
    script: str
    varies: str = r"(?!)"  # what differs between machines
    needs: str = ""  # a program or a build that may be absent


TRACES = Origin("TEFF_TRACE=a ./decay; TEFF_TRACE=b ./decay_fast; cat a; diff a b", varies=r"\b[0-9a-f]{16}\b")

# What prints each page's plain blocks.
ORIGINS = {
    "README.md": Origin("./mean_square", varies=r"^(openmp|cuda|hip)\b"),
    "docs/how-to/tuning.md": Origin("TEFF_PROFILE=1 ./molecular_dynamics --edge 4 --steps 20",
                                       varies=r"[\d.]+|openmp|cuda|hip"),
    "docs/how-to/debugging.md": TRACES,
    "docs/reference/checked.md": Origin("./manual_messages index; ./manual_messages memory",
                                        varies=r"0x\w+|\w+\.c:\d+", needs="--checked"),
    "docs/reference/distributions.md": Origin("./manual_messages"),
    "docs/reference/fortran.md": Origin("./manual_fortran_messages", needs="manual_fortran_messages"),
    "docs/reference/memory.md": Origin("./manual_messages"),
    "docs/reference/tools.md": TRACES,
    "docs/reference/views.md": Origin("./manual_messages"),
}


def run(script: str, folder: str) -> str:
    done = subprocess.run(["bash", "-c", f'mpirun() {{ "$MPIEXEC" "$@"; }}\n{script}'], cwd=folder, text=True,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    if "no usable GPU" in done.stdout:
        sys.exit(verdict([], ["there is no usable GPU"]))
    return done.stdout


def session_problems(block: Block, folder: str) -> list[str]:
    """Each command follows `$ `, and prints exactly the lines up to the next."""
    before, *commands = re.split(r"^\$ ", block.text, flags=re.M)
    problems = [f"{block}: a console block starts with '$ '"] if before else []
    for command, _, shown in (text.partition("\n") for text in commands):
        printed = run(f"{command} || echo failed", folder)
        if printed != shown:
            problems.append(f"{block}: '{command}' printed:\n{printed}")
    return problems


def output_problems(block: Block, origin: Origin, folder: str) -> list[str]:
    def masked(line: str) -> list[str]:
        return re.sub(origin.varies, "*", line).split()

    printed = run(origin.script, folder)
    lines = [masked(line) for line in printed.splitlines()]
    missing = [line for line in block.text.splitlines() if line.strip() and masked(line) not in lines]
    return [f"{block}: '{origin.script}' printed:\n{printed}and not:\n" + "\n".join(missing)] if missing else []


def main() -> int:
    present = {"", *(Path(argument).name for argument in sys.argv[1:])}
    problems, skipped = [], []
    with tempfile.TemporaryDirectory() as folder:
        for program in (Path(argument) for argument in sys.argv[1:] if argument != "--checked"):
            Path(folder, program.name).symlink_to(program)
        for block in blocks():
            origin = ORIGINS.get(block.page)
            if block.language == "console" and "mpirun" in block.text and "MPIEXEC" not in os.environ:
                skipped.append(f"{block} needs MPI")
            elif block.language == "console" and "./shock_tube" in block.text and "shock_tube" not in present:
                skipped.append(f"{block} needs device sources")
            elif block.language == "console":
                problems += session_problems(block, folder)
            elif block.language not in OUTPUTS:
                continue
            elif not origin:
                problems.append(f"{block}: no test prints this; add the page to ORIGINS in {__file__}")
            elif origin.needs in present:
                problems += output_problems(block, origin, folder)
            elif origin.needs == "--checked":
                print(f"{block} is left to the checked build")
            else:
                skipped.append(f"{block} needs {origin.needs}")
    return verdict(problems, skipped)


if __name__ == "__main__":
    sys.exit(main())
