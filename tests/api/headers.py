"""usage: headers.py CC [FLAG...]

Checks that each public header compiles alone, and that none defines a name without the prefix. Each -I names a
folder of Teff's headers. A backend's are not public, as only Teff's own include them."""
import re
import subprocess
import sys
from pathlib import Path

from declarations import preprocess
from names import stray_names

# Only the wrapper of a C file reads it, and giving C's names their meaning in C++ is its job.
REDEFINES_C = "as_c.h"
# These layers stand in for a toolkit, so they define its names.
STAND_INS = {"check", "clang"}


def compile_alone(command: list[str], header: str, language: str, standard: str) -> list[str]:
    flags = [f"-std={standard}", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", f"-x{language}", "-"]
    done = subprocess.run(command + flags, input=f"#include <{header}>\nint user;\n", text=True, capture_output=True)
    return [f"<{header}> does not compile alone as {standard}:\n{done.stderr}"] if done.returncode else []


def stray_macros(file: Path) -> list[str]:
    """Read from the text, so that every branch of every backend counts. A macro that is undone again may be any."""
    text = file.read_text()
    names = set(re.findall(r"^# *define (\w+)", text, re.M)) - set(re.findall(r"^# *undef (\w+)", text, re.M))
    return [f"{file}: '{name}' lacks the prefix" for name in sorted(names) if not name.startswith(("teff_", "TEFF_"))]


def main(command: list[str]) -> list[str]:
    folders = [Path(flag[2:]).resolve() for flag in command if flag.startswith("-I")]
    backends = Path(__file__).resolve().parents[2] / "backends"
    public = [str(file.relative_to(folder)) for folder in folders if backends not in folder.parents
              for file in sorted(folder.glob("teff/**/*.h"))]
    assert "teff/teff.h" in public
    problems = stray_names(preprocess(command, public))
    for header in public:
        problems += compile_alone(command, header, "c", "c11")
        if header.count("/") == 1:
            problems += compile_alone(command, header, "c++", "c++17")
    files = {file for folder in folders for file in folder.glob("teff/**/*.*")}
    files |= {file for file in backends.glob("*/*/teff/**/*.*")
              if not STAND_INS & {*file.relative_to(backends).parts}}
    return problems + [problem for file in sorted(files) if file.name != REDEFINES_C for problem in stray_macros(file)]


if __name__ == "__main__":
    sys.exit("\n".join(main(sys.argv[1:])) or None)
