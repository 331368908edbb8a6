# Other backends' host code is no different, and their kernel files are slow to compile.
if(NOT TEFF_BACKEND STREQUAL openmp)
  return()
endif()

teff_add_test(math_routes KERNELS math_routes/route.c HOST math_routes/routes.c LIBRARIES math_cases unoptimised_math)
target_compile_definitions(test_math_routes PRIVATE ROUTE=inlined_route)

add_library(unoptimised_math STATIC math_routes/route.c)
target_compile_definitions(unoptimised_math PRIVATE ROUTE=unoptimised_route)
target_compile_options(unoptimised_math PRIVATE -O0)
target_include_directories(unoptimised_math PUBLIC traits)
target_link_libraries(unoptimised_math PRIVATE Teff::teff)

if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 12
   AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  teff_add_python_test(math_vectorised compile vectorised.py ${CMAKE_C_COMPILER} -O3 -march=haswell -ffp-contract=off
                       ${TEFF_IMPL_HOST_OPTIONS} -I${PROJECT_SOURCE_DIR}/base/include
                       -I${PROJECT_SOURCE_DIR}/traits/include)
endif()
