target_sources(teff PRIVATE ahead.c choose.c run.c writer.c)

# Adds a path. It is optimised in every build type, as its loops are written for the vectoriser, and it never
# contracts.
function(teff_add_cpu_path file)
  target_sources(teff PRIVATE ${file})
  set(options -O2 -ffp-contract=off -fno-math-errno -fno-trapping-math)
  if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    list(APPEND options -fvect-cost-model=dynamic --param=vect-epilogues-nomask=0)
  endif()
  set_property(SOURCE ${file} TARGET_DIRECTORY teff APPEND PROPERTY COMPILE_OPTIONS ${options} ${ARGN})
endfunction()

teff_add_cpu_path(portable.c -fno-tree-vectorize -fno-tree-slp-vectorize)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  # Skylake and its kin decode a whole loop slowly if a jump in it lies across 32 bytes.
  include(CheckCCompilerFlag)
  if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    set(jumps -Wa,-mbranches-within-32B-boundaries -fno-lto) # the linker would drop an assembler's option
  else()
    set(jumps -mbranches-within-32B-boundaries)
  endif()
  check_c_compiler_flag("${jumps}" TEFF_IMPL_ALIGNS_JUMPS)
  if(NOT TEFF_IMPL_ALIGNS_JUMPS)
    set(jumps "")
  endif()
  teff_add_cpu_path(avx2.c -ftree-vectorize ${jumps} -mavx2 -mfma)
  teff_add_cpu_path(avx512.c -ftree-vectorize ${jumps} -mavx512f -mavx512dq -mavx512bw -mavx512vl -mfma
                    -mprefer-vector-width=512)
  set_property(SOURCE choose.c TARGET_DIRECTORY teff APPEND PROPERTY COMPILE_DEFINITIONS TEFF_IMPL_PATHS_X86)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  teff_add_cpu_path(neon.c -ftree-vectorize)
  set_property(SOURCE choose.c TARGET_DIRECTORY teff APPEND PROPERTY COMPILE_DEFINITIONS TEFF_IMPL_PATHS_ARM)
endif()
