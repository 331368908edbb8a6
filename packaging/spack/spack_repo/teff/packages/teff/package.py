from pathlib import Path

from spack_repo.builtin.build_systems.cmake import CMakePackage
from spack_repo.builtin.build_systems.cuda import CudaPackage
from spack_repo.builtin.build_systems.rocm import ROCmPackage

from spack.package import conflicts, depends_on, filter_compiler_wrappers, license, variant, version


class Teff(CMakePackage, CudaPackage, ROCmPackage):
    """A performance portability layer for C. A loop is written once and built for OpenMP, CUDA or HIP, with the same
    bits on every backend and at every thread count."""

    # The clone that holds this recipe.
    git = Path(__file__).resolve().parents[6].as_uri()

    license("BSD-3-Clause")

    version("main", branch="main")

    variant("shared", default=True, description="Build shared libraries")
    variant("checked", default=False, description="Find on any machine the faults that would show on a GPU")
    variant("mpi", default=False, description="Build Teff::mpi")
    variant("fortran", default=False, description="Build Teff::fortran")

    depends_on("c", type="build")
    depends_on("cxx", type="build")
    depends_on("fortran", type="build", when="+fortran")
    depends_on("cmake@3.25:", type="build")
    depends_on("bash@4.4:", type="run")
    depends_on("mpi@3:", when="+mpi")
    depends_on("hip@5.2:", when="+rocm")
    depends_on("rocprim", type="build", when="+rocm")

    conflicts("+cuda", when="+rocm", msg="A build of Teff has one backend")
    conflicts("cuda_arch=none", when="+cuda", msg="Name the GPUs in cuda_arch, from 70 up")
    for _arch in CudaPackage.cuda_arch_values:
        if int(str(_arch).rstrip("af")) < 70:
            conflicts(f"cuda_arch={_arch}", when="+cuda", msg="Teff needs sm_70 or later")
    for _platform in ("darwin", "freebsd", "windows"):
        conflicts(f"platform={_platform}", msg="Teff needs Linux")

    # Spack's wrappers of the compilers work only inside a build.
    filter_compiler_wrappers("teff-cc", relative_root="bin")

    def cmake_args(self) -> "list[str]":
        spec = self.spec
        backend = "cuda" if spec.satisfies("+cuda") else "hip" if spec.satisfies("+rocm") else "openmp"
        args = [
            self.define("TEFF_BACKEND", backend),
            self.define_from_variant("BUILD_SHARED_LIBS", "shared"),
            self.define_from_variant("TEFF_CHECKED", "checked"),
            self.define_from_variant("TEFF_MPI", "mpi"),
            self.define_from_variant("TEFF_FORTRAN", "fortran"),
            self.define("TEFF_BUILD_TESTS", False),
            self.define("TEFF_BUILD_EXAMPLES", False),
            self.define("TEFF_BUILD_BENCHMARKS", False),
        ]
        if backend == "cuda":
            args += [
                self.define("CMAKE_CUDA_COMPILER", spec["cuda"].prefix.bin.nvcc),
                self.define("CMAKE_CUDA_ARCHITECTURES", spec.variants["cuda_arch"].value),
            ]
        elif backend == "hip":
            args += [
                self.define("CMAKE_HIP_COMPILER", spec["llvm-amdgpu"].prefix.bin.join("clang++")),
                self.define("CMAKE_HIP_ARCHITECTURES", spec.variants["amdgpu_target"].value),
            ]
        return args
