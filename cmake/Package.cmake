# `cpack` makes a .tar.gz and a .deb of this build.
set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME teff-${TEFF_IMPL_FLAVOUR})
set(CPACK_PACKAGE_VENDOR "The Teff contributors")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}" CACHE STRING "The maintainer that packages name")
set(CPACK_PACKAGE_DESCRIPTION
    "Write a loop once in C, and build it for OpenMP, CUDA or HIP. This is ${TEFF_IMPL_FLAVOUR}.")
set(CPACK_PACKAGE_FILE_NAME ${CPACK_PACKAGE_NAME}-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(\\.git|build)/" "^${PROJECT_BINARY_DIR}/")
set(CPACK_VERBATIM_VARIABLES ON)

# A GPU toolkit is often installed outside the package manager, so the package does not depend on one.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6-dev, gcc")
if(CMAKE_C_COMPILER_ID STREQUAL Clang)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6-dev, clang, libomp-dev")
endif()
if(NOT TEFF_IMPL_LANGUAGE STREQUAL C)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", g++")
endif()
# The backends install the same files.
set(CPACK_DEBIAN_PACKAGE_PROVIDES teff)
set(CPACK_DEBIAN_PACKAGE_CONFLICTS teff)
set(CPACK_DEBIAN_PACKAGE_REPLACES teff)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
include(CPack)
