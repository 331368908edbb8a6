# These check Teff's draws against the platform's own functions.
set_property(SOURCE random/distributions/exhaustive.c random/distributions/fit.c random/distributions/transforms.c
             random/generators/statistics.c PROPERTY TEFF_IMPL_PLATFORM_MATH ON)

teff_add_test(plain_math KERNELS arithmetic/plain_math.c HOST arithmetic/reference.c)
# Unoptimised and without built-in functions, it is quick to compile and calls the C library.
set_property(SOURCE arithmetic/reference.c PROPERTY COMPILE_OPTIONS -O0 -fno-builtin)

set(unoptimised $<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=>-O0)
foreach(test ordinary_names ordinary_names_unoptimised)
  teff_add_test(${test} KERNELS arithmetic/ordinary.c arithmetic/no_teff.c)
  target_compile_options(test_${test} PRIVATE $<$<COMPILE_LANGUAGE:C,HIP>:-Wall -Wextra -Wconversion -Werror>)
endforeach()
target_compile_options(test_ordinary_names_unoptimised PRIVATE ${unoptimised})

teff_add_test(platform_math KERNELS arithmetic/platform.c FP_MODEL FAST)
if(TEFF_BACKEND STREQUAL openmp)
  teff_add_test(names_as_macros KERNELS arithmetic/macros.c)
  if(NOT CMAKE_C_COMPILER_ID STREQUAL IntelLLVM) # for which linking Teff turns it off
    teff_add_test(platform_math_when_unsafe KERNELS arithmetic/platform.c)
    target_compile_options(test_platform_math_when_unsafe PRIVATE -ffast-math)
  endif()
  # Older compilers leave it to the linker.
  if(CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    teff_add_misuse(signgam arithmetic/signgam.c 0 "lgamma does not set it in a kernel file")
  endif()
endif()

if(TEFF_IMPL_LANGUAGE STREQUAL CUDA)
  add_library(nvidia_roundings OBJECT)
  teff_target_kernels(nvidia_roundings PRIVATE arithmetic/roundings.c)
  set_target_properties(nvidia_roundings PROPERTIES CUDA_PTX_COMPILATION ON CUDA_ARCHITECTURES 80-virtual)
  teff_add_python_test(nvidia_roundings compile roundings.py $<TARGET_OBJECTS:nvidia_roundings>)
endif()

include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER AND NOT CMAKE_CROSSCOMPILING AND NOT TEFF_SANITIZE)
  enable_language(CXX)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL CMAKE_C_COMPILER_ID)
  teff_add_test(plain_overloads KERNELS arithmetic/overloads.cpp HOST arithmetic/logger.cpp)
  target_compile_options(test_plain_overloads PRIVATE ${unoptimised})
endif()

# teff_generate_kernels(<target> <seed> <count>)
function(teff_generate_kernels target seed count)
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/${target}.inc)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/generate.py)
  add_custom_command(OUTPUT ${generated} COMMAND ${TEFF_PYTHON} -B ${script} ${seed} ${count} ${generated}
                     DEPENDS ${script} VERBATIM)
  target_sources(${target} PRIVATE ${generated})
  target_compile_options(${target} PRIVATE -w) # the kernels divide by zero, and leave variables unused
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_definitions(${target} PRIVATE GENERATED_KERNELS="${target}.inc")
endfunction()

# teff_add_random_kernels(<name> <seed> <count> [SLOW])
function(teff_add_random_kernels name seed count)
  teff_add_test(${name} KERNELS arithmetic/optimised.c HOST arithmetic/unoptimised.c ${ARGN})
  teff_generate_kernels(test_${name} ${seed} ${count})
endfunction()

set_property(SOURCE arithmetic/unoptimised.c PROPERTY COMPILE_OPTIONS -O0)
if(TEFF_PYTHON)
  teff_add_random_kernels(random_kernels 0 16)
  foreach(seed RANGE 1 8)
    teff_add_random_kernels(random_kernels_${seed} ${seed} 150 SLOW)
  endforeach()
endif()

# The rest of the suite is built at one level. Sanitizers and GPU compilers are slow, and add nothing here.
if(TEFF_BACKEND STREQUAL openmp AND NOT TEFF_SANITIZE)
  foreach(level 0 g 1 s 2 3)
    add_library(level_${level} OBJECT EXCLUDE_FROM_ALL)
    teff_target_kernels(level_${level} PRIVATE arithmetic/levels.c)
    target_compile_options(level_${level} PRIVATE -O${level} -Wall -Wextra -Wconversion -Werror)
    add_test(NAME no_warnings_at_O${level} COMMAND ${CMAKE_COMMAND} --build ${CMAKE_BINARY_DIR} --target level_${level})
    set_tests_properties(no_warnings_at_O${level} PROPERTIES LABELS compile RESOURCE_LOCK build_tree)
  endforeach()
endif()
