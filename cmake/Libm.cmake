# What gives kernel files Teff's own <math.h> and <complex.h>. TeffKernels.cmake puts it on their path.
target_sources(teff PRIVATE traits/libm/copies.c traits/libm/complex.c)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_sources(teff PRIVATE traits/libm/huge_angle.c traits/libm/vectors.c)
  set_property(SOURCE traits/libm/huge_angle.c traits/libm/vectors.c PROPERTY COMPILE_OPTIONS
               ${TEFF_IMPL_HOST_OPTIONS} -O3 -mprefer-vector-width=512 -fno-lto) # calls to them appear only after LTO
endif()
install(DIRECTORY traits/libm/include/ ${PROJECT_BINARY_DIR}/include/teff_libm
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/teff/libm)

# Sets `names` to the functions, in both widths, of the macros of list.h whose names end in a match of `lists`.
function(teff_read_libm_names names lists)
  set(header ${PROJECT_SOURCE_DIR}/traits/include/teff/traits/libm/list.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  string(REPLACE "\\\n" "" text "${text}")
  string(REGEX MATCHALL "#define TEFF_IMPL_LIBM_(${lists})\\([^\n]*" definitions "${text}")
  string(REGEX MATCHALL " [a-z0-9]+##f" found "${definitions}")
  list(TRANSFORM found REPLACE " (.*)##f" "\\1;\\1f")
  set(${names} ${found} PARENT_SCOPE)
endfunction()

# Writes <teff_libm/`header`>, with a directive for each name, as a macro cannot make one. \\1 stands for the name.
function(teff_write_directives header directive)
  list(TRANSFORM ARGN REPLACE "(.+)" "${directive}\n")
  string(JOIN "" text "/* Written by cmake/Libm.cmake. */\n" ${ARGN})
  file(CONFIGURE OUTPUT include/teff_libm/${header} CONTENT "${text}")
endfunction()

block()
  teff_read_libm_names(c11 "ROUNDED|BUT_POW|EXACT")
  teff_read_libm_names(extensions "EXP10|BESSEL|SINCOS")
  teff_write_directives(rename_c11.inc "#define \\1 teff_impl_c_\\1" ${c11})
  teff_write_directives(rename_extensions.inc "#define \\1 teff_impl_c_\\1" ${extensions})
  teff_write_directives(rename_builtins.inc "#define __builtin_\\1 teff_impl_builtin_\\1" ${c11})
  teff_write_directives(restore_builtins.inc "#undef __builtin_\\1" ${c11})
  set(options ${c11} ${extensions})
  list(TRANSFORM options PREPEND -fno-builtin-)
  set(TEFF_IMPL_NO_BUILTINS ${options} CACHE INTERNAL "What keeps a compiler from working those functions out itself")
endblock()
