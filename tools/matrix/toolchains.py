"""The toolchains of the matrix, each a folder of conda-forge's packages."""

import os
import shutil
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

COMMON = "sysroot_linux-64=2.34 check mpfr"


@dataclass(frozen=True)
class Toolchain:
    name: str
    packages: str  # none, for programs of the system's
    paths: dict[str, str]  # variables of the environment or of CMake, and their paths within the folder

    def install(self, root: Path) -> None:
        folder, wanted = root / self.name, f"{self.packages} {COMMON}"
        stamp = folder / "teff-packages"
        if not self.packages or stamp.exists() and stamp.read_text() == wanted:
            return
        shutil.rmtree(folder, ignore_errors=True)
        subprocess.run(["micromamba", "create", "--yes", "--quiet", "--prefix", folder, "--override-channels",
                        "--channel", "conda-forge", *wanted.split()], check=True)
        stamp.write_text(wanted)

    def environment(self, root: Path) -> dict[str, str]:
        folder = root / self.name
        return {"PATH": f"{folder}/bin:{os.environ['PATH']}", "CMAKE_PREFIX_PATH": str(folder),
                **{variable: str(folder / path) for variable, path in self.paths.items()}}

    def options(self, root: Path) -> dict[str, str]:
        folder = root / self.name
        options = {name: str(folder / path) for name, path in self.paths.items() if name.startswith("CMAKE_")}
        if self.packages:  # the system's libraries belong to another C library
            options.update(CMAKE_FIND_ROOT_PATH=str(folder), CMAKE_FIND_ROOT_PATH_MODE_INCLUDE="ONLY",
                           CMAKE_FIND_ROOT_PATH_MODE_LIBRARY="ONLY")
        return options

    def using(self, **paths: str) -> "Toolchain":
        return replace(self, paths={**self.paths, **paths})


GNU = {"CC": "bin/gcc", "CXX": "bin/g++"}
GNU_FORTRAN = {**GNU, "FC": "bin/gfortran"}
LLVM = {"CC": "bin/clang", "CXX": "bin/clang++"}
# For a compiler that does not look in its own folder.
SEARCHED = {"C_INCLUDE_PATH": "include", "CPLUS_INCLUDE_PATH": "include", "LIBRARY_PATH": "lib",
            "LD_LIBRARY_PATH": "lib"}


def gcc(version: int) -> Toolchain:
    return Toolchain(f"gcc-{version}", f"gcc={version} gxx", GNU)


def clang(version: int, tools: str = "lld llvm-tools") -> Toolchain:
    packages = " ".join(f"{name}={version}" for name in f"clang clangxx llvm-openmp {tools}".split())
    if version > 17:
        return Toolchain(f"clang-{version}", packages, LLVM)
    older = "libstdcxx-devel_linux-64=13 libgcc-devel_linux-64=13"  # it cannot read the newest libstdc++
    return Toolchain(f"clang-{version}", f"{packages} {older}", {**LLVM, **SEARCHED})


def cmake(version: str) -> Toolchain:
    return Toolchain(f"cmake-{version}", f"cmake={version} ninja make gcc=14 gxx gfortran", GNU_FORTRAN)


def cuda(version: str, gcc_version: int, more: str = "") -> Toolchain:
    """With MPICH, and the clang that device sources need."""
    packages = (f"cuda-version={version} cuda-nvcc-impl cuda-cudart-static gcc={gcc_version} gxx "
                f"mpich clang=22 clangxx llvm-tools {more}")
    return Toolchain(f"cuda-{version}", packages, {**GNU, "CUDACXX": "bin/nvcc", "CUDAHOSTCXX": "bin/g++"})


# The package has no OpenMP runtime. LLVM's answers to the name of Intel's.
ICX = Toolchain("icx-2025", "dpcpp_linux-64=2025 llvm-openmp=21 gcc=14 gxx",
                {"CC": "bin/icx", "CXX": "bin/icpx", **SEARCHED,
                 "CMAKE_C_COMPILER_AR": "bin/compiler/llvm-ar", "CMAKE_C_COMPILER_RANLIB": "bin/compiler/llvm-ranlib",
                 "ICXCFG": "bin/x86_64-conda-linux-gnu-icx.cfg", "ICPXCFG": "bin/x86_64-conda-linux-gnu-icpx.cfg"})
# clang's headers include one of cuRAND's, and it does not know where conda-forge keeps CUDA's.
CLANG_CUDA = cuda("12.9", 14, "libcurand-dev llvm-openmp=22 clang-tools=22").using(
    **LLVM, CUDACXX="bin/clang++", MPICH_CC="bin/clang", CPLUS_INCLUDE_PATH="targets/x86_64-linux/include",
    LIBRARY_PATH="targets/x86_64-linux/lib")
GFORTRAN = Toolchain("gfortran-16", "gcc=16 gxx gfortran", GNU_FORTRAN)
FLANG = Toolchain("debian", "", {"FC": "/usr/bin/flang-new-19"})  # conda-forge's package has no runtime
MPICH = Toolchain("mpich-5", "gcc=16 gxx mpich=5", GNU)
OPEN_MPI = Toolchain("openmpi-5", "gcc=16 gxx openmpi=5", GNU)
