find_path(TEFF_CHECK_INCLUDE_DIR check.h)
find_library(TEFF_CHECK_LIBRARY NAMES check_pic check)
find_library(TEFF_SUBUNIT_LIBRARY subunit) # Debian's static check needs it
if(NOT TEFF_CHECK_INCLUDE_DIR OR NOT TEFF_CHECK_LIBRARY)
  message(WARNING "The tests need the check library, and will not be built; `make test` installs it.")
  return()
endif()

# Most of the suite's time goes on optimising it. GPU compilers gain little from a lower level.
if(TEFF_QUICK_TESTS AND TEFF_BACKEND STREQUAL openmp)
  set(level $<$<CONFIG:Release>:-O1>)
  if(TEFF_SANITIZE)
    set(level -O0)
  endif()
  add_compile_options($<$<NOT:$<BOOL:$<TARGET_PROPERTY:TEFF_KEEP_LEVEL>>>:${level}>)
endif()

set(unoptimised FALSE)
if(CMAKE_BUILD_TYPE STREQUAL Debug OR CMAKE_C_FLAGS_RELEASE MATCHES -O0)
  set(unoptimised TRUE)
endif()

add_library(test_harness STATIC support/harness.c)
target_include_directories(test_harness PUBLIC support ${TEFF_CHECK_INCLUDE_DIR})
target_link_libraries(test_harness PUBLIC Teff::teff ${TEFF_CHECK_LIBRARY} m Threads::Threads
                      $<$<BOOL:${TEFF_SUBUNIT_LIBRARY}>:${TEFF_SUBUNIT_LIBRARY}>)

# What some of the tests need.
find_program(TEFF_PYTHON python3)
find_path(TEFF_MPFR_INCLUDE_DIR mpfr.h)
find_library(TEFF_MPFR_LIBRARY mpfr)
if(TEFF_MPFR_INCLUDE_DIR AND TEFF_MPFR_LIBRARY)
  add_library(test_mpfr INTERFACE)
  target_compile_definitions(test_mpfr INTERFACE HAVE_MPFR)
  target_include_directories(test_mpfr SYSTEM INTERFACE ${TEFF_MPFR_INCLUDE_DIR})
  target_link_libraries(test_mpfr INTERFACE ${TEFF_MPFR_LIBRARY})
endif()

# For a test whose reference is the C library. icx would put its own maths first, which has wrong signs in pow and j1.
add_library(test_reference_libm INTERFACE)
target_link_options(test_reference_libm INTERFACE $<$<LINK_LANG_AND_ID:C,IntelLLVM>:-no-intel-lib=libimf>)
target_compile_definitions(test_reference_libm INTERFACE $<$<C_COMPILER_ID:IntelLLVM>:__PURE_SYS_C99_HEADERS__>)

add_custom_target(exhaustive_tests)

if(CMAKE_CUDA_COMPILER_LOADED)
  find_program(TEFF_COMPUTE_SANITIZER compute-sanitizer HINTS ${CUDAToolkit_BIN_DIR})
endif()

# teff_add_sanitizer_tests(<name> <target> [<argument>...] [ENVIRONMENT <setting>])
# Adds <name>_memcheck and <name>_racecheck, in a configuration of their own. They run one at a time, as they slow each
# other down several times over. The runtime's errors are not reported, as some suites provoke them.
function(teff_add_sanitizer_tests name target)
  if(NOT TEFF_COMPUTE_SANITIZER)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 2 arg "" ENVIRONMENT "")
  foreach(tool memcheck racecheck)
    add_test(NAME ${name}_${tool} CONFIGURATIONS ComputeSanitizer COMMAND ${TEFF_COMPUTE_SANITIZER} --tool=${tool}
             --error-exitcode=1 --report-api-errors=no $<TARGET_FILE:${target}> ${arg_UNPARSED_ARGUMENTS})
    set_tests_properties(${name}_${tool} PROPERTIES LABELS ${tool} RUN_SERIAL ON ENVIRONMENT "${arg_ENVIRONMENT}"
                         SKIP_REGULAR_EXPRESSION "no usable GPU" FAIL_REGULAR_EXPRESSION "Race reported")
  endforeach()
  set_property(TEST ${name}_racecheck APPEND PROPERTY ENVIRONMENT TEFF_TEST_TINY=1)
endfunction()

