# shellcheck shell=bash disable=SC2154
# What is missing or misspelt stops the configuration, with one error that says what to do.

# stops REGEX OPTION...
stops() {
  rm -f broken/CMakeCache.txt
  refused "$1" "${prefix[@]}" "$cmake" -S "$source" -B broken -DTEFF_{BUILD_TESTS,BUILD_BENCHMARKS,MPI,FORTRAN}=OFF \
    "${@:2}"
  [[ $output != *"CMake Error"*"CMake Error"* ]] || fail "more than one error: $output"
}

check_errors() {
  local -x CC=$cc
  local prefix=()
  stops "TEFF_BACKEND is 'cude'; set it to openmp, cuda or hip\." -DTEFF_BACKEND=cude
  stops "TEFF_HIP_PLATFORM is 'AMD'; set it to amd or nvidia\." -DTEFF_HIP_PLATFORM=AMD
  stops "BUILD_SHARED_LIBS is 'OF'; set it to ON or OFF\." -DBUILD_SHARED_LIBS=OF
  stops "CMAKE_BUILD_TYPE is 'Relase'; set it to Release" -DCMAKE_BUILD_TYPE=Relase
  stops "TEFF_CPU_ARCH is 'natve', which the C compiler does not know; set it" -DTEFF_CPU_ARCH=natve
  stops "TEFF_MPI is 'maybe'; set it to ON, OFF or AUTO\." -DTEFF_MPI=maybe
  stops "MPI 3.0 was not found; install" -DTEFF_MPI=ON -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON
  stops "No OpenMP runtime was found for .*; install libomp-dev" -DCMAKE_DISABLE_FIND_PACKAGE_OpenMP=ON
  stops "holds 'sm_90'; write a list such as 80;90\." -DTEFF_BACKEND=cuda -DCMAKE_CUDA_ARCHITECTURES=sm_90
  stops "CMAKE_CUDA_COMPILER is '$PWD/nvcc', which was not found; install the CUDA toolkit" -DTEFF_BACKEND=cuda \
    -DCMAKE_CUDA_COMPILER="$PWD/nvcc"
  stops "CMAKE_HIP_COMPILER is '$PWD/clang', which was not found; install ROCm" -DTEFF_BACKEND=hip \
    -DCMAKE_HIP_COMPILER="$PWD/clang"
  CC=missing-cc stops "CC is 'missing-cc', which was not found; install gcc or clang"
  prefix=(env -u CC -u CMAKE_PREFIX_PATH PATH="$PWD")
  stops "A C compiler was not found; install gcc or clang, or set CMAKE_C_COMPILER to its path\."
}
