# Refuses the misspelt values that CMake would otherwise take in silence, or report in its own terms.

function(teff_check_switches)
  get_cmake_property(names CACHE_VARIABLES)
  list(FILTER names INCLUDE REGEX "^(TEFF_|BUILD_SHARED_LIBS$)")
  foreach(name IN LISTS names)
    get_property(type CACHE ${name} PROPERTY TYPE)
    string(TOUPPER "${${name}}" value)
    if(type STREQUAL BOOL AND NOT value MATCHES "^(ON|OFF|TRUE|FALSE|YES|NO|Y|N|1|0)?$")
      message(FATAL_ERROR "${name} is '${${name}}'; set it to ON or OFF.")
    endif()
  endforeach()
endfunction()

# An unknown type has no flags, and would give a library without optimisation. TEFF_SANITIZE brings its own.
function(teff_check_build_type)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  set(known "^(NONE|DEBUG|RELEASE|RELWITHDEBINFO|MINSIZEREL)?$")
  if(NOT type MATCHES "${known}" AND NOT CMAKE_C_FLAGS_${type} AND NOT TEFF_SANITIZE)
    message(FATAL_ERROR "CMAKE_BUILD_TYPE is '${CMAKE_BUILD_TYPE}'; set it to Release, RelWithDebInfo, MinSizeRel, "
                        "Debug or None.")
  endif()
endfunction()

# Before project(), which would look for the compiler itself.
function(teff_check_c_compiler)
  if(CMAKE_C_COMPILER_LOADED OR CMAKE_TOOLCHAIN_FILE OR DEFINED ENV{CMAKE_TOOLCHAIN_FILE})
    return()
  endif()
  teff_impl_require_compiler(CMAKE_C_COMPILER CC "cc;gcc;clang;icx" "" "A C compiler" "gcc or clang")
endfunction()
