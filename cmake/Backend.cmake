# A backend is a folder with a Toolchain.cmake. TEFF_BACKEND is the name of one in backends/ or tests/backends/, or the
# full path of any other. From here on it is the name alone.
set(TEFF_IMPL_BACKENDS ${PROJECT_SOURCE_DIR}/backends)
block(PROPAGATE TEFF_BACKEND TEFF_IMPL_BACKEND_FOLDER)
  get_filename_component(folder "${TEFF_BACKEND}" ABSOLUTE BASE_DIR ${TEFF_IMPL_BACKENDS})
  if(NOT EXISTS "${folder}/Toolchain.cmake")
    get_filename_component(folder "${TEFF_BACKEND}" ABSOLUTE BASE_DIR ${PROJECT_SOURCE_DIR}/tests/backends)
  endif()
  if(NOT EXISTS "${folder}/Toolchain.cmake")
    file(GLOB found RELATIVE ${TEFF_IMPL_BACKENDS} ${TEFF_IMPL_BACKENDS}/*/Toolchain.cmake)
    string(REGEX REPLACE "/Toolchain.cmake;?" ", " found "${found}")
    message(FATAL_ERROR "TEFF_BACKEND is '${TEFF_BACKEND}'; set it to ${found}or the full path of a backend's folder.")
  endif()
  cmake_path(GET folder FILENAME TEFF_BACKEND)
  set(TEFF_IMPL_BACKEND_FOLDER "${folder}")
endblock()

# Toolchain.cmake may change this end of a package's name, and set TEFF_IMPL_REMEMBERED to lines for TeffConfig.cmake.
set(TEFF_IMPL_FLAVOUR ${TEFF_BACKEND})
include(${TEFF_IMPL_BACKEND_FOLDER}/Toolchain.cmake)

# Installs files and folders of backends, for the projects that use Teff. A path is relative to the calling file.
function(teff_install_backend_files)
  foreach(path IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY ${CMAKE_CURRENT_LIST_DIR} NORMALIZE)
    string(REGEX REPLACE ".*(/[^/]+)/[^/]+$" "${CMAKE_INSTALL_LIBDIR}/cmake/Teff/backends\\1" destination ${path})
    if(IS_DIRECTORY ${path})
      install(DIRECTORY ${path} DESTINATION ${destination} PATTERN __pycache__ EXCLUDE)
    else()
      install(FILES ${path} DESTINATION ${destination})
    endif()
  endforeach()
endfunction()
