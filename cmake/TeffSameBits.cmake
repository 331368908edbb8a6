# Sets `sentence` to why the C compiler cannot keep the same bits, or to nothing. It is tried with the options that
# Teff::teff gives it, `stand_ins` being the folder of cc1.sh. Consumers use this too.
function(teff_impl_explain_other_bits sentence stand_ins)
  # Whoever writes one of these has chosen other bits.
  set(chosen "-Ofast|-f(fast-math|unsafe-math-optimizations|associative-math|reciprocal-math|finite-math-only)"
      "-fno-(signed-zeros|honor-nans)|-f?fp-model[= ]+(fast|aggressive)[=12]*|-ftz|-mdaz-ftz")
  list(JOIN chosen | chosen)
  foreach(flags CMAKE_C_FLAGS CMAKE_EXE_LINKER_FLAGS)
    while(" ${${flags}} " MATCHES "^(.*) (${chosen}) ")
      string(REPLACE " ${CMAKE_MATCH_2} " " " ${flags} " ${${flags}} ")
    endwhile()
  endforeach()
  set(tried "${CMAKE_C_COMPILER} ${CMAKE_C_COMPILER_VERSION} ${CMAKE_C_FLAGS} ${CMAKE_EXE_LINKER_FLAGS}")
  set(${sentence} "" PARENT_SCOPE)
  if(tried STREQUAL TEFF_IMPL_KEEPS_BITS)
    return()
  endif()

  set(CMAKE_C_STANDARD 11) # whatever the rest of the project is written in
  set(options -w -std=gnu11 -O3 -ffp-contract=off)
  if(CMAKE_C_COMPILER_ID STREQUAL IntelLLVM)
    list(PREPEND options -fno-fast-math)
  elseif(CMAKE_C_COMPILER_ID STREQUAL GNU)
    list(APPEND options "\"-B${stand_ins}\"")
  endif()
  set(CMAKE_TRY_COMPILE_CONFIGURATION None)
  set(probe SOURCES "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/same_bits.c" NO_CACHE COMPILE_DEFINITIONS ${options})
  set(printed "")
  if(CMAKE_CROSSCOMPILING)
    try_compile(compiled ${probe} OUTPUT_VARIABLE said)
  else()
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64") # whose baseline cannot fuse
      list(APPEND probe -march=native)
    endif()
    try_run(status compiled ${probe} COMPILE_OUTPUT_VARIABLE said RUN_OUTPUT_VARIABLE printed)
  endif()

  if("${said}${printed}" MATCHES "reason: ([^\"\n]+)")
    set(${sentence} "${CMAKE_C_COMPILER} cannot keep the same bits: ${CMAKE_MATCH_1} Use gcc, clang or icx, with no \
option or wrapper that changes arithmetic." PARENT_SCOPE)
  elseif(NOT compiled)
    set(${sentence} "${CMAKE_C_COMPILER} cannot keep the same bits: it does not take the options that keep arithmetic \
as it is written. Use gcc, clang or icx.\n${said}" PARENT_SCOPE)
  else()
    set(TEFF_IMPL_KEEPS_BITS "${tried}" CACHE INTERNAL "The compiler and flags that were tried")
  endif()
endfunction()