# teff_add_test(<name> KERNELS <file>... [HOST <file>...] [LIBRARIES <library>...] [ARGS <argument>...]
#               [FP_MODEL FAST] [SLOW])
# SLOW tests have the label `exhaustive`, and are built only by the target exhaustive_tests.
function(teff_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg SLOW FP_MODEL "KERNELS;HOST;LIBRARIES;ARGS")
  add_executable(test_${name} ${arg_HOST})
  if(NOT arg_FP_MODEL)
    set(arg_FP_MODEL PRECISE)
  endif()
  if(arg_KERNELS)
    teff_target_kernels(test_${name} PRIVATE ${arg_KERNELS} FP_MODEL ${arg_FP_MODEL})
  endif()
  target_link_libraries(test_${name} PRIVATE test_harness ${arg_LIBRARIES})
  add_test(NAME ${name} COMMAND test_${name} ${arg_ARGS})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
  if(arg_SLOW)
    set_target_properties(test_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    add_dependencies(exhaustive_tests test_${name})
    set_tests_properties(${name} PROPERTIES LABELS exhaustive TIMEOUT 14400)
  elseif(NOT name STREQUAL profilers) # its work is done by a program that it starts
    teff_add_sanitizer_tests(${name} test_${name} ${arg_ARGS})
  endif()
endfunction()

# teff_repeat_with_threads(<test> <setting>...)
# On a CPU, runs the test again under each OMP_<setting>. Under a THREAD_LIMIT, it gets fewer threads than it plans for.
function(teff_repeat_with_threads test)
  if(NOT TEFF_BACKEND STREQUAL openmp)
    return()
  endif()
  foreach(setting IN LISTS ARGN)
    string(TOLOWER ${test}_${setting} name)
    string(REPLACE "=" "_" name ${name})
    add_test(NAME ${name} COMMAND test_${test})
    set_property(TEST ${name} PROPERTY ENVIRONMENT OMP_WAIT_POLICY=passive OMP_NUM_THREADS=7 OMP_${setting})
  endforeach()
endfunction()

# Stands for tests that this build cannot run.
function(teff_add_skipped_test name reason)
  add_test(NAME ${name} COMMAND sh -c "echo \"$0\" && exit 77" "${reason}")
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

# teff_add_python_test(<name> <label> <script> [<argument>...])
# The script lies beside the calling list.
function(teff_add_python_test name label script)
  if(TEFF_PYTHON)
    add_test(NAME ${name} COMMAND ${TEFF_PYTHON} -B ${CMAKE_CURRENT_LIST_DIR}/${script} ${ARGN})
  else()
    teff_add_skipped_test(${name} "python3 was not found")
  endif()
  set_tests_properties(${name} PROPERTIES LABELS ${label} SKIP_RETURN_CODE 77)
endfunction()

# teff_add_output_test(<name> <regex> <target> [<argument>...] [STATUS <status>])
# Passes if the program ends with the status (default 0) and its output matches.
function(teff_add_output_test name regex target)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" STATUS "")
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} "-DREGEX=${regex}" -DSTATUS=${arg_STATUS}
           "-DCOMMAND=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:${target}>;${arg_UNPARSED_ARGUMENTS}"
           -P ${CMAKE_CURRENT_SOURCE_DIR}/support/check_output.cmake)
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "no usable GPU")
endfunction()

# teff_add_failing_build(<name> <target> <regex> [<setting for must_not_compile.cmake>])
function(teff_add_failing_build name target regex)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -DBUILD=${CMAKE_BINARY_DIR} -DTARGET=${target} ${ARGN}
           "-DREGEX=${regex}" -P ${CMAKE_CURRENT_SOURCE_DIR}/support/must_not_compile.cmake)
  set_tests_properties(${name} PROPERTIES LABELS compile RESOURCE_LOCK build_tree)
endfunction()

# teff_add_misuse(<name> <file> <case> <regex> [HOST|BRIEFLY])
# Passes if the file, with CASE defined, fails to compile with a message that matches. HOST makes it a host-only file.
function(teff_add_misuse name file case regex)
  add_library(misuse_${name} OBJECT EXCLUDE_FROM_ALL)
  if(ARGN STREQUAL HOST)
    target_sources(misuse_${name} PRIVATE ${file})
    target_link_libraries(misuse_${name} PRIVATE Teff::teff)
  else()
    teff_target_kernels(misuse_${name} PRIVATE ${file})
  endif()
  target_compile_definitions(misuse_${name} PRIVATE CASE=${case})
  string(COMPARE EQUAL "${ARGN}" BRIEFLY briefly)
  teff_add_failing_build(misuse_${name} misuse_${name} "${regex}" -DBRIEFLY=${briefly})
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */*.cmake)
list(FILTER lists EXCLUDE REGEX "/support/[^/]*$")
foreach(list IN LISTS lists)
  include(${list})
endforeach()

# These have code that is meant for OpenMP alone.
foreach(target bench_math profiled test_endings test_names_as_macros test_pace test_refusals_of_launches)
  if(TARGET ${target})
    set_property(TARGET ${target} PROPERTY TEFF_SKIP_KERNEL_CHECK ON)
  endif()
endforeach()

# After the tests that other lists defer.
cmake_language(DEFER CALL include quick.cmake)
