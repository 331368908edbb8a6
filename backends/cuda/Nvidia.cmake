# What every backend on an NVIDIA GPU adds to the library.
target_include_directories(teff PRIVATE ${CMAKE_CURRENT_LIST_DIR}/src)
teff_headers(${CMAKE_CURRENT_LIST_DIR}/nvidia)
teff_install_backend_files(Toolchain.cmake clang device_target.py)

# Named outright, so that a program with only C files links too.
target_link_libraries(teff PRIVATE ${teff_impl_runtime_library} stdc++ $<LINK_ONLY:OpenMP::OpenMP_C>)
