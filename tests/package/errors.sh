# shellcheck shell=bash disable=SC2154
# What is missing or misspelt stops the configuration, with one error that says what to do.

# stops REGEX OPTION...
stops() {
  rm -f broken/CMakeCache.txt
  refused "$1" "${prefix[@]}" "$cmake" -S "$source" -B broken -DTEFF_{BUILD_TESTS,BUILD_BENCHMARKS,MPI,FORTRAN}=OFF \
    "${@:2}"
  [[ $output != *"CMake Error"*"CMake Error"* ]] || fail "more than one error: $output"
}

# Writes ./forcing, a C compiler that puts these options after all others.
force() { printf '#!/bin/sh\nexec "%s" "$@" %s\n' "$cc" "$*" >forcing && chmod +x forcing; }

check_other_bits() {
  local -x CC=$PWD/forcing
  force -fassociative-math -fno-signed-zeros -fno-trapping-math
  stops "forcing cannot keep the same bits: it reorders sums\. Use gcc"
  force -freciprocal-math
  stops "cannot keep the same bits: it divides by multiplying with a reciprocal\."
  if grep -qw fma /proc/cpuinfo; then
    force -ffp-contract=fast
    stops "cannot keep the same bits: it fuses a product with a sum"
  fi
}

check_errors() {
  local -x CC=$cc
  local prefix=()
  stops "TEFF_BACKEND is 'cude'; set it to cuda, hip, openmp, or the full path of a backend's folder\." \
    -DTEFF_BACKEND=cude
  stops "TEFF_HIP_PLATFORM is 'AMD'; set it to amd or nvidia\." -DTEFF_BACKEND=hip -DTEFF_HIP_PLATFORM=AMD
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
  check_other_bits
  CC=missing-cc stops "CC is 'missing-cc', which was not found; install gcc or clang"
  prefix=(env -u CC -u CMAKE_PREFIX_PATH PATH="$PWD")
  stops "A C compiler was not found; install gcc or clang, or set CMAKE_C_COMPILER to its path\."
}
