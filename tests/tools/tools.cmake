# A trace must be the same at any thread count.
foreach(name trace same_trace)
  teff_add_test(${name} KERNELS tools/${name}.c)
  add_test(NAME ${name}_three_threads COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "TEFF_TRACE=${name}_1.trace;OMP_NUM_THREADS=1")
  set_tests_properties(${name}_three_threads PROPERTIES ENVIRONMENT "TEFF_TRACE=${name}_3.trace;OMP_NUM_THREADS=3"
                       SKIP_RETURN_CODE 77)
  if(TEFF_COMPUTE_SANITIZER)
    foreach(tool memcheck racecheck)
      set_property(TEST ${name}_${tool} APPEND PROPERTY ENVIRONMENT TEFF_TRACE=${name}_${tool}.trace)
    endforeach()
  endif()
endforeach()

# One library stands in for a Kokkos tool, for an NVTX tool and for roctx.
add_library(mock_tool MODULE tools/mock_tool.c)
set_target_properties(mock_tool PROPERTIES OUTPUT_NAME roctx64 LIBRARY_OUTPUT_DIRECTORY mock_tool)
add_executable(profiled)
teff_target_kernels(profiled PRIVATE tools/profiled.c)
target_link_libraries(profiled PRIVATE Threads::Threads)
foreach(task tour sort)
  teff_add_sanitizer_tests(profiled_${task} profiled ${task} ENVIRONMENT TEFF_PROFILE=${task}.json)
endforeach()

teff_add_test(profilers HOST tools/profilers.c)
add_dependencies(test_profilers mock_tool profiled)
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
# An emulator that sets the library path would hide the one that the test gives.
string(REPLACE LD_LIBRARY_PATH= "LD_LIBRARY_PATH=$<TARGET_FILE_DIR:mock_tool>:" emulator "${emulator}")
target_compile_definitions(test_profilers PRIVATE "PROGRAM=\"${emulator} '$<TARGET_FILE:profiled>'\""
                           "MOCK=\"$<TARGET_FILE:mock_tool>\"" "MOCK_FOLDER=\"$<TARGET_FILE_DIR:mock_tool>\"")
# LLVM 14's LeakSanitizer misreads the thread-local storage of some plugins, and crashes.
set_property(TEST profilers APPEND PROPERTY ENVIRONMENT LSAN_OPTIONS=intercept_tls_get_addr=0)
if(emulator)
  target_compile_definitions(test_profilers PRIVATE EMULATED)
endif()

# Two plugins that share Teff, and two that each have a copy, as a static library gives them.
add_executable(tools_plugin_host tools/plugin_host.c)
target_link_libraries(tools_plugin_host PRIVATE ${CMAKE_DL_LIBS})
add_library(tools_plugin OBJECT)
teff_target_kernels(tools_plugin PRIVATE tools/plugin.c)
set_target_properties(tools_plugin PROPERTIES POSITION_INDEPENDENT_CODE ON)
add_dependencies(test_profilers tools_plugin_host)
target_compile_definitions(test_profilers PRIVATE "PLUGIN_HOST=\"${emulator} '$<TARGET_FILE:tools_plugin_host>'\"")
foreach(kind OWNING SHARING)
  if(TEFF_BACKEND STREQUAL simulated OR (kind STREQUAL SHARING AND NOT BUILD_SHARED_LIBS))
    continue()
  endif()
  string(TOLOWER ${kind}_plugin name)
  foreach(plugin ${name}1 ${name}2)
    add_library(${plugin} MODULE)
    target_link_libraries(${plugin} PRIVATE tools_plugin)
    set_target_properties(${plugin} PROPERTIES PREFIX "")
    if(kind STREQUAL OWNING)
      teff_link_internals(${plugin})
    endif()
    add_dependencies(test_profilers ${plugin})
  endforeach()
  target_compile_definitions(test_profilers PRIVATE "${kind}_PLUGIN=\"'$<TARGET_FILE_DIR:${name}1>'/${name}\"")
endforeach()

if(TEFF_NVTX_INCLUDE_DIR)
  foreach(target mock_tool test_profilers)
    target_compile_options(${target} PRIVATE -DHAVE_NVTX -idirafter${TEFF_NVTX_INCLUDE_DIR})
  endforeach()
endif()

add_test(NAME profile_timeline COMMAND ${CMAKE_COMMAND} -E env TEFF_PROFILE=timeline.json ${CMAKE_COMMAND}
         "-DCOMMAND=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:profiled>;tour"
         -P ${CMAKE_CURRENT_SOURCE_DIR}/support/check_timeline.cmake)
set_tests_properties(profile_timeline PROPERTIES SKIP_REGULAR_EXPRESSION "no usable GPU")

# On a GPU a tool's wait would break the capture.
if(TARGET test_capture)
  add_test(NAME capture_with_tools COMMAND sh -c "\"$@\" && grep 'step capturing' capture.trace" sh
           ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:test_capture>)
  set_tests_properties(capture_with_tools PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT
                       "TEFF_TRACE=capture.trace;TEFF_PROFILE=1;KOKKOS_TOOLS_LIBS=$<TARGET_FILE:mock_tool>")
  add_dependencies(test_capture mock_tool)
  if(TEFF_BACKEND STREQUAL simulated)
    set_tests_properties(capture_with_tools PROPERTIES LABELS simulated)
  endif()
endif()

if(TARGET Teff::mpi)
  add_executable(traced_exchange tools/exchange.c)
  target_link_libraries(traced_exchange PRIVATE Teff::mpi)
  add_test(NAME trace_exchange COMMAND sh -c "\"$@\" && cat exchange.trace" sh ${MPIEXEC_EXECUTABLE}
           ${MPIEXEC_NUMPROC_FLAG} 1 $<TARGET_FILE:traced_exchange>)
  teff_mark_mpi_test(trace_exchange TEFF_TRACE=exchange.trace)
  # The hash is that of the one word 5.
  set_tests_properties(trace_exchange PROPERTIES PASS_REGULAR_EXPRESSION
                       "\n2 teff_mpi_sendrecv_start #2:in receiving\n.*_finish #2:in 63033b0ca389c35a")
endif()

if(TEFF_BUILD_EXAMPLES)
  # The mean of r exp(-3 r) over (0, 1] is (1 - 4 / e^3) / 9, or 0.0890.
  teff_add_output_test(decay_fast "activity 0\\.0(88|89)" decay_fast)
  teff_add_output_test(decay "activity 0\\.0(88|89).* 0x1\\.15a81a8cc07eap\\+13 in all" decay)
endif()
