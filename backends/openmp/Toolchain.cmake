# How kernel files are built for OpenMP: as the C that they are.

set(TEFF_IMPL_LANGUAGE C CACHE INTERNAL "")

macro(teff_impl_enable_language)
endmacro()

macro(teff_impl_find_runtime required)
  find_package(OpenMP ${required} COMPONENTS C)
  set(TEFF_IMPL_OPENMP_FLAGS "${OpenMP_C_FLAGS}" CACHE INTERNAL "")
  set(teff_impl_needs OpenMP::OpenMP_C)
endmacro()

function(teff_impl_add_kernel_file target file preincludes host_options level)
  separate_arguments(options UNIX_COMMAND "${TEFF_IMPL_OPENMP_FLAGS}")
  # What a GPU compiler refuses is an error here too.
  list(APPEND options -Wc++-compat -Werror=incompatible-pointer-types -Werror=int-conversion -Werror=pointer-sign
       -Werror=implicit-function-declaration)
  # A kernel vectorises only if it is inlined, however long it is and however often it is launched.
  if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    list(APPEND options -Werror=discarded-qualifiers -Werror=discarded-array-qualifiers
         --param=max-inline-insns-single=4000 -fvect-cost-model=dynamic -fversion-loops-for-strides)
    # It would warn of a reduction's loop over whole rows, which a range as short as a small table never enters.
    list(APPEND options -Wno-aggressive-loop-optimizations)
  elseif(CMAKE_C_COMPILER_ID MATCHES "Clang|IntelLLVM")
    list(APPEND options -Wno-pass-failed -mllvm -inlinehint-threshold=20000)
  endif()
  # Compilers keep to half of AVX-512 by default, which makes maths and random numbers 1.4 times slower.
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(width -mprefer-vector-width=512)
    teff_impl_unless_chosen(width -mprefer-vector-width ${target} C)
    list(APPEND options ${width})
  endif()
  foreach(header IN LISTS preincludes)
    list(APPEND options -include${header})
  endforeach()
  teff_impl_add_source(${target} "${file}" ${level} ${host_options} ${options})
endfunction()
