# What the Makefile prints, over a small stand-in for Teff's build.
if(TEFF_BACKEND STREQUAL openmp AND NOT TEFF_CHECKED AND NOT TEFF_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  teff_add_python_test(shortcuts package shortcuts.py)
endif()
