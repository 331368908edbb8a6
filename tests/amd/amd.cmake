# What can be known of the AMD build without an AMD GPU. The target amd_tests builds these, and their label is amd.
if(NOT TEFF_IMPL_LANGUAGE STREQUAL HIP)
  return()
endif()

add_custom_target(amd_tests)

add_test(NAME amd_toolchain COMMAND ${CMAKE_CURRENT_LIST_DIR}/toolchain.sh ${CMAKE_COMMAND} ${PROJECT_SOURCE_DIR})
set_tests_properties(amd_toolchain PROPERTIES LABELS amd)

find_package(OpenMP QUIET COMPONENTS C)
if(TEFF_IMPL_OWN_OPENMP AND OpenMP_C_FOUND)
  add_executable(amd_linked_as_c amd/linked/main.c)
  teff_target_kernels(amd_linked_as_c PRIVATE amd/linked/kernels.c)
  target_link_libraries(amd_linked_as_c PRIVATE OpenMP::OpenMP_C)
  set_property(TARGET amd_linked_as_c PROPERTY LINKER_LANGUAGE C)
  teff_add_output_test(amd_linked_as_c ": 6 6\n" amd_linked_as_c)
  add_dependencies(amd_tests amd_linked_as_c)
else()
  teff_add_skipped_test(amd_linked_as_c "HIP's clang has no OpenMP runtime")
endif()
set_tests_properties(amd_linked_as_c PROPERTIES LABELS amd)

# The mock's GPU is one that the library is built for, and the test's own kernels are for another.
set(plain ${CMAKE_HIP_ARCHITECTURES})
list(FILTER plain INCLUDE REGEX "^gfx[0-9a-f]+$")
if(plain AND NOT TEFF_CHECKED)
  list(GET plain 0 built_for)
  set(elsewhere gfx908 gfx90a)
  list(REMOVE_ITEM elsewhere ${built_for})
  list(GET elsewhere 0 elsewhere)
  teff_add_test(amd_runtime KERNELS amd/runtime/runtime.c)
  teff_link_internals(test_amd_runtime)
  set_property(TARGET test_amd_runtime PROPERTY HIP_ARCHITECTURES ${elsewhere})
  target_compile_definitions(test_amd_runtime PRIVATE BUILT_FOR="${built_for}" ELSEWHERE="${elsewhere}")
  set_tests_properties(amd_runtime PROPERTIES LABELS amd)
  add_dependencies(amd_tests test_amd_runtime)
endif()

# The checked build adds code to every kernel, and unoptimised code keeps everything in scratch memory.
if(TEFF_CHECKED OR TEFF_SANITIZE OR NOT CMAKE_BUILD_TYPE STREQUAL Release)
  return()
endif()

foreach(probe launches numerics)
  add_library(amd_${probe} OBJECT)
  teff_target_kernels(amd_${probe} PRIVATE amd/${probe}.c)
  target_compile_options(amd_${probe} PRIVATE --cuda-device-only -Wno-unused-command-line-argument)
  add_dependencies(amd_tests amd_${probe})
endforeach()
target_compile_options(amd_numerics PRIVATE -include${CMAKE_CURRENT_LIST_DIR}/no_fma.h)
set(launches $<TARGET_OBJECTS:amd_launches>)

teff_impl_find_device_compiler(missing)
if(NOT missing)
  add_executable(amd_device_source)
  teff_target_device_sources(amd_device_source PRIVATE amd/launches.c)
  add_dependencies(amd_tests amd_device_source)
  list(APPEND launches $<TARGET_FILE:amd_device_source>)
endif()

# The sort's kernels are rocPRIM's.
set(library "$<FILTER:$<FILTER:$<TARGET_OBJECTS:teff>,INCLUDE,[.]hip[.]o$>,EXCLUDE,/radix-[^/]*$>")
teff_add_python_test(amd_machine_code amd machine_code.py ${CMAKE_HIP_COMPILER} --launches ${launches}
                     --numerics $<TARGET_OBJECTS:amd_numerics> --library "${library}" COMMAND_EXPAND_LISTS)
