"""usage: backends.py CMAKE CC

Checks that a backend is one folder: the build names none, and takes one that lies anywhere."""
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Iterator

from includes import MAY_USE, SOURCE


def naming(patterns: list[str], name: str) -> Iterator[str]:
    for file in (file for pattern in patterns for file in SOURCE.glob(pattern)):
        if file.is_file() and file.suffix != ".md" and (found := re.search(name, file.read_text("latin-1"), re.I)):
            yield f"{file.relative_to(SOURCE)} has '{found[0]}', which belongs in that backend's folder"


def strays() -> Iterator[str]:
    shipped = "|".join(file.parent.name for file in SOURCE.glob("backends/*/Toolchain.cmake"))
    yield from naming(["CMakeLists.txt", "cmake/*", "backends/gpu/*", "tools/teff-cc/*", "tests/api/includes.py"],
                      rf"TEFF_BACKEND (STREQUAL|MATCHES)|TEFF_({shipped})_\w+|language [!=]= ({shipped})"
                      rf"|backends/({shipped})/\w")
    for file in SOURCE.glob("tests/backends/*/Toolchain.cmake"):
        yield from naming(["CMakeLists.txt", *(f"{folder}/**/*" for folder in (*MAY_USE, "cmake", "tools/teff-cc"))],
                          file.parent.name)


def try_elsewhere(cmake: str, cc: str, work: Path) -> None:
    folder = shutil.copytree(SOURCE / "tests/backends/simulated", work / "new-gpu")
    (folder / "packages.sh").write_text("exit 9\n")
    assert subprocess.run([SOURCE / "tools/install-packages", folder]).returncode == 9, "packages.sh was not read"
    off = [f"-DTEFF_{part}=OFF" for part in ("BUILD_TESTS", "BUILD_EXAMPLES", "BUILD_BENCHMARKS", "MPI", "FORTRAN")]
    subprocess.run([cmake, "-S", SOURCE, "--preset=other", "-B", work / "build", *off], check=True,
                   env={**os.environ, "CC": cc, "TEFF_BACKEND": str(folder), "CMAKE_EXPORT_COMPILE_COMMANDS": "ON"})
    assert "#define TEFF_BACKEND_NEW_GPU 1" in (work / "build/include/teff/base/config.h").read_text()
    assert f"{folder}/include" in (work / "build/compile_commands.json").read_text()


if __name__ == "__main__":
    if problems := "\n".join(strays()):
        sys.exit(problems)
    if not shutil.which(os.environ.get("CXX", "c++")):
        sys.exit(77)
    with tempfile.TemporaryDirectory() as temporary:
        try_elsewhere(sys.argv[1], sys.argv[2], Path(temporary))
