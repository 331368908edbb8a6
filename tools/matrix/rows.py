"""What the matrix builds, and which tests each row runs."""

from dataclasses import dataclass, field

from toolchains import CLANG_CUDA, FLANG, GFORTRAN, ICX, MPICH, OPEN_MPI, Toolchain, clang, cmake, cuda, gcc


@dataclass(frozen=True)
class Suite:
    targets: tuple[str, ...]
    tests: str  # a pattern for ctest


def suite(suites: str, programs: str = "", other_tests: str = "") -> Suite:
    return Suite((*(f"test_{name}" for name in suites.split()), *programs.split()),
                 f"^({'|'.join(f'{suites} {other_tests}'.split())})$")


WHOLE = Suite(("all",), ".")
# The suites with pinned bits, and those that ask most of a compiler.
QUICK = suite("language reduce_order math casts plain_math random_kernels libc_complex engines "
              "device_launches names_as_macros", "ball shock_tube", "ball shock_tube_bits")
SMALL = suite("language reduce_order plain_math random_kernels names_as_macros", "ball shock_tube",
              "ball shock_tube_bits")
ON_GPU = suite("language plain_math casts team_members device_launches",
               "teff_libraries teff-info teff-stream ball ring nvidia_roundings",
               "ball ring package_mpicc nvidia_roundings")
MPI = suite("mpi", "mpi_waits mpi_endings mpi_endings_without_component ring neutron_transport "
            "conjugate_gradients", "mpi_([0-9]|staged|waits.*|endings.*) ring .*_bits_ranks_.*")
FORTRAN = suite("fortran_arrays fortran_generators",
                "fortran_errors fortran_plate teff_libraries teff-info teff-stream", "fortran_.* package_fortran")
PACKAGES = suite("", "teff_libraries teff-info teff-stream ball fortran_plate shock_tube",
                 "ball fortran_plate shock_tube_bits package_(installed|errors|fortran)")


@dataclass(frozen=True)
class Row:
    name: str
    toolchain: Toolchain
    options: dict[str, str] = field(default_factory=dict)
    quick: Suite = QUICK
    generator: str = "Ninja"
    by_default: bool = True


STANDARDS = {
    "c11": {"CMAKE_C_STANDARD": "11", "CMAKE_C_EXTENSIONS": "OFF"},
    "default": {},
    "c23": {"CMAKE_C_STANDARD": "23", "CMAKE_C_EXTENSIONS": "OFF"},
}
LEVELS = {
    "O0": {"CMAKE_C_FLAGS_RELEASE": "-O0"},
    "O2": {"CMAKE_C_FLAGS_RELEASE": "-O2"},
    "lto": {"CMAKE_INTERPROCEDURAL_OPTIMIZATION": "ON"},
}
LLD = {f"CMAKE_{kind}_LINKER_FLAGS": "-fuse-ld=lld" for kind in ("EXE", "SHARED", "MODULE")}


def square(toolchain: Toolchain, shift: int, **for_lto: str) -> list[Row]:
    """Each standard at each level. The default rows hold each standard and each level once."""
    return [Row(f"{toolchain.name}-{standard}-{level}", toolchain,
                {**STANDARDS[standard], **LEVELS[level], **(for_lto if level == "lto" else {})},
                by_default=(i + shift) % len(LEVELS) == j)
            for i, standard in enumerate(STANDARDS) for j, level in enumerate(LEVELS)]


def nvidia(name: str, toolchain: Toolchain, architectures: str, **options: str) -> Row:
    options = {"TEFF_BACKEND": "cuda", "TEFF_MPI": "ON", "CMAKE_CUDA_ARCHITECTURES": architectures, **options}
    return Row(name, toolchain, options, ON_GPU)


WITH_MPI, WITH_FORTRAN = {"TEFF_MPI": "ON"}, {"TEFF_FORTRAN": "ON"}
ROWS = [
    *square(gcc(11), 2), *square(gcc(14), 1), *square(gcc(16), 0),
    *square(clang(17), 1, **LLD), *square(clang(22), 2, **LLD),
    # It has no linker yet that can optimise its objects.
    *(row for row in square(clang(23, tools=""), 0) if not row.name.endswith("lto")),
    *square(ICX, 0),
    nvidia("cuda-12.0", cuda("12.0", 12), "70-real;80-real;90-real"),
    nvidia("cuda-13.2-mpicc", cuda("13.2", 14).using(CC="bin/mpicc"), "80-real;90-real;100-real"),
    nvidia("cuda-clang", CLANG_CUDA, "90"),
    Row("mpich-5", MPICH, WITH_MPI, MPI),
    Row("openmpi-5", OPEN_MPI.using(CC="bin/mpicc"), WITH_MPI, MPI),
    Row("gfortran-16", GFORTRAN, WITH_FORTRAN, FORTRAN),
    Row("flang-19", FLANG, WITH_FORTRAN, FORTRAN),
    *(Row(f"cmake-{version}-{name}", cmake(version), WITH_FORTRAN, PACKAGES, generator)
      for version in ("3.25", "4.4") for name, generator in (("ninja", "Ninja"), ("make", "Unix Makefiles"))),
]
