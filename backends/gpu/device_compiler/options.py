"""What clang must be told to read a file as the user's command does."""
from __future__ import annotations

import os
import re
import subprocess
from pathlib import Path
from typing import Iterator

from tools import Tools

# The options that change what a file means. The rest are the host compiler's business.
WITH_ARGUMENT = ("-D", "-U", "-I", "-include", "-imacros", "-isystem", "-iquote", "-idirafter", "--sysroot")
MEANINGFUL = re.compile(r"-std=|-ansi$|-pthread$|-fopenmp$|-ffp-contract=|-Wp,-[DUI]|"
                        r"-f(no-)?(builtin|(un)?signed-|short-|wrapv|pack-struct|strict-aliasing|common|gnu89-inline|"
                        r"ms-extensions|cx-limited-range|PI[CE]|pi[ce])|"
                        r"-m(arch=|cpu=|(no-)?(avx|sse|ssse|fma|bmi|f16c|popcnt|aes))")


def meaningful_options(command: list[str]) -> Iterator[str]:
    levels = ["-O0", *(word for word in command if word.startswith("-O"))]
    if levels[-1] in ("-O0", "-O", "-O1", "-Og"):  # where gcc lets a code pun
        yield "-fno-strict-aliasing"
    words = iter(command)
    for word in words:
        if word in WITH_ARGUMENT:
            yield from (word, next(words))
        elif word.startswith(WITH_ARGUMENT) or MEANINGFUL.match(word):
            yield word


def system_headers(tools: Tools, command: list[str]) -> Iterator[str]:
    """Gives clang the C compiler's headers, a wrapper's such as mpicc's too, but for its built-in ones."""
    compiler = command[:next(n for n, word in enumerate(command) if word.startswith("-"))]
    roots = [word for word in command if word.startswith("--sysroot=")]
    said = subprocess.run([*compiler, *roots, "-E", "-v", "-x", "c", "/dev/null"], capture_output=True, text=True,
                          env={**os.environ, "LC_ALL": "C"}).stderr
    listed = said.partition("#include <...> search starts here:\n")[2].partition("End of search list.")[0]
    yield from ["-nostdlibinc"] * bool(listed)
    for folder in (Path(line.strip()) for line in listed.splitlines()):
        if not (folder / "stdarg.h").exists():
            yield f"-idirafter{folder}"
        elif (folder / "omp.h").exists():  # it serves a clang that has none, but for an attribute of gcc's
            tools.write("omp.h", f'#define __malloc__(...)\n#include "{folder}/omp.h"\n#undef __malloc__\n')
            yield f"-idirafter{tools.folder}"
