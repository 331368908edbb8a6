# The constants are read from the C headers, so that the two cannot differ.
set(constants "")
file(GLOB engines ../random/include/teff/random/engine_*.h ../random/include/teff/random/engines/*.h)
foreach(header ../core/include/teff/core/error.h ../core/include/teff/core/memory.h ${engines}
        ${PROJECT_BINARY_DIR}/include/teff/base/config.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  string(REGEX REPLACE "X\\([a-z0-9_]+, ([A-Z0-9_]+)," "\\1 =" text "${text}") # a row of the engines' list
  string(REGEX MATCHALL "\n(  TEFF_[A-Z0-9_]+ =|#define TEFF_[A-Z_]*(VERSION|DIMENSIONS)[A-Z_]*) [0-9]+"
         found "${text}")
  list(FILTER found EXCLUDE REGEX _IMPL_)
  foreach(definition IN LISTS found)
    string(REGEX MATCH "(TEFF_[A-Z0-9_]+)[ =]+([0-9]+)" definition "${definition}")
    string(APPEND constants "  integer(c_int), parameter, public :: ${CMAKE_MATCH_1} = ${CMAKE_MATCH_2}\n")
  endforeach()
endforeach()
configure_file(src/constants.f90.in constants.f90)

teff_add_component(fortran)
target_sources(teff_fortran PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/constants.f90 src/errors.f90 src/glue.c src/runtime.f90
               src/teff.f90)
include(Kinds.cmake)
foreach(name arrays copies discrete fills generators)
  teff_impl_expand_kinds(${name})
  target_sources(teff_fortran PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.f90)
endforeach()

if(CMAKE_Fortran_COMPILER_ID STREQUAL LLVMFlang AND CMAKE_Fortran_COMPILER_VERSION VERSION_LESS 20)
  target_compile_options(teff_fortran PRIVATE "$<$<COMPILE_LANGUAGE:Fortran>:SHELL:-mmlir -allow-assumed-rank>")
endif()

set(modules ${CMAKE_CURRENT_BINARY_DIR}/modules)
set(installed_modules ${CMAKE_INSTALL_INCLUDEDIR}/teff/fortran)
file(MAKE_DIRECTORY ${modules})
set_property(TARGET teff_fortran PROPERTY Fortran_MODULE_DIRECTORY ${modules})
target_include_directories(teff_fortran INTERFACE $<BUILD_INTERFACE:${modules}>
                           $<INSTALL_INTERFACE:${installed_modules}>)
install(DIRECTORY ${modules}/ DESTINATION ${installed_modules} FILES_MATCHING PATTERN "*.mod")

function(teff_strict_fortran target)
  if(TEFF_STRICT)
    set(warnings -std=f2018 -Wall -Wextra -Wimplicit-interface -Werror)
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANG_AND_ID:Fortran,GNU>:${warnings}>")
  endif()
endfunction()
teff_strict_fortran(teff_fortran)
