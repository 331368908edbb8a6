"""Running clang, its LLVM tools and the user's own commands."""
from __future__ import annotations

import shutil
import subprocess
from argparse import Namespace
from pathlib import Path
from typing import Optional, Union

Word = Union[str, Path]


class Refusal(Exception):
    """What stops the build, in the user's terms."""


def run(*command: Word, given: Optional[str] = None) -> str:
    try:
        done = subprocess.run([str(word) for word in command], input=given, capture_output=True, encoding="latin-1")
    except OSError as error:
        raise Refusal(f"cannot run {command[0]}: {error.strerror}") from None
    if done.returncode:
        raise Refusal(f"{Path(command[0]).name} failed:\n{done.stderr.strip()}")
    return done.stdout


class Tools:
    """The build's settings, and a folder for what passes between the tools."""

    def __init__(self, settings: Namespace, folder: Path) -> None:
        self.clang = Path(shutil.which(settings.clang) or settings.clang)
        self.teff_flags: list[str] = settings.flag
        self.settings, self.folder = settings, folder

    def llvm(self, tool: str, *arguments: Word, given: Optional[str] = None) -> str:
        return run(self.clang.resolve().parent / tool, *arguments, given=given)

    def optimise(self, text: object, passes: str, *options: str) -> str:
        return self.llvm("opt", "-S", f"-passes={passes}", *options, given=str(text))

    def write(self, name: str, text: object) -> Path:
        path = self.folder / name
        path.write_text(str(text), encoding="latin-1")
        return path

    def read_as_c(self, source: Word, *flags: str) -> str:
        """The device pass: unoptimised IR for the host's triple, so that layouts are the host's."""
        return run(self.clang, "-S", "-emit-llvm", "-O2", "-Xclang", "-disable-llvm-passes", "-o", "-", "-fblocks",
                   "-Xclang", "-fconvergent-functions", "-Xclang", "-disable-lifetime-markers", "-Wno-everything",
                   "-fno-discard-value-names", "-ffp-contract=off", "-fno-math-errno", "-fno-stack-protector",
                   "-fno-asynchronous-unwind-tables", "-DTEFF_IMPL_DEVICE_PASS", *flags, "-U_FORTIFY_SOURCE",
                   "-x", "c", source)
