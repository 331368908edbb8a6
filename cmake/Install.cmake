include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Teff)

target_include_directories(teff PUBLIC $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
install(TARGETS teff EXPORT TeffTargets)
install(EXPORT TeffTargets NAMESPACE Teff:: DESTINATION ${package_dir})

set(gpu_compiler "")
if(NOT TEFF_IMPL_LANGUAGE STREQUAL C)
  set(gpu_compiler ${CMAKE_${TEFF_IMPL_LANGUAGE}_COMPILER})
endif()
set(gpu_architectures ${CMAKE_${TEFF_IMPL_LANGUAGE}_ARCHITECTURES})
configure_package_config_file(cmake/TeffConfig.cmake.in TeffConfig.cmake INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(TeffConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/TeffConfig.cmake ${PROJECT_BINARY_DIR}/TeffConfigVersion.cmake
              cmake/TeffDeviceSources.cmake cmake/TeffHeap.cmake cmake/TeffKernels.cmake cmake/TeffRequire.cmake
              cmake/TeffSameBits.cmake cmake/TeffWrapperFlags.cmake cmake/same_bits.c DESTINATION ${package_dir})
install(FILES LICENSE CITATION.cff CHANGELOG.md TYPE DOC)

get_property(libraries GLOBAL PROPERTY TEFF_COMPONENTS)
list(TRANSFORM libraries PREPEND teff_)
add_custom_target(teff_libraries)
add_dependencies(teff_libraries teff ${libraries})

include(cmake/PkgConfig.cmake)
teff_install_pkg_config()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Package.cmake)
endif()
