# Projects outside the checkout, which reach Teff in each of the ways that the manual offers.
if(CMAKE_CROSSCOMPILING OR TEFF_SANITIZE OR TEFF_BACKEND STREQUAL simulated OR NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# A test that builds the library anew takes this build's configuration.
set(options "set(TEFF_BACKEND \"$CACHE{TEFF_BACKEND}\" CACHE STRING \"\")\n")
foreach(name TEFF_HIP_PLATFORM TEFF_HIP_INCLUDE_DIR TEFF_CHECKED CMAKE_CUDA_COMPILER
        CMAKE_CUDA_ARCHITECTURES CMAKE_HIP_COMPILER CMAKE_HIP_ARCHITECTURES CMAKE_INTERPROCEDURAL_OPTIMIZATION
        CMAKE_C_COMPILER_AR CMAKE_C_COMPILER_RANLIB CMAKE_EXE_LINKER_FLAGS CMAKE_SHARED_LINKER_FLAGS)
  if(${name})
    string(APPEND options "set(${name} \"${${name}}\" CACHE STRING \"\")\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT package_options.cmake CONTENT "${options}")

get_property(includes GLOBAL PROPERTY TEFF_HEADER_FOLDERS)
list(JOIN includes "' '" includes)
teff_impl_find_device_compiler(missing)
set(clang "")
if(NOT missing)
  set(clang "${TEFF_CLANG}")
endif()
set(settings ${CMAKE_CURRENT_BINARY_DIR}/package_settings.sh)
file(CONFIGURE OUTPUT ${settings} @ONLY CONTENT [[
source='@PROJECT_SOURCE_DIR@' options='@CMAKE_CURRENT_BINARY_DIR@/package_options.cmake' includes=('@includes@')
backend=@TEFF_BACKEND@ version=@PROJECT_VERSION@ libdir='@CMAKE_INSTALL_LIBDIR@'
cc='@CMAKE_C_COMPILER@' cmake='@CMAKE_COMMAND@' cpack='@CMAKE_CPACK_COMMAND@' python='@TEFF_PYTHON@'
clang='@clang@'
]])

# teff_add_package_test(<name> <labels> <check> [<argument>...])
function(teff_add_package_test name labels)
  add_test(NAME package_${name} COMMAND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check.sh ${settings} ${ARGN})
  set_tests_properties(package_${name} PROPERTIES LABELS "${labels}" SKIP_RETURN_CODE 77)
endfunction()

# What differs little between backends is in the default suite only on the CPU, where compiling is quick.
set(slow "package;exhaustive")
set(slow_on_gpus package)
if(NOT TEFF_BACKEND STREQUAL openmp)
  set(slow_on_gpus ${slow})
endif()

teff_add_package_test(installed package prefix ${PROJECT_BINARY_DIR})
teff_add_package_test(cxx package cxx ${PROJECT_BINARY_DIR})
teff_add_package_test(makefile package makefile ${PROJECT_BINARY_DIR})
teff_add_package_test(device_sources package device_sources ${PROJECT_BINARY_DIR})
if(TARGET Teff::mpi AND NOT TEFF_BACKEND STREQUAL openmp)
  teff_add_package_test(mpicc package mpicc ${PROJECT_BINARY_DIR})
endif()
teff_add_package_test(metadata package metadata)
teff_add_package_test(archives "${slow_on_gpus}" archives ${PROJECT_BINARY_DIR})
teff_add_package_test(errors "${slow_on_gpus}" errors)
teff_add_package_test(rebuilt "${slow}" rebuilt ${PROJECT_BINARY_DIR})
teff_add_package_test(fetched "${slow}" fetched OFF ON)
teff_add_package_test(fetched_relinked package fetched_relinked ${PROJECT_BINARY_DIR})
