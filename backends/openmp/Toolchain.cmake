# How kernel files are built for OpenMP: as the C or C++ that they are.

set(TEFF_IMPL_LANGUAGE C CACHE INTERNAL "")

include(${CMAKE_CURRENT_LIST_DIR}/CheckKernels.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/LinkTime.cmake)

macro(teff_impl_enable_language)
endmacro()

macro(teff_impl_find_runtime required)
  teff_impl_find_openmp("${required}")
  set(TEFF_IMPL_OPENMP_FLAGS "${OpenMP_C_FLAGS}" CACHE INTERNAL "")
  set(teff_impl_needs OpenMP::OpenMP_C)
endmacro()

function(teff_impl_kernel_options out language fast host_options)
  separate_arguments(options UNIX_COMMAND "${TEFF_IMPL_OPENMP_FLAGS}")
  # What a GPU compiler refuses is an error here too.
  if(language STREQUAL C)
    list(APPEND options -Wc++-compat -Werror=incompatible-pointer-types -Werror=int-conversion -Werror=pointer-sign
         -Werror=implicit-function-declaration)
    if(CMAKE_C_COMPILER_ID STREQUAL GNU)
      list(APPEND options -Werror=discarded-qualifiers -Werror=discarded-array-qualifiers)
    endif()
  endif()
  # A kernel vectorises only if it is inlined, however long it is and however often it is launched.
  if(CMAKE_${language}_COMPILER_ID STREQUAL GNU)
    list(APPEND options --param=max-inline-insns-single=4000 -fvect-cost-model=dynamic -fversion-loops-for-strides)
    # A loop over many arrays then still vectorises, behind a test for their overlap.
    list(APPEND options --param=vect-max-version-for-alias-checks=200)
    # It would warn of a reduction's loop over whole rows, which a range as short as a small table never enters.
    list(APPEND options -Wno-aggressive-loop-optimizations)
  elseif(CMAKE_${language}_COMPILER_ID MATCHES "Clang|IntelLLVM")
    list(APPEND options -Wno-pass-failed -mllvm -inlinehint-threshold=20000
         -mllvm -locally-hot-callsite-threshold=20000)
    list(PREPEND host_options -fmacro-backtrace-limit=1) # an error in a launch would list the macros behind it
    if(language STREQUAL C)
      list(APPEND options -fblocks) # <teff/openmp/loops/entry.h> says why
    endif()
  endif()
  # Compilers keep to half of AVX-512 by default, which makes maths and random numbers 1.4 times slower.
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND options -mprefer-vector-width=512)
  endif()
  set(${out} ${host_options} ${options} PARENT_SCOPE)
endfunction()

function(teff_impl_add_kernel_file target file preincludes host_options common)
  teff_impl_language_of(language "${file}")
  if(language STREQUAL CXX)
    set_property(TARGET ${target} APPEND PROPERTY COMPILE_FEATURES cxx_std_17)
  endif()
  teff_impl_kernel_options(options ${language} ${TEFF_IMPL_FAST} "${host_options}")
  set(default_width TRUE)
  teff_impl_unless_chosen(default_width -mprefer-vector-width ${target} ${language})
  if(NOT default_width)
    list(FILTER options EXCLUDE REGEX ^-mprefer-vector-width)
  endif()
  foreach(header IN LISTS preincludes)
    list(APPEND options -include${header})
  endforeach()
  teff_impl_add_source(${target} "${file}" ${common} ${options})
endfunction()

function(teff_impl_find_device_compiler missing)
  set(${missing} "" PARENT_SCOPE)
endfunction()

function(teff_impl_use_device_sources target host_options)
  teff_impl_kernel_options(options C ${TEFF_IMPL_FAST} "${host_options}")
  list(FILTER options EXCLUDE REGEX "^-Werror=|^-Wc..-compat")
  list(JOIN options " " options)
  teff_impl_add_c_options(${target} "SHELL:${options}")
  teff_impl_optimise_at_link_time(${target})
endfunction()
