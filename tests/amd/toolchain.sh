#!/usr/bin/env bash
# The choice of HIP's compiler and of the GPUs, in a ROCm made of scripts. usage: toolchain.sh CMAKE SOURCE
set -euo pipefail
cmake=$1 source=$2
rocm=$(realpath "$(mktemp -d)")
trap 'rm -r "$rocm"' EXIT
mkdir -p "$rocm"/{bin,lib/llvm/bin,other}

# script PATH LINE
script() { printf '#!/bin/sh\n%s\n' "$2" >"$rocm/$1" && chmod +x "$rocm/$1"; }

cat >"$rocm/choose.cmake" <<END
cmake_minimum_required(VERSION 3.25)
include("$source/cmake/TeffRequire.cmake")
set(TEFF_IMPL_BACKENDS "$source/backends")
include("$source/backends/hip/Amd.cmake")
teff_impl_find_hip_clang()
teff_impl_choose_hip_architectures(\${teff_impl_hip_clang})
message("\${CMAKE_HIP_COMPILER} \${CMAKE_HIP_ARCHITECTURES}")
END

chooses() {
  local chosen
  chosen=$(env -u HIPCXX ROCM_PATH="$rocm" PATH="$rocm/other:$PATH" "$cmake" -P "$rocm/choose.cmake" 2>&1) || true
  [[ $chosen == "$rocm/lib/llvm/bin/clang++ $1" ]] || { echo "chose $chosen, and not ROCm's clang for $1" && exit 1; }
}

script other/amdclang++ "echo $rocm/other/lib/clang/19"
script bin/hipcc "echo $rocm/lib/llvm/lib/clang/19"
script lib/llvm/bin/clang++ true
script bin/rocm_agent_enumerator 'printf "%s\n" gfx000 gfx942:xnack- gfx942 gfx9-4-generic gfx1036'
chooses 'gfx942;gfx1036'
script bin/rocm_agent_enumerator 'echo gfx000'
chooses 'gfx90a;gfx942;gfx1030;gfx1100'
script lib/llvm/bin/clang++ false
chooses 'gfx90a;gfx1030'
