# The libraries: teff itself, and the optional components.

include(${CMAKE_CURRENT_LIST_DIR}/TeffHeap.cmake)

# What is installed finds Teff's libraries beside itself, wherever the prefix has moved, and the runtimes in place.
if(BUILD_SHARED_LIBS)
  file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  list(APPEND CMAKE_INSTALL_RPATH $ORIGIN $ORIGIN/${to_libraries})
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()

# Static, or shared under BUILD_SHARED_LIBS. Inline code in the headers is part of the binary interface, so the soname
# changes with each minor version.
function(teff_add_library target name)
  add_library(${target})
  add_library(Teff::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON C_STANDARD 11
                        C_EXTENSIONS OFF VERSION ${PROJECT_VERSION} DEFINE_SYMBOL ""
                        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  teff_strict(${target})
endfunction()

# teff_add_component(<name> [NEEDS <package> [<argument of find_package>...]])
#
# Makes the library teff_<name>, known as Teff::<name>, which links Teff::teff and publishes the calling folder's
# include/. The caller adds its sources and what else it links. It is installed, and a consumer that calls
# find_package(Teff COMPONENTS <name>) finds the package that it NEEDS again.
function(teff_add_component name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" NEEDS)
  teff_add_library(teff_${name} ${name})
  target_link_libraries(teff_${name} PUBLIC Teff::teff)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include/teff)
    target_include_directories(teff_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    set_property(GLOBAL APPEND PROPERTY TEFF_HEADER_FOLDERS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    install(DIRECTORY include/teff TYPE INCLUDE)
  endif()
  set_property(GLOBAL APPEND PROPERTY TEFF_COMPONENTS ${name})

  set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/Teff/components)
  install(TARGETS teff_${name} EXPORT Teff_${name})
  install(EXPORT Teff_${name} NAMESPACE Teff:: FILE ${name}-targets.cmake DESTINATION ${folder})
  file(CONFIGURE OUTPUT ${name}-needs.cmake CONTENT "set(teff_impl_package \"${arg_NEEDS}\")\n")
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}-needs.cmake DESTINATION ${folder})
endfunction()
