"""Linking a program or a shared library, with the image of its device sources."""
from __future__ import annotations

import re
import subprocess
from pathlib import Path

import ir
import targets
from image import describe
from program import Program
from sites import find_sites
from tools import Refusal, Tools, run
from unit import SECTION, carried


def launches(unit: str) -> bool:
    return ".teff_impl_site" in unit and any(site.rank for site in find_sites(ir.parse(unit)))


def link(tools: Tools, command: list[str]) -> int:
    """A first link finds out which objects and members of archives the program has, by joining their sections."""
    status = subprocess.run(command).returncode
    place = command.index("-o") if "-o" in command else len(command)
    output = Path(command[place + 1] if "-o" in command else "a.out")
    if status or not output.is_file() or SECTION.encode() not in output.read_bytes():
        return status
    try:
        section = tools.folder / "section"
        tools.llvm("llvm-objcopy", f"--dump-section={SECTION}={section}", output, "/dev/null")
        found = list(carried(section.read_bytes()))
        units = [text for kind, text in found if kind == "ir"]
        if any(map(launches, units)):
            program = Program(tools, units)
            program.simplify()
            try:
                program.check()
            except Refusal as refusal:
                raise Refusal("\n".join([str(refusal), *(text for kind, text in found if kind == "unread")])) from None
            program.warn()
            program.lower()
            target = targets.choose(tools, program)
            # Its rules for make would name the files that are about to go.
            again = [re.sub(r"(--dependency-file[=,])[^,]*", r"\1/dev/null", word) for word in command]
            run(*again[:place], *describe(tools, program, target, target.build()), *again[place:])
        tools.llvm("llvm-objcopy", f"--remove-section={SECTION}", output)
    except BaseException:
        output.unlink(missing_ok=True)  # or make would take it for finished
        raise
    return 0
