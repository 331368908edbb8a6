# Included from the top folder, as a language must be enabled above the tests and examples that use it too.

# A compiler that is merely found would suit neither another machine nor the C compiler's sanitizers.
if(CMAKE_Fortran_COMPILER OR (PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING AND NOT TEFF_SANITIZE))
  set(wanted ON)
else()
  set(wanted OFF)
endif()
option(TEFF_FORTRAN "Build Teff::fortran if there is a Fortran compiler" ${wanted})

if(TEFF_FORTRAN)
  include(CheckLanguage)
  check_language(Fortran)
  if(CMAKE_Fortran_COMPILER)
    enable_language(Fortran)
    add_subdirectory(fortran)
  endif()
endif()
