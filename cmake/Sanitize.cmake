# Teff's own builds under a sanitizer. They are kept cheap to compile, and any finding ends the program.
set(TEFF_SANITIZE "" CACHE STRING "What -fsanitize= Teff and its tests are built with, such as address,undefined")
if(TEFF_SANITIZE)
  if(NOT TEFF_BACKEND STREQUAL openmp)
    message(FATAL_ERROR "TEFF_SANITIZE is for the openmp backend, and TEFF_BACKEND is '${TEFF_BACKEND}'.")
  endif()
  add_compile_options(-fsanitize=${TEFF_SANITIZE} -fno-sanitize-recover=all -O1 -g1)
  add_link_options(-fsanitize=${TEFF_SANITIZE})
endif()
